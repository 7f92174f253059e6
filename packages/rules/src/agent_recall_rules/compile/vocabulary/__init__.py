"""What developers call their tools, actions, code and files, and the words in which they state rules.

It is all data: the TOML files in this folder, and those that plugins and the user add. `docs/guards.md`
describes the tables.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from agent_recall_core.text.tokens import is_unspaced
from agent_recall_rules.compile.vocabulary import loading
from agent_recall_rules.compile.vocabulary.phrases import Normalizer, Phrases
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.language import negation


class Family(NamedTuple):
    """Tools that do one job."""

    job: str
    names: tuple[str, ...]
    exclusive: tuple[str, ...]
    """Those whose choice rules out the others."""


class Frame(NamedTuple):
    """A phrase with a gap, such as "leave ... alone"."""

    role: str
    opening: str
    closing: str


class Vocabulary:
    def __init__(self, additions: Iterable[loading.Tables] = ()) -> None:
        self._additions = list(additions)
        self._things: dict[str, Phrases[object]] = {}

    def entries(self, table: str) -> list[tuple[str, Any]]:
        """A table's keys and values. Those that were added last come first."""
        files = [loading.built_in(), *self._additions]
        return [entry for tables in reversed(files) for entry in tables.get(table, {}).items()]

    def checks(self, table: str, key: str) -> list[Check]:
        """What a whole phrase stands for in a table of things."""
        if table not in self._things:
            self._things[table] = Phrases(self.entries(table), self.normalizer)
        meanings = self._things[table].find(key)
        return Guard.parse(loading.as_guard(table, meanings[0])).checks if meanings else []

    def patterns(self, command: str) -> list[str]:
        """The patterns for a command as someone wrote it."""
        for written, meant in self.entries("patterns"):
            if written == command:
                checks = Guard.parse(loading.as_guard("patterns", meant)).checks
                return [pattern for check in checks for pattern in check.get("command", [])]
        return [command]

    @cached_property
    def normalizer(self) -> Normalizer:
        return Normalizer(self.entries("synonyms"))

    @cached_property
    def roles(self) -> Phrases[str]:
        """The grammar's phrases that have no gap."""
        return Phrases([entry for entry in self._grammar if "..." not in entry[0]], self.normalizer)

    @cached_property
    def openings(self) -> Phrases[Frame]:
        return Phrases([(frame.opening, frame) for frame in self._frames], self.normalizer)

    @cached_property
    def closings(self) -> Phrases[Frame]:
        return Phrases([(frame.closing, frame) for frame in self._frames], self.normalizer)

    @cached_property
    def families(self) -> list[Family]:
        return [
            Family(job, tuple(names.replace("|", " ").split()), tuple(names.partition("|")[0].split()))
            for job, names in self.entries("rivals")
        ]

    @cached_property
    def jobs(self) -> Phrases[Family]:
        return Phrases([(family.job, family) for family in self.families], self.normalizer)

    @cached_property
    def settings(self) -> list[frozenset[str]]:
        """For each setting, its values, of which only one can hold."""
        return [frozenset(map(self.normalizer.key, values.split())) for _, values in self.entries("settings")]

    def is_name(self, kind: str, word: str) -> bool:
        return word in self._names.get(kind, ())

    def is_tool(self, word: str) -> bool:
        return self.is_name("programs", word) or self.is_name("libraries", word)

    @cached_property
    def glossary(self) -> dict[str, str]:
        """The English for each Chinese word."""
        entries = reversed(self.entries("chinese"))
        negations = {word: "dont" for word in negation.WORDS if is_unspaced(word[0])}
        return negations | {word: english for english, words in entries for word in words.split()}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for kind, words in self.entries("names"):
            names.setdefault(kind, set()).update(words.split())
        rivals = {name for family in self.families for name in family.names}
        names["libraries"] |= rivals - names["programs"]
        return names

    @cached_property
    def _grammar(self) -> list[tuple[str, str]]:
        entries = self.entries("grammar")
        return [(phrase.strip(), role) for role, phrases in entries for phrase in phrases.split(";")]

    @cached_property
    def _frames(self) -> list[Frame]:
        gaps = [(role, *phrase.partition("...")) for phrase, role in self._grammar]
        return [Frame(role, opening, closing) for role, opening, gap, closing in gaps if gap]


@cache
def built_in() -> Vocabulary:
    return Vocabulary()
