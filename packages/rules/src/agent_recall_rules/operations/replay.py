"""Plays past sessions against guards, to show what they would have stopped."""

import os
import shlex
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from agent_recall_core import clock, projects
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.text.redact import redact
from agent_recall_core.types import transcripts
from agent_recall_core.types.transcripts import TranscriptReader, Turn
from agent_recall_rules import git_commands
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.history import History, Step, steps_of
from agent_recall_rules.ledger import activity
from agent_recall_rules.ledger.enforcement import broken_by
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.transcripts import file_of

# Saving a rule waits for its replay.
_RECENT_SESSIONS, _RECENT_BYTES, _RECENT_COMMITS, _SECONDS = 20, 4 << 20, 50, 1.5

PastSession = tuple[str, Iterable[Turn]]
"""Where it is kept, and its turns."""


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
    """The latest of the calls and turns that a guard matches."""

    def card(self) -> str:
        heading = f"{self.stopped_count} of {count(self.calls, 'past call')} would have been stopped"
        lines = [f"  {call.at[:10]}  [{', '.join(call.rule_ids)}]  {call.call}" for call in self.stopped]
        return "\n".join([f"{heading} ({count(self.transcripts, 'transcript')})", *lines])


def replay(
    memory: Memory, sessions: Iterable[PastSession], rules_for: Callable[[str], Sequence[Rule]], limit: int
) -> Replay:
    """`rules_for` gives the rules to try in a project. Every call counts as having succeeded."""
    place_of = cache(partial(projects.at, memory.store.plugins))
    stopped, seen, played = [], set(), set()
    for source, turns in sessions:
        history, last = History(""), None
        rules: Sequence[Rule] = ()
        for turn in chain(turns, [Turn("prompt", "", 0)]):
            if turn.kind == "prompt" and last:
                if held := _holding_the_turn(rules, last, history):
                    what = f"the end of a turn, after {_shown(last)}"
                    stopped.append(PastCall(last.at, what, held, source))
                history.steps.append(Step("turn"))
                last = None
            call_id = turn.id or (source, turn.offset)
            if not turn.call or call_id in seen:  # A forked session repeats its parent's calls.
                continue
            place = place_of(turn.cwd) if turn.cwd else memory.place
            if not (rules := rules_for(place.slug)):
                continue
            seen.add(call_id)
            played.add(source)
            history.root, last = place.top, turn
            call = ToolCall(turn.call.name, turn.call.arguments, turn.cwd, place.top)
            if broken := broken_by(rules, call, history.progress_of):
                stopped.append(PastCall(turn.at, _shown(turn), [rule.id for rule in broken], source))
            if any(rule.guard and rule.guard.history_checks for rule in rules):
                history.steps += steps_of(call)
    return Replay(len(played), len(seen), len(stopped), sorted(stopped, key=lambda call: call.at)[-limit:])


def recent_history(memory: Memory, rule: Rule, limit: int) -> Replay:
    """What a rule makes of this project's last sessions, and of its last commits' messages."""

    def rules_for(project: str) -> list[Rule]:
        return [rule] if project == memory.project else []

    past = replay(memory, _recent_transcripts(memory), rules_for, limit)
    if not past.calls:  # Not every client has transcripts that we can read.
        past = replay(memory, _logged_sessions(memory), rules_for, limit)
    is_about_messages = rule.guard and any("message" in check for check in rule.guard.checks)
    if is_about_messages and not past.stopped_count:
        commits = replay(memory, [("git log", _recent_commits(memory.place.top))], rules_for, limit)
        return Replay(past.transcripts, past.calls + commits.calls, commits.stopped_count, commits.stopped)
    return past


def _holding_the_turn(rules: Sequence[Rule], last: Turn, history: History) -> list[str]:
    place = ToolCall("", {}, last.cwd, history.root)
    return [
        rule.id for rule in rules if rule.guard and rule.guard.verdict_at_stop("", place, history.progress_of)
    ]


def _shown(turn: Turn) -> str:
    return one_line(redact(turn.action), 160)


def _recent_transcripts(memory: Memory) -> Iterator[PastSession]:
    readers: list[TranscriptReader] = memory.store.plugins.collect("transcript_readers", client="")
    found = [
        (_modified_and_size(path), path, reader)
        for reader in readers
        for path in reader.find(str(Path.home()))
    ]
    found.sort(key=lambda each: each[0], reverse=True)
    deadline, left = time.monotonic() + _SECONDS, _RECENT_SESSIONS
    for (_, size), path, reader in found:
        if not left or time.monotonic() > deadline:
            return
        turns = reader.read(path, max(size - _RECENT_BYTES, 0))
        first = next(turns, None)
        if first and (not first.cwd or projects.at(memory.store.plugins, first.cwd).slug == memory.project):
            left -= 1
            yield path, [first, *turns]


def _modified_and_size(path: str) -> tuple[float, int]:
    try:
        return os.path.getmtime(file_of(path)), os.path.getsize(file_of(path))
    except OSError:
        return 0, 0


def _logged_sessions(memory: Memory) -> Iterator[PastSession]:
    for number, rows in enumerate(activity.recent_calls(memory.store.root, memory.project, _RECENT_SESSIONS)):
        yield f"session {number + 1}", [_logged_turn(row, position) for position, row in enumerate(rows)]


def _logged_turn(row: dict[str, Any], position: int) -> Turn:
    given, at = row.get("call"), clock.stamp(row["at"])
    if not given:
        return Turn("prompt", "", position)
    if isinstance(given, str):
        call = transcripts.ToolCall("Bash", {"command": given})
    else:
        call = transcripts.ToolCall(given.get("tool", "Edit"), {"file_path": given.get("path", "")})
    return Turn("call", "", position, at, row.get("cwd", ""), call=call)


def _recent_commits(top: str) -> Iterator[Turn]:
    log = ("log", "--no-merges", f"--max-count={_RECENT_COMMITS}", "-z", "--format=%H %cI %B")
    for entry in git_commands.paths(top, *log) if top else ():
        name, at, message = entry.split(" ", 2)
        call = transcripts.ToolCall("Bash", {"command": f"git commit -m {shlex.quote(message)}"})
        yield Turn("call", name, 0, at, top, call=call)
