"""What `remember` hands to a layer, and what the layer that saves it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from agent_recall_core.index.passages import kind_of, record_id
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_core.results import Contradiction, Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line

Examples = Sequence[Any] | str | None


class NewMemory(NamedTuple):
    """What `remember` was given, checked and free of secrets."""

    text: str
    kind: str
    is_typed: bool
    """Whether the caller gave the kind."""
    tags: list[str]
    hint: str
    supersedes: str
    confirms: str
    retracts: str
    guard: Mapping[str, Any] | str | None
    stops: Examples
    passes: Examples
    scope: str | None


class SavedRule(Protocol):
    """What core reads of the rule that a layer has saved. The layer's own result has more."""

    @property
    def id(self) -> str: ...

    @property
    def project(self) -> str: ...

    @property
    def rule(self) -> str: ...

    @property
    def status(self) -> str: ...

    @property
    def notes(self) -> Sequence[str]: ...

    def card(self) -> str: ...


@dataclass(frozen=True)
class Similar:
    id: str
    title: str
    path: str


@dataclass(frozen=True)
class Remembered(Result):
    id: str
    kind: str
    path: str
    project: str
    similar: list[Similar] = field(default_factory=list)
    """Near-duplicates that were there before."""
    correction: SavedRule | None = None
    supersedes: str = ""
    contradicts: list[Contradiction] = field(default_factory=list)
    """The decisions and rules in force that it goes against."""
    redacted: int = 0
    """How many things that look like secrets were left out."""
    lesson: str = ""
    """For a rule that lacks a guard: how to write one."""

    @classmethod
    def of(cls, memory: Memory, record: Record) -> "Remembered":
        """The result for a record that has just been saved."""
        return cls(
            id=record_id(record),
            kind=kind_of(record),
            path=memory.store.storage.locate(record.path),
            project=layout.project_of(record.path),
        )

    def card(self) -> str:
        if self.correction:
            return self._lesson_card(self.correction) if self.lesson else self.correction.card()
        where = f" in {self.project}" if self.project else ""
        similar = (("Similar", f"{other.id}  {other.title}") for other in self.similar)
        heading = f"Remembered as {self.kind.replace('_', ' ')}{where}"
        against = (("Contradicts", other.line()) for other in self.contradicts)
        lines = rows(
            ("Id", self.id), ("File", self.path), ("Supersedes", self.supersedes), *similar, *against
        )
        if self.redacted:
            lines.append(f"Left out {count(self.redacted, 'secret')}. The file shows where.")
        if older := next((other.id for other in self.contradicts if other.kind == "decision"), ""):
            lines.append(f"If this replaces it: agent-recall supersede {older} {self.id}")
        return "\n".join([heading, *lines])

    def _lesson_card(self, rule: SavedRule) -> str:
        heading = (
            f"Rule {rule.id} is saved ({rule.project or 'global'}), with no guard: {one_line(rule.rule, 80)}"
        )
        return "\n".join([heading, *(one_line(note, 160) for note in rule.notes[:1]), self.lesson])
