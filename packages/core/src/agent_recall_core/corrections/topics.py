"""Finds the topics in `topics.txt` that a rule is on."""

import os
from functools import cache

from agent_recall_core.corrections.relevance import phrases_in
from agent_recall_core.text.tokens import in_order


class Topic:
    def __init__(self, lines: list[str]) -> None:
        self._fields = dict(line.split(": ", 1) for line in lines)

    def entries(self, field: str) -> list[str]:
        return [entry for entry in self._fields.get(field, "").replace(";", ",").split(", ") if entry]

    @property
    def families(self) -> list[list[str]]:
        """The names of the things that do one job, for each job."""
        return [family.replace("?", "").split(", ") for family in self._fields.get("choices", "").split("; ")]

    @property
    def names(self) -> list[str]:
        """The choices that are no everyday words."""
        return [name for name in self.entries("choices") if not name.endswith("?")]


def topics_of(text: str) -> list[Topic]:
    said = phrases_in(_stems(text))
    return [topic for topic, signs in _topics() if not said.isdisjoint(signs)]


@cache
def _topics() -> list[tuple[Topic, set[str]]]:
    """Each topic, with the phrases that put a rule on it."""
    with open(os.path.join(os.path.dirname(__file__), "topics.txt"), encoding="utf-8") as file:
        blocks = file.read().split("\n\n[")[1:]
    topics = [Topic(block.splitlines()[1:]) for block in blocks]
    return [
        (topic, {" ".join(_stems(sign)) for sign in topic.entries("about") + topic.names}) for topic in topics
    ]


def _stems(text: str) -> list[str]:
    return [term for word, term in in_order(text.lower()) if word not in ("a", "an", "the")]
