"""Loads labelled prompts, cut into passages exactly as the hook cuts them."""

import json
from dataclasses import dataclass
from pathlib import Path

from agent_recall_rules.capture.detector import read

_SHARED_CHARACTERS = 15


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    passages: list[list[str]]
    in_rule: list[bool]
    """Which passages the labelled span touches. At least one of them states the rule."""

    @property
    def is_learnable(self) -> bool:
        return any(self.in_rule) if self.label == "rule" else bool(self.passages)


def load(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [_example(json.loads(line)) for line in lines]


def _example(row: dict[str, str]) -> Example:
    passages = read(row["text"])
    span = row.get("rule") or row["text"]
    in_rule = [row["label"] == "rule" and _overlaps(statement.rule, span) for statement in passages]
    return Example(row["text"], row["label"], list(passages.values()), in_rule)


def _overlaps(passage: str, span: str) -> bool:
    return span in passage or passage[:_SHARED_CHARACTERS] in span or passage[-_SHARED_CHARACTERS:] in span
