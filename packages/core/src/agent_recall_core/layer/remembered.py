"""What `remember` hands to a layer, and what the layer that saves it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agent_recall_core.index.passages import kind_of, record_id
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_core.results import Contradiction, Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count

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
    correction: Any = None
    """For a rule: the result that the layer which saved it gives."""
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
        path, project = memory.store.storage.locate(record.path), layout.project_of(record.path)
        return cls(id=record_id(record), kind=kind_of(record), path=path, project=project)

    def card(self) -> str:
        if self.correction:
            return str(self.correction.card())
        where = f" in {self.project}" if self.project else ""
        similar = (("Similar", f"{other.id}  {other.title}") for other in self.similar)
        heading = f"Remembered as {self.kind.replace('_', ' ')}{where}"
        against = (("Contradicts", other.line()) for other in self.contradicts)
        own = (("Id", self.id), ("File", self.path), ("Supersedes", self.supersedes))
        lines = rows(*own, *similar, *against)
        if self.redacted:
            lines.append(f"Left out {count(self.redacted, 'secret')}. The file shows where.")
        if older := next((other.id for other in self.contradicts if other.kind == "decision"), ""):
            lines.append(f"If this replaces it: agent-recall supersede {older} {self.id}")
        return "\n".join([heading, *lines])
