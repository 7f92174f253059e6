"""Decides whether a call breaks, or follows, one check of a guard."""

from functools import cache
from types import ModuleType

from agent_recall_core.guards import content
from agent_recall_core.guards.call import FileEffect, ToolCall
from agent_recall_core.guards.globs import matches
from agent_recall_core.quick_typing import TypedDict


class Check(TypedDict, total=False):
    """Every key that is present must hold. Within a list, one entry is enough."""

    command: list[str]
    paths: list[str]
    access: list[str]
    text: list[str]
    code: list[str]
    imports: list[str]
    tool: list[str]
    arguments: dict[str, list[str]]
    branch: list[str]
    unless: list[str]
    requires: list[str]
    instead: list[str]
    message: list[str]
    within: list[str]
    reply: list[str]
    at: str
    changed: list[str]
    without_running: list[str]
    without_changing: list[str]


def is_violated(check: Check, call: ToolCall) -> bool:
    """Judges the call alone. What changed and ran before it is for the caller to weigh."""
    if "at" in check:
        return False
    if "tool" in check and not _is_tool(check["tool"], call):
        return False
    if "arguments" in check and not _has_arguments(check["arguments"], call):
        return False
    if "command" in check:
        return bool(call.commands and _shell().banned_commands(check, call))
    if "branch" in check and not any(matches(branch, call.branch) for branch in check["branch"]):
        return False
    if "tool" in check and "paths" not in check:
        return _breaks_tool_check(check, call)
    if "imports" in check and _installs(check["imports"], call):
        return "paths" not in check
    return _breaks_file_check(check, call)


def is_followed(check: Check, call: ToolCall) -> bool:
    """Whether a call that breaks nothing is on the check's subject."""
    if "at" in check:
        return False
    instead = check.get("instead", [])
    if "command" in check:
        return bool(call.commands and _shell().runs_subject(check, call)) or _is_tool(instead, call)
    if "tool" in check:
        is_narrowed = len(check.keys() - {"instead"}) > 1
        is_replaced = _is_tool(instead, call) or _runs_any(instead, call)
        return is_replaced or (is_narrowed and _is_tool(check["tool"], call))
    if _bans_content(check):
        return any(
            content.adds_import(effect, instead) if "imports" in check else content.adds_text(effect, instead)
            for effect in call.additions
            if _is_in_scope(check, effect)
        ) or _installs(instead, call)
    return _follows_path_check(check, call)


def _is_tool(names: list[str], call: ToolCall) -> bool:
    called = ("agent", "task") if call.name in ("Agent", "Task") else (call.name.lower(),)
    return any(matches(name.lower(), option) for name in names for option in called)


def _has_arguments(wanted: dict[str, list[str]], call: ToolCall) -> bool:
    return all(
        call.arguments.get(name) not in (None, "")
        and any(matches(value.lower(), str(call.arguments[name]).lower()) for value in values)
        for name, values in wanted.items()
    )


def _breaks_tool_check(check: Check, call: ToolCall) -> bool:
    def holds(condition: str) -> bool:
        name, _, value = condition.partition("=")
        return _has_arguments({name: [value or "*"]}, call)

    if "text" in check and not content.holds(check["text"], "\n".join(map(str, call.arguments.values()))):
        return False
    if "requires" in check and all(map(holds, check["requires"])):
        return False
    return not any(holds(condition) or _is_tool([condition], call) for condition in check.get("unless", ()))


def _breaks_file_check(check: Check, call: ToolCall) -> bool:
    if _bans_content(check):
        return any(_adds_banned(check, effect) and _is_in_scope(check, effect) for effect in call.additions)
    if "requires" in check:
        return any(
            effect.kind == "write"
            and _is_in_scope(check, effect)
            and not all(content.count(literal, effect.new) for literal in check["requires"])
            for effect in call.additions
        )
    return any(_is_in_scope(check, effect) for effect in call.files)


def _follows_path_check(check: Check, call: ToolCall) -> bool:
    paths, instead = check.get("paths", []), check.get("instead", [])
    guarded = [glob for glob in paths if glob[0] != "!"]
    changes = [effect for effect in call.files if effect.kind != "read"]
    if "requires" in check:
        return any(effect.kind == "write" and _is_in_scope(check, effect) for effect in call.additions)
    # A change that the check lets through in the guarded place, such as a new migration, counts too.
    return any(
        effect.location.is_in(globs) for effect in changes for globs in (instead, guarded) if globs
    ) or _runs_any([text for text in instead if " " in text], call)


def _bans_content(check: Check) -> bool:
    return "text" in check or "code" in check or "imports" in check


def _adds_banned(check: Check, effect: FileEffect) -> bool:
    return (
        ("text" in check and content.adds_text(effect, check["text"]))
        or ("code" in check and content.adds_code(effect, check["code"]))
        or ("imports" in check and content.adds_import(effect, check["imports"]))
    )


def _is_in_scope(check: Check, effect: FileEffect) -> bool:
    return (
        effect.location.is_in(check.get("paths", []), or_above=effect.kind == "delete")
        and any(map(effect.is_access, check.get("access", ("write",))))
        and effect.location.is_in(check.get("within", []))
        and not ("unless" in check and effect.location.is_in(check["unless"]))
    )


def _runs_any(patterns: list[str], call: ToolCall) -> bool:
    return bool(call.commands and _shell().runs_any(patterns, call))


def _installs(libraries: list[str], call: ToolCall) -> bool:
    return bool(call.commands and _shell().installs(libraries, call))


@cache
def _shell() -> ModuleType:
    """Loaded on first use, since an edit is judged without the shell parser."""
    from agent_recall_core.guards import command_checks

    return command_checks
