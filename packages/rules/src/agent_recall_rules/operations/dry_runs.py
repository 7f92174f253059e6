"""Try rules on tool calls without running or counting anything: on one call, or on past transcripts."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_core.results import Result
from agent_recall_core.text.lines import one_line
from agent_recall_rules import settings
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.history import Progress
from agent_recall_rules.ledger import relevance, rulebook, rulefile
from agent_recall_rules.ledger.enforcement import broken_by, decide, followed_by
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.operations.replay import PastSession, Replay, replay

_DECISIONS = {
    "deny": "Denied",
    "ask": "The user is asked first",
    "warn": "Runs with a warning",
    "remind": "Runs, and the agent is shown the rule",
    "pass": "Passes",
}
_PATH_TOOLS = ("Edit", "MultiEdit", "Write", "Read")
_MAX_RELATED = 3


@dataclass(frozen=True)
class RuleLine:
    id: str
    rule: str
    guard: str


@dataclass(frozen=True)
class ActionCheck(Result):
    decision: str
    """`deny`, `ask`, `warn`, `remind` or `pass`: what the pre-tool hook would do."""
    violated: list[RuleLine]
    heeded: list[RuleLine]
    related: list[RuleLine]
    """Rules that share words with the action, and those that stop it only after certain changes."""

    def card(self) -> str:
        groups = {"breaks": self.violated, "heeds": self.heeded, "may bear on it": self.related}
        lines = [
            f"  {label}: [{line.id}] {line.rule} ({line.guard or 'no guard'})"
            for label, group in groups.items()
            for line in group
        ]
        return "\n".join([_DECISIONS[self.decision], *lines])


def check_action(
    memory: Memory,
    action_description: str = "",
    *,
    tool_name: str = "Bash",
    tool_input: Mapping[str, Any] | None = None,
    rule: str | None = None,
    min_overlap: int = 2,
) -> ActionCheck:
    """Say what the rules would do to a shell command, or to any tool's call.

    `rule` narrows it to the rule with that id, or tries out the words of one that is not saved.
    """
    if not isinstance(tool_input, Mapping | None) or (not action_description and tool_input is None):
        raise InputError("Give the command to check, or a tool's name with its input as a JSON object.")
    described = {"file_path" if tool_name in _PATH_TOOLS else "command": action_description}
    given = tool_input or (described if action_description else {})
    call = ToolCall(tool_name, given, memory.cwd, memory.place.top, confined=True)
    rules = _chosen(memory, rule)
    broken, followed = broken_by(rules, call), followed_by(rules, call)
    looking_back = [each for each in broken_by(rules, call, _as_if_changed) if each not in broken]
    others = (other for other in rules if other not in (*broken, *followed, *looking_back))
    related = relevance.bearing_on(
        others, action_description or " ".join(map(str, given.values()))[:2000], min_overlap
    )[:_MAX_RELATED]
    decision = decide(broken, settings.of(memory).guards) or "pass"
    return ActionCheck(decision, _lines(broken), _lines(followed), _lines([*looking_back, *related]))


def corrections_replay(
    memory: Memory,
    rule: str | None = None,
    *,
    transcripts: Iterable[str | os.PathLike[str]] = (),
    limit: int = 20,
    before: str = "",
) -> Replay:
    """Run guards over past tool calls: in the given transcripts, else in those of this project's sessions.

    `before` leaves out the calls from that moment on, given in UTC as a rule's `created` is.
    """
    rules, limit = _chosen(memory, rule), arguments.positive("limit", limit)
    given = [os.fspath(path) for path in transcripts]

    def rules_for(project: str) -> list[Rule]:
        return [each for each in rules if given or each.project in ("", project)]

    sessions = (
        (path, (turn for turn in turns if not before or turn.at < before))
        for path, turns in _past_sessions(memory, given)
    )
    return replay(memory, sessions, rules_for, limit)


def _as_if_changed(_: Check) -> Progress:
    return Progress(has_changed=True)


def _chosen(memory: Memory, rule: str | None) -> list[Rule]:
    """All that bind; or the rule with this id; or an unsaved rule in these words."""
    if not rule:
        return in_force(rulebook.in_scope(memory))
    try:
        return [rulebook.find(memory, rule)]
    except NotFoundError:
        if rule.isascii() and len(rule.split()) == 1:
            raise
    draft = rulefile.parse(
        Record("corrections/draft.md", arguments.text("rule", rule), {"id": "unsaved"}), memory.store
    )
    return [draft._replace(project=memory.project)]


def _past_sessions(memory: Memory, given: list[str]) -> Iterator[PastSession]:
    for path in given:
        if not os.path.exists(path):
            raise InputError(f"There is no transcript at {path}.")
    named = [
        str(file)
        for path in map(Path, given)
        for file in (sorted(path.rglob("*.jsonl")) if path.is_dir() else [path])
    ]
    for reader in memory.store.plugins.collect("transcript_readers", client=""):
        for path in named if given else reader.find(str(Path.home())):
            yield path, reader.read(path)


def _lines(rules: Iterable[Rule]) -> list[RuleLine]:
    return [RuleLine(rule.id, one_line(rule.text, 300), rule.guard_summary) for rule in rules]
