"""What hooks say about a rule, its guard and a call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.text.fence import defuse
from agent_recall_core.text.lines import one_line
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger.notices import command, quote
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from collections.abc import Sequence

    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.handlers.calls import Violation

MAX_QUOTED = 3
_MAX_UNDONE, _MAX_LISTED = 20, 4
_LONGEST_CALL = 500


def standing_rule(rule: Rule) -> str:
    whose = "The team's standing rule" if rule.in_repository else "The user's standing rule"
    if rule.is_agents_record:
        whose = "A standing rule that an agent recorded"
    return f"{whose}: {quote(rule)}"


def own_words(rules: Sequence[Rule]) -> str:
    return "; ".join(
        f'{quote(rule)} (the user said: "{one_line(defuse(rule.said), 400)}")' if rule.said else quote(rule)
        for rule in rules[:MAX_QUOTED]
    )


def undoing(rules: Sequence[Rule]) -> str:
    commands = [command("mute" if rule.in_repository else "retract", rule) for rule in rules[:_MAX_UNDONE]]
    if len(rules) > _MAX_UNDONE:
        commands.append("and more")
    return f"To undo the {'rules' if len(rules) > 1 else 'rule'}: {'; '.join(commands)}"


def remedy(violation: Violation, reply: str | None = None) -> str:
    """What would satisfy the checks that a call breaks; or with the `reply`, those that the turn does."""
    rule, view = violation.rule, violation.view

    def is_broken(guard: Guard) -> bool:
        if reply is None:
            return guard.violated_by(view.call, view.progress_of)
        return bool(guard.verdict_at_stop(reply, view.call, view.progress_of))

    guards = [Guard(dict(check)) for check in rule.guard.checks] if rule.guard else []
    sentences = (_remedy(guard) for guard in guards if is_broken(guard))
    return defuse(" ".join(dict.fromkeys(filter(None, sentences))))[:1000]


def as_example(call: ToolCall) -> str | dict[str, str]:
    """The call in brief and without secrets, in the form of a guard's example."""
    from agent_recall_core.text.redact import redact

    command = call.arguments.get("command")
    if call.commands and isinstance(command, str):
        # Cut with a wide margin first, so that the cut cannot leave half a secret unrecognised.
        return redact(command[: 20 * _LONGEST_CALL])[:_LONGEST_CALL]
    if not call.files:
        return {"tool": call.name[:100]}
    path = redact(call.files[0].location.path.removeprefix(f"{call.root}/"))[:_LONGEST_CALL]
    return {"path": path} if call.files[0].kind != "read" else {"tool": call.name, "path": path}


def in_brief(call: ToolCall) -> str:
    return in_words(as_example(call))


def in_words(example: str | dict[str, str]) -> str:
    if isinstance(example, str):
        return example
    return f"{example.get('tool', 'Edit')} {example.get('path', '')}".strip()


def _remedy(guard: Guard) -> str:
    [check] = guard.checks
    ways = []
    if "without_running" in check:
        ways.append(f"run {_either(check['without_running'])} after your last change, and have it succeed")
    if "without_changing" in check:
        ways.append(f"change {_either(check['without_changing'])} too")
    if "requires" in check:
        ways.append(f"add {', '.join(f'`{each}`' for each in check['requires'])}")
    if "instead" in check and not ways:
        ways.append(f"use {_either(check['instead'])}")
    if ways:
        return f"To satisfy it, {' or '.join(ways)}."
    is_plain = check.keys() <= {"command", "paths", "access"}
    return "" if is_plain else f"Its guard {guard.describe()}."


def _either(entries: list[str]) -> str:
    return " or ".join(f"`{one_line(entry, 80)}`" for entry in entries[:_MAX_LISTED] if entry[0] != "!")
