"""This machine's log of hook and plugin failures, which `doctor` and the next briefing report."""

import json
import os
import sys
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.errors import StoreError
from agent_recall_core.store import files, layout, version
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

PATH = f"{layout.LOCAL}/failures.jsonl"
_REPORTED_DAYS = 7
_MAX_BYTES = 200_000


class Failure(NamedTuple):
    at: str
    source: str
    message: str


def record(root: str, source: str, error: BaseException | str) -> None:
    """Note a failure on stderr and in the log. Never raises: the store may be the very thing that failed."""
    message = one_line(redact(error if isinstance(error, str) else f"{type(error).__name__}: {error}"), 300)
    path = os.path.join(root, PATH)
    try:
        print(f"AgentRecall: {source} failed: {message}", file=sys.stderr)
        version.initialise(root)
        if os.path.exists(path) and os.path.getsize(path) > _MAX_BYTES:
            clear(root)
        files.append_lines(path, [json.dumps(Failure(clock.now(), source, message)._asdict())], durable=False)
    except (OSError, ValueError, StoreError):
        return


def recent(root: str) -> list[Failure]:
    rows = files.json_lines(files.read(os.path.join(root, PATH)))
    since, until = clock.now(-_REPORTED_DAYS), clock.now(1)
    found = (Failure(*(str(row.get(name, "")) for name in Failure._fields)) for row in rows)
    return [failure for failure in found if since <= failure.at <= until]


def clear(root: str) -> None:
    files.remove(os.path.join(root, PATH))
