"""Finds the topics in `topics.txt` that a rule is on."""

import os
from functools import cache, lru_cache

from agent_recall_core.text.tokens import in_order
from agent_recall_rules.ledger.relevance import phrases_in


class Topic:
    def __init__(self, lines: list[str]) -> None:
        self._fields = dict(line.split(": ", 1) for line in lines)
        self.signs = self.entries("about") + self.names
        """The phrases that put a rule on the topic."""

    def entries(self, field: str) -> list[str]:
        return [entry for entry in self._fields.get(field, "").replace(";", ",").split(", ") if entry]

    @property
    def families(self) -> list[list[str]]:
        """The names of the things that do one job, for each job."""
        choices = self._fields.get("choices", "").replace("?", "")
        return [family.split(", ") for family in choices.split("; ") if family]

    @property
    def names(self) -> list[str]:
        """The choices that are no everyday words."""
        return [name for name in self.entries("choices") if not name.endswith("?")]


@lru_cache(maxsize=4)  # A rule is read as it is saved, and again for the snapshot.
def topics_of(text: str) -> list[Topic]:
    lowered, said = text.lower(), phrases_in(_stems(text))
    # A hook may wait for this, so only the phrases that start like some word of the text are stemmed.
    return [
        topic
        for topic in _topics()
        if any(sign[:3] in lowered and " ".join(_stems(sign)) in said for sign in topic.signs)
    ]


@cache
def _topics() -> list[Topic]:
    with open(os.path.join(os.path.dirname(__file__), "topics.txt"), encoding="utf-8") as file:
        blocks = file.read().split("\n\n[")[1:]
    return [Topic(block.splitlines()[1:]) for block in blocks]


def _stems(text: str) -> list[str]:
    return [term for word, term in in_order(text.lower()) if word not in ("a", "an", "the")]
