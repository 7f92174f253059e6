"""Puts it to the user when an agent's call would end, replace or loosen a rule."""

import os

from agent_recall_core.loop.notes import TURN
from agent_recall_core.store import layout
from agent_recall_core.types.events import Reply
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.shell.command import Command
from agent_recall_rules.handlers import turn
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.team import FOLDER

LIFT = "rule changes"
"""Among the ids of the rules that a prompt lifts: the user has asked for such a call, or said yes to it."""

_PROGRAMS = ("agent-recall", "ar", "agent_recall_cli")
_CHANGING = ("retract", "edit", "confirm", "promote", "review", "import", "trust", "mute", "share")
_GLOBAL_OPTIONS = ("--root", "--project")


def check(session: Session) -> Reply:
    change = _intended_change(session, session.call)
    if not change or LIFT in turn.lifted(session):
        return Reply()
    if session.event.can_ask:
        reason = f"AgentRecall: the agent wants to {change}. You decide."
        return Reply(decision="ask", reason=reason)
    session.note("refused", LIFT)
    return Reply(
        decision="deny",
        reason=f"AgentRecall stopped this call, which would {change}. Ask the user first.",
        notice=f"AgentRecall stopped the agent, which wanted to {change}. A yes from you lets it.",
    )


def is_wanted(session: Session, words: str) -> bool:
    """Whether the user's words ask for one of our commands, or say yes to the one that was just refused."""
    from agent_recall_rules.guards.guard import Guard
    from agent_recall_rules.reactions.consent import is_plain_yes
    from agent_recall_rules.requests import is_requested

    was_refused = bool(session.notes.all("refused", since=(TURN,)))
    commands = [
        f"agent-recall {name}"
        for name in ("corrections", "forget", "undo", "pause", "config", "bootstrap --yes")
    ]
    return (was_refused and is_plain_yes(words)) or is_requested(Guard({"command": commands}), words)


def _intended_change(session: Session, call: ToolCall) -> str:
    if call.name.endswith("corrections_retract"):
        return "end a rule"
    if call.name.startswith("mcp__") and call.name.endswith("__reflect") and call.arguments.get("rule"):
        return "write a rule for all projects"
    for command in call.commands:
        if command.program in _PROGRAMS and _changes_rules(session, command):
            return f"run `agent-recall {' '.join(_words(command)[:2])[:40]}`"
    root = os.path.realpath(session.root)
    for effect in call.files:
        if effect.kind != "read" and _holds_rules(root, os.path.realpath(effect.location.path), effect.kind):
            return "change the files of the rules"
        if effect.kind != "read" and any(FOLDER in each.absolute for each in effect.locations):
            return f"change the team's rules in {FOLDER}/"
    return ""


def _changes_rules(session: Session, command: Command) -> bool:
    name, *rest = _words(command) or [""]
    operands = [word for word in rest if not word.startswith("-")]
    if command.asks_for_help or _names_another_store(session, command):
        return False
    if name == "corrections":
        return bool(operands) and operands[0] in _CHANGING
    if name == "forget":
        return any("$" in word or _names_a_rule(session, word) for word in operands) or "xargs" in command.via
    if name == "correct":
        return any(_would_loosen(session, word, command) for word in operands)
    return (
        name in ("undo", "settle")
        or (name == "projects" and not {"link", "separate", "merge", "rename"}.isdisjoint(operands[:1]))
        or (name == "pause" and "--off" not in rest)
        or (name == "config" and len(operands) > 1)
        or (name == "reflect" and "--rule" in command.flags)
        or (name == "bootstrap" and "--yes" in rest and "--dry-run" not in rest)
        or (name == "setup" and "--remove" in rest)
    )


def _words(command: Command) -> list[str]:
    """Without the options that may stand anywhere."""
    pairs = zip(["", *command.words], command.words, strict=False)
    return [
        word
        for before, word in pairs
        if before not in _GLOBAL_OPTIONS and word.partition("=")[0] not in (*_GLOBAL_OPTIONS, "--json")
    ]


def _names_another_store(session: Session, command: Command) -> bool:
    named = command.flags.get("--root")
    if not named or "$" in named[0]:
        return False
    store = os.path.join(session.event.cwd, os.path.expanduser(named[0]))
    return os.path.realpath(store) != os.path.realpath(session.root)


def _names_a_rule(session: Session, word: str) -> bool:
    from agent_recall_rules.ledger import rulebook

    return any(rule.id.startswith(word) for rule in rulebook.load_all(session.memory.store))


def _would_loosen(session: Session, text: str, command: Command) -> bool:
    """`correct` speaks for the user: it replaces an opposite rule, and the guard of the same one."""
    from agent_recall_rules.ledger import clashes, rulefile

    if "$" in text:
        return True
    store = session.memory.store
    guard = rulefile.compile_from(text, store)
    project = layout.GLOBAL if "--global" in command.flags else session.place.slug
    guarded: list[Rule] = [rule for rule in session.rules() if rule.guard]
    restates = "--guard" in command.flags and clashes.related(guarded, text, guard, "same")
    return bool(restates or clashes.find(store, project, text, guard).loosened)


def _holds_rules(root: str, path: str, kind: str) -> bool:
    if kind == "delete" and f"{root}{os.sep}".startswith(path.rstrip(os.sep) + os.sep):
        return True
    if not path.startswith(root + os.sep):
        return False
    inside = os.path.relpath(path, root).replace(os.sep, "/")
    parts = inside.split("/")
    is_a_project = parts[0] == layout.PROJECTS and len(parts) <= 2 and kind == "delete"
    return is_a_project or "corrections" in parts or parts[0] in (layout.CONFIG, layout.LOCAL)
