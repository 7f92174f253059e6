"""Try rules on tool calls without running or counting anything: on one call, or on past transcripts."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.corrections import relevance, rulebook, rulefile
from agent_recall_core.corrections.enforcement import broken_by, decide, followed_by
from agent_recall_core.corrections.rule import Rule, in_force
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.guards.call import ToolCall
from agent_recall_core.memory import Memory
from agent_recall_core.plugins.sources import Turn
from agent_recall_core.records import Record
from agent_recall_core.results import Result
from agent_recall_core.store import projects
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.text.redact import redact

_DECISIONS = {
    "deny": "Denied",
    "ask": "The user is asked first",
    "warn": "Runs with a warning",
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
    """`deny`, `ask`, `warn` or `pass`: what the pre-tool hook would do."""
    violated: list[RuleLine]
    heeded: list[RuleLine]
    related: list[RuleLine]
    """Rules that share words with the action, which no guard of theirs objects to."""

    def card(self) -> str:
        groups = {"breaks": self.violated, "heeds": self.heeded, "may bear on it": self.related}
        lines = [
            f"  {label}: [{line.id}] {line.rule} ({line.guard or 'no guard'})"
            for label, group in groups.items()
            for line in group
        ]
        return "\n".join([_DECISIONS[self.decision], *lines])


@dataclass(frozen=True)
class PastCall:
    at: str
    call: str
    rule_ids: list[str]
    transcript: str


@dataclass(frozen=True)
class Replay(Result):
    transcripts: int
    calls: int
    stopped_count: int
    stopped: list[PastCall]
    """The latest of the calls that a guard matches."""

    def card(self) -> str:
        heading = f"{self.stopped_count} of {count(self.calls, 'past call')} would have been stopped"
        lines = [f"  {call.at[:10]}  [{', '.join(call.rule_ids)}]  {call.call}" for call in self.stopped]
        return "\n".join([f"{heading} ({count(self.transcripts, 'transcript')})", *lines])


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
    call = ToolCall(tool_name, given, memory.cwd, memory.place.top)
    rules = _chosen(memory, rule)
    broken, followed = broken_by(rules, call), followed_by(rules, call)
    others = (other for other in rules if other not in broken and other not in followed)
    related = relevance.bearing_on(
        others, action_description or " ".join(map(str, given.values()))[:2000], min_overlap
    )[:_MAX_RELATED]
    decision = decide(broken, memory.settings.guards) or "pass"
    return ActionCheck(decision, _lines(broken), _lines(followed), _lines(related))


def corrections_replay(
    memory: Memory,
    rule: str | None = None,
    *,
    transcripts: Iterable[str | os.PathLike[str]] = (),
    limit: int = 20,
) -> Replay:
    """Run guards over past tool calls: in the given transcripts, else in those of this project's sessions."""
    rules, limit = _chosen(memory, rule), arguments.positive("limit", limit)
    given = [os.fspath(path) for path in transcripts]
    place_of = cache(partial(projects.at, memory.store.root))
    stopped, seen, files = [], set(), set()
    for path, turn, call in _past_calls(memory, given):
        place = place_of(turn.cwd) if turn.cwd else memory.place
        holding = [each for each in rules if given or each.project in ("", place.slug)]
        call_id = turn.id or (path, turn.offset)
        if not holding or call_id in seen:  # A forked session repeats its parent's calls.
            continue
        seen.add(call_id)
        files.add(path)
        if broken := broken_by(holding, ToolCall(call.name, call.arguments, turn.cwd, place.top)):
            stopped.append(
                PastCall(turn.at, one_line(redact(turn.action), 160), [each.id for each in broken], path)
            )
    return Replay(len(files), len(seen), len(stopped), sorted(stopped, key=lambda call: call.at)[-limit:])


def _chosen(memory: Memory, rule: str | None) -> list[Rule]:
    if not rule:
        return in_force(rulebook.load(memory.store, memory.project))
    try:
        return [rulebook.find(memory, rule)]
    except NotFoundError:
        if rule.isascii() and len(rule.split()) == 1:
            raise
    draft = rulefile.parse(
        Record("corrections/draft.md", arguments.text("rule", rule), {"id": "unsaved"}), memory.store
    )
    return [draft._replace(project=memory.project)]


def _past_calls(memory: Memory, given: list[str]) -> Iterator[tuple[str, Turn, ToolCall]]:
    for path in given:
        if not os.path.exists(path):
            raise InputError(f"There is no transcript at {path}.")
    named = [
        str(file)
        for path in map(Path, given)
        for file in (sorted(path.rglob("*.jsonl")) if path.is_dir() else [path])
    ]
    for reader in memory.store.plugins.collect("transcript_readers"):
        for path in named if given else reader.find(str(Path.home())):
            yield from ((path, turn, turn.call) for turn in reader.read(path) if turn.call)


def _lines(rules: Iterable[Rule]) -> list[RuleLine]:
    return [
        RuleLine(rule.id, one_line(rule.text, 300), rule.guard.describe() if rule.guard else "")
        for rule in rules
    ]
