"""What a session has changed and run, kept on its machine for the guards that look back.

Hooks append to a log, so that parallel ones lose nothing. Beside it lies each check's progress up to some
place in that log, so that a hook reads only what came since.
"""

from __future__ import annotations

import json
import os
import time
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.history import Progress, Step

_SUFFIX = ".steps.jsonl"
_TAIL_BYTES, _LAST_CALL_BYTES = 200_000, 20_000


class Activity:
    def __init__(self, root: str, session: str) -> None:
        stem = os.path.join(root, layout.SESSIONS, fingerprint(session))
        self._log, self._cache = stem + _SUFFIX, f"{stem}.progress.json"
        self._known: dict[str, list[Any]] | None = None
        self._read: dict[int, tuple[list[Step], int]] = {}

    def append(self, steps: Iterable[Sequence[Any]], **about: object) -> None:
        """`about` describes the call, for `recent_calls`. Give only what is free of secrets."""
        row = {"at": time.time(), "steps": [step[:3] for step in steps], **about}
        files.append_lines(self._log, [json.dumps(row, ensure_ascii=False)], durable=False)
        self._read.clear()

    def progress_of(self, check: Check, top: str) -> Progress:
        """As the repository at `top` sees it."""
        from agent_recall_rules.guards.history import is_unmet

        progress = self._fold(check, top)
        if "without_changing" in check and is_unmet(check, progress):
            from agent_recall_rules.guards.worktree import has_changed_since

            return progress._replace(
                is_accompanied=has_changed_since(top, check["without_changing"], progress.since)
            )
        return progress

    def catch_up(self, checks: Iterable[Check], top: str) -> None:
        for check in checks:
            self._fold(check, top)
        if self._known:
            files.write(self._cache, json.dumps(self._known).encode(), durable=False)

    def release(self, call_id: str) -> None:
        """Add the steps of a call that was left running, now that it has succeeded."""
        pending = [step for row in _tail(self._log) for step in row.get("pending", {}).get(call_id, ())]
        if pending:
            self.append(pending)

    def last_call(self) -> Any:
        """That of the last turn; or "" if it made none."""
        rows = files.json_lines(files.read_from(self._log, -_LAST_CALL_BYTES))
        since_prompt = takewhile(lambda row: not row.get("is_prompt"), reversed(rows))
        return next((row["call"] for row in since_prompt if "call" in row), "")

    def steps_since(self, size: int) -> list[list[str]]:
        """The steps that were added after the log had that size."""
        rows = files.json_lines(files.read_from(self._log, size))
        return [step for row in rows for step in row.get("steps", ())]

    def size(self) -> int:
        """It grows with each call."""
        return os.path.getsize(self._log) if os.path.exists(self._log) else 0

    def _fold(self, check: Check, top: str) -> Progress:
        from agent_recall_rules.guards.history import Progress, fold

        if self._known is None:
            self._known = next(iter(files.json_lines(files.read(self._cache))), {})
        key = fingerprint(f"{top} {check}")
        offset, *known = self._known.get(key, [0])
        steps, end = self._steps_from(offset)
        progress = fold(check, steps, top, Progress(*known))
        self._known[key] = [end, *progress]
        return progress

    def _steps_from(self, offset: int) -> tuple[list[Step], int]:
        from agent_recall_rules.guards.history import Step

        if offset not in self._read:
            data = files.read_from(self._log, offset)
            whole_lines = data[: data.rfind(b"\n") + 1]
            rows = files.json_lines(whole_lines)
            steps = [Step._make([*step, row["at"]]) for row in rows for step in row.get("steps", ())]
            self._read[offset] = steps, offset + len(whole_lines)
        return self._read[offset]


def recent_calls(root: str, project: str, sessions: int) -> list[list[dict[str, Any]]]:
    """The last rows of the project's newest sessions."""
    folder = os.path.join(root, layout.SESSIONS)
    logs = [os.path.join(folder, name) for name in files.names_in(folder) if name.endswith(_SUFFIX)]
    tails = map(_tail, sorted(logs, key=os.path.getmtime, reverse=True)[: sessions * 3])
    return [rows for rows in tails if any(row.get("project") == project for row in rows)][:sessions]


def _tail(path: str) -> list[dict[str, Any]]:
    return files.json_lines(files.read_from(path, -_TAIL_BYTES))
