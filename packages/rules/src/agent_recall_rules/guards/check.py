"""Decides whether a call breaks, or follows, one check of a guard."""

from functools import cache
from types import ModuleType
from typing import TypedDict

from agent_recall_rules.guards import content, scope
from agent_recall_rules.guards.call import FileEffect, ToolCall
from agent_recall_rules.guards.globs import Location, matches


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
    if "at" in check or not _is_called_so(check, call):
        return False
    if "command" in check:
        return bool(call.commands and _shell().banned_commands(check, call))
    if "tool" in check and "paths" not in check:
        return _breaks_tool_check(check, call)
    if "imports" in check and "paths" not in check and _installs(check["imports"], check, call):
        return True
    return bool(call.files) and _breaks_file_check(check, call)


def is_followed(check: Check, call: ToolCall) -> bool:
    """Whether a call that breaks nothing is on the check's subject."""
    if "at" in check:
        return False
    instead = check.get("instead", [])
    if "command" in check:
        return bool(call.commands and _shell().runs_subject(check, call)) or _is_tool(instead, call)
    if "tool" in check:
        is_narrowed = not check.keys().isdisjoint(
            ("arguments", "text", "paths", "requires", "unless", "branch")
        )
        is_replaced = _is_tool(instead, call) or _runs_any(instead, check, call)
        return is_replaced or (is_narrowed and _is_tool(check["tool"], call))
    if _bans_content(check):
        changes = [effect for effect in call.files if _is_in_scope(check, effect, call)]
        return any(_follows_content_check(check, effect) for effect in changes) or _installs(
            instead, check, call
        )
    return _follows_path_check(check, call)


def _is_called_so(check: Check, call: ToolCall) -> bool:
    if "tool" in check and not _is_tool(check["tool"], call):
        return False
    return "arguments" not in check or _has_arguments(check["arguments"], call)


def _is_tool(names: list[str], call: ToolCall) -> bool:
    called = ["agent", "task"] if call.name in ("Agent", "Task") else [call.name.lower()]
    called.append(call.own_name.lower())
    return any(matches(name.lower(), option) for name in names for option in called)


def _has_arguments(wanted: dict[str, list[str]], call: ToolCall) -> bool:
    return all(_is_one_of(call.arguments.get(name), values) for name, values in wanted.items())


def _is_one_of(argument: object, patterns: list[str]) -> bool:
    """Of a list, such as the URLs of one fetch, one item is enough."""
    if argument in (None, ""):
        return False
    given = [argument, *argument] if isinstance(argument, list) else [argument]
    return any(matches(pattern.lower(), str(each).lower()) for pattern in patterns for each in given)


def _breaks_tool_check(check: Check, call: ToolCall) -> bool:
    def holds(condition: str) -> bool:
        name, _, value = condition.partition("=")
        return _has_arguments({name: [value or "*"]}, call)

    places = [effect.location for effect in call.files] or [call.locate(".")]
    if not any(_is_placed(check, place, call) and scope.belongs(place, call) for place in places):
        return False
    if "text" in check and not content.holds(check["text"], "\n".join(map(str, call.arguments.values()))):
        return False
    if "requires" in check and all(map(holds, check["requires"])):
        return False
    return not any(holds(condition) or _is_tool([condition], call) for condition in check.get("unless", ()))


def _breaks_file_check(check: Check, call: ToolCall) -> bool:
    if _bans_content(check):
        return any(_breaks_content_check(check, effect, call) for effect in call.files)
    effects = [effect for effect in call.files if _is_in_scope(check, effect, call)]
    if "requires" in check:
        return any(
            _writes_known_text(effect)
            and not all(content.count(text, effect.new) for text in check["requires"])
            for effect in effects
        )
    return any(not _is_only_moved(check, effect, call) for effect in effects)


def _breaks_content_check(check: Check, effect: FileEffect, call: ToolCall) -> bool:
    # The test that rules out most calls comes first, so that few patterns have to be compiled.
    if "paths" in check:
        return _is_in_scope(check, effect, call) and _adds_banned(check, effect)
    return _adds_banned(check, effect) and _is_in_scope(check, effect, call)


def _writes_known_text(effect: FileEffect) -> bool:
    return effect.kind == "write" and bool(effect.new) and not effect.is_partial


def _is_only_moved(check: Check, effect: FileEffect, call: ToolCall) -> bool:
    """A file that is renamed, and stays guarded, is not deleted."""
    if check.get("access") != ["delete"] or not effect.destination:
        return False
    return scope.covers(check.get("paths", []), effect.destination, call, "delete")


def _follows_content_check(check: Check, effect: FileEffect) -> bool:
    instead = check.get("instead", [])
    if "imports" in check:
        return content.adds_import(effect, instead)
    return (
        content.adds_text(effect, instead)
        or content.complies(effect, check.get("text", []))
        or content.complies(effect, check.get("code", []), code_only=True)
    )


def _follows_path_check(check: Check, call: ToolCall) -> bool:
    paths, instead = check.get("paths", []), check.get("instead", [])
    guarded = [glob for glob in paths if glob[0] != "!"]
    changes = [effect for effect in call.files if effect.kind != "read"]
    if "requires" in check:
        return any(_writes_known_text(effect) and _is_in_scope(check, effect, call) for effect in changes)
    # A change that the check lets through in the guarded place, such as a new migration, counts too.
    return any(
        scope.covers(globs, effect.location, call, effect.kind) and _is_placed(check, effect.location, call)
        for effect in changes
        for globs in (instead, guarded)
        if globs
    ) or _runs_any([text for text in instead if " " in text], check, call)


def _bans_content(check: Check) -> bool:
    return "text" in check or "code" in check or "imports" in check


def _adds_banned(check: Check, effect: FileEffect) -> bool:
    return (
        ("text" in check and content.adds_text(effect, check["text"]))
        or ("code" in check and content.adds_text(effect, check["code"], code_only=True))
        or ("imports" in check and content.adds_import(effect, check["imports"]))
    )


def _is_in_scope(check: Check, effect: FileEffect, call: ToolCall) -> bool:
    for location in effect.locations:
        if (
            scope.covers(check.get("paths", []), location, call, effect.kind)
            and any(map(effect.is_access, check.get("access", ("write",))))
            and _is_placed(check, location, call)
            and not ("unless" in check and location.is_in(check["unless"]))
        ):
            return True
    return False


def _is_placed(check: Check, location: Location, call: ToolCall) -> bool:
    if "within" in check and not location.is_in(check["within"]):
        return False
    return "branch" not in check or any(matches(name, call.branch_at(location)) for name in check["branch"])


def _runs_any(patterns: list[str], check: Check, call: ToolCall) -> bool:
    return bool(patterns and call.commands and _shell().runs_any(patterns, check, call))


def _installs(libraries: list[str], check: Check, call: ToolCall) -> bool:
    return bool(libraries and call.commands and _shell().installs(libraries, check, call))


@cache
def _shell() -> ModuleType:
    """Loaded on first use, since an edit is judged without the shell parser."""
    from agent_recall_rules.guards import command_checks

    return command_checks
