"""Notes on changes that no report holds yet, so that the next dream reports what a killed one did."""

import json
import os
from dataclasses import asdict

from agent_recall_core.store import files, layout
from agent_recall_layers.dream.findings import DreamNote

_PATH = f"{layout.LOCAL}/dream-pending.jsonl"


def add(root: str, note: DreamNote) -> None:
    files.append_lines(os.path.join(root, _PATH), [json.dumps(asdict(note))], durable=False)


def read(root: str) -> list[DreamNote]:
    rows = files.json_lines(files.read(os.path.join(root, _PATH)))
    return [DreamNote(**row) for row in rows if row.keys() == {"section", "text", "ids"}]


def clear(root: str) -> None:
    files.remove(os.path.join(root, _PATH))
