"""Notices when a command that kept failing passes, and keeps its error with what changed in between."""

import json
import os
from typing import Any

from agent_recall_core import clock
from agent_recall_core.loop import Session
from agent_recall_core.records import Record
from agent_recall_core.store import files
from agent_recall_core.text.lines import fingerprint, one_line
from agent_recall_core.text.redact import redact
from agent_recall_layers.exchanges import work
from agent_recall_rules.handlers.session import Session as RulesSession

_FAILURES = ".failures.jsonl"
_FEWEST_FAILURES = 2
_MOST_LINES, _MOST_FILES = 3, 8


def note_failure(session: Session, command: str, error: list[str]) -> None:
    if os.path.isdir(session.root):
        lines = redact("\n".join(error)).splitlines()[:_MOST_LINES]
        steps_end = session.shared(RulesSession).activity.size()
        row = {"command": _key(session, command), "error": lines, "steps_end": steps_end}
        files.append_lines(session.file(_FAILURES), [json.dumps(row, ensure_ascii=False)], durable=False)


def note_success(session: Session, command: str) -> str:
    """If this ends a run of failures, save the repair, and return a request to explain it."""
    key = _key(session, command)
    failures: list[dict[str, Any]] = []
    for row in files.json_lines(files.read(session.file(_FAILURES))):
        if row.get("command") == key:
            failures = [*failures, row] if "error" in row else []
    if not failures:
        return ""
    files.append_lines(session.file(_FAILURES), [json.dumps({"command": key})], durable=False)
    if len(failures) < _FEWEST_FAILURES:
        return ""
    # The error that was cured is the last one, and what cured it came after that was first seen.
    first = next(row for row in failures if _signature(row["error"]) == _signature(failures[-1]["error"]))
    steps = session.shared(RulesSession).activity.steps_since(first["steps_end"])
    changed = work.changed_files(steps, session.place.top or session.event.cwd)[:_MOST_FILES]
    shown = one_line(redact(command), 160)
    ran = [line for line in work.commands(steps) if _without_flags(line) != _without_flags(shown)]
    if not changed and not ran:  # It passed by itself, so there is no fix to keep.
        return ""
    lines = [
        f"Seen in a session, with no cause given: `{shown}` failed {len(failures)} times, last with",
        *(f"> {line}" for line in failures[-1]["error"]),
        "It passed after this:",
        *([f"- Changed: {', '.join(changed)}"] if changed else []),
        *(f"- Ran: {line}" for line in ran),
    ]
    _save(session, _signature(first["error"]), "\n".join(lines))
    return (
        f"AgentRecall: that command failed {len(failures)} times and now passes. If this could come back, "
        "call `remember` with type bug_fix: quote the error, and say why it happened and what fixed it."
    )


def _save(session: Session, signature: str, text: str) -> None:
    """A repair quotes a program's output, so it is saved among the exchanges, which stay local."""
    from agent_recall_core.index.passages import derived_id
    from agent_recall_layers.exchanges import folder, writing
    from agent_recall_rules.handlers import withheld

    project = writing.writable_project(session)
    memory_id = derived_id("repair", project, signature)
    path = f"{folder.exchange_folder(project)}/repairs/{memory_id}.md"
    meta = {"id": memory_id, "created": clock.now(), "date": clock.today(), "kind": "repair"}
    session.memory.store.save(Record(path, withheld.in_session(session)(text), meta))


def _key(session: Session, command: str) -> str:
    return fingerprint(f"{session.event.agent} {_without_flags(command)}")


def _without_flags(command: str) -> str:
    """A command is the same with other flags."""
    return " ".join(word.strip("'") for word in command.split() if not word.startswith("-"))


def _signature(error: list[str]) -> str:
    from agent_recall_layers.ambient.words import words_of

    return " ".join(word.stem for word in words_of("\n".join(error)))
