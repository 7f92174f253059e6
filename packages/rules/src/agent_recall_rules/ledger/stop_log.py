"""The log of stopped calls and held turns. It is redacted and bounded, and stays on its machine."""

import json
import os
from collections.abc import Iterable
from typing import Any

from agent_recall_core.store import files, layout

_FOLDER = f"{layout.LOCAL}/stops"
_NEWER, _OLDER = "log.jsonl", "older.jsonl"
_MAX_BYTES = 512 << 10


def append(root: str, rows: Iterable[dict[str, str]]) -> None:
    """Each row has a `stop` and a `rule`. A later row with the same two says what came of that stop."""
    path = os.path.join(root, _FOLDER, _NEWER)
    files.append_lines(path, [json.dumps(row, ensure_ascii=False) for row in rows], durable=False)
    if os.path.getsize(path) > _MAX_BYTES:
        os.replace(path, os.path.join(root, _FOLDER, _OLDER))


def read(root: str) -> list[dict[str, Any]]:
    """The stops with their latest outcome, oldest first."""
    stops: dict[str, dict[str, Any]] = {}
    for name in (_OLDER, _NEWER):
        for row in files.json_lines(files.read(os.path.join(root, _FOLDER, name))):
            stops.setdefault(f"{row.get('stop')} {row.get('rule')}", {}).update(row)
    return [row for row in stops.values() if "at" in row]
