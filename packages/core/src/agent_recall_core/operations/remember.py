"""`remember`: classify a text, and save it where its kind belongs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.index.passages import Query, record_id
from agent_recall_core.index.similarity import longest
from agent_recall_core.kinds import KINDS, parse_kind, room_for
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_core.results import Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.text.redact import REDACTED
from agent_recall_core.text.tokens import keywords, overlap
from agent_recall_layers.alignment import contradictions, decisions
from agent_recall_layers.awareness import insights
from agent_recall_layers.journal import files
from agent_recall_layers.palace import entries
from agent_recall_layers.palace.forms import filled
from agent_recall_layers.palace.rooms import normal_name
from agent_recall_rules.guards.teaching import GUARD_FORMAT
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rulefile import MAX_RULE
from agent_recall_rules.operations.agent_changes import remember_rule, retract_rule
from agent_recall_rules.operations.corrections import ExamplesInput
from agent_recall_rules.operations.results import Correction

_NEAR_DUPLICATE = 0.6
# Reading a stance is slow. `nudge` and a dream look further.
_DECISIONS_COMPARED = 4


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
    correction: Correction | None = None
    supersedes: str = ""
    contradicts: list[contradictions.Contradiction] = field(default_factory=list)
    """The decisions and rules in force that it goes against."""
    redacted: int = 0
    """How many things that look like secrets were left out."""
    lesson: str = ""
    """For a rule that lacks a guard: how to write one."""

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

    def _lesson_card(self, rule: Correction) -> str:
        heading = (
            f"Rule {rule.id} is saved ({rule.project or 'global'}), with no guard: {one_line(rule.rule, 80)}"
        )
        return "\n".join([heading, *(one_line(note, 160) for note in rule.notes[:1]), self.lesson])


def remember(
    memory: Memory,
    content: str,
    type: str | None = None,
    *,
    context: str | None = None,
    tags: Sequence[str] = (),
    guard: Mapping[str, Any] | str | None = None,
    confirms: str | None = None,
    supersedes: str | None = None,
    stops: ExamplesInput = None,
    passes: ExamplesInput = None,
    scope: str | None = None,
    retracts: str | None = None,
) -> Remembered:
    """Save a correction, decision, bug fix, insight or note.

    Without a `type` the text is classified, and `context` is a hint for that. A decision may come with the
    id of the older one that it `supersedes`; recall then shows the new one in its place.

    A correction may come with a `guard`, examples that it `stops` and `passes`, a `scope` (`project` or
    `global`), and the id of the candidate or rule that it `confirms`. It is taken as an agent's word: unless
    the user has just taken a rule back, one that `supersedes`, `retracts` or opposes it waits as a candidate.
    """
    text, labels = arguments.text("content", content), arguments.texts("tag", tags)
    hint = arguments.text("context", context, required=False)
    older = arguments.text("id to supersede", supersedes, required=False)
    if retracts:
        return _of_rule(retract_rule(memory, arguments.text("id to retract", retracts), text))
    is_about_a_rule = guard or confirms or stops or passes or _is_a_rule(memory, older)
    implied = "correction" if is_about_a_rule else "decision" if older else ""
    kind = parse_kind(type) if type else implied or _classify(memory, text, hint)
    if is_about_a_rule and kind != "correction":
        raise InputError("A guard, examples or a rule's id belong to a correction. Leave out the type.")
    if older and kind not in ("correction", "decision", "bug_fix"):
        raise InputError("Only a rule, a decision or a bug fix can supersede another. Leave out the type.")
    if kind == "correction":
        confirmed = arguments.text("id to confirm", confirms, required=False)
        rule = remember_rule(
            memory,
            text,
            guard=guard,
            stops=stops,
            passes=passes,
            scope=scope,
            confirms=confirmed,
            supersedes=older,
        )
        return _of_rule(rule, teach=not guard)
    memory.store.index.ensure_built()
    similar = [other for other in _near_duplicates(memory, text) if other.id != older]
    against = contradictions.find(memory, text, _DECISIONS_COMPARED) if kind == "decision" else []
    record = _replace(memory, older, kind, text, labels) if older else _save(memory, kind, text, labels, hint)
    path, project = memory.store.storage.locate(record.path), layout.project_of(record.path)
    standing = [other for other in against if other.id != older]
    redacted = max(text.count(REDACTED) - content.count(REDACTED), 0)
    return Remembered(record_id(record), kind, path, project, similar, None, older, standing, redacted)


def _is_a_rule(memory: Memory, memory_id: str) -> bool:
    return bool(memory_id) and any(rule.id == memory_id for rule in rulebook.load_all(memory.store))


def _of_rule(rule: Correction, *, teach: bool = False) -> Remembered:
    lesson = ""
    if teach and rule.status == "active" and not rule.guard:
        lesson = (
            f'To enforce it, call `remember` again with confirms "{rule.id}", `guard`, `stops` and `passes`; '
            f'or with guard "none" if nothing can check it.\n{GUARD_FORMAT}'
        )
    return Remembered(rule.id, "correction", rule.path, rule.project, correction=rule, lesson=lesson)


def _classify(memory: Memory, text: str, hint: str) -> str:
    answers = memory.store.plugins.answers("classify_memory", text=text, hint=hint)
    kind = next((answer for answer in answers if answer in KINDS), "note")
    return "note" if kind == "correction" and len(text) > MAX_RULE else kind


def _save(memory: Memory, kind: str, text: str, tags: list[str], hint: str) -> Record:
    headline, _, rest = text.partition("\n")
    if kind == "insight":
        return insights.add(memory, insights.Insight(headline, rest.strip(), tags))[0]
    meta = filled({"kind": kind, "title": entries.title_of(text), "tags": tags})
    if kind == "note":
        return files.write(memory, "capture", text, text, meta)
    return entries.add(memory, room_for(kind, hint), text, meta).record


def _replace(memory: Memory, older: str, kind: str, text: str, tags: list[str]) -> Record:
    """Save a memory in the room and the topic of the one that it supersedes."""
    decisions.find(memory, older)  # Asked twice, since taking the lock would create the store.
    with memory.writing():
        old = decisions.find(memory, older)
        room, topic = layout.room_of(old.path) or room_for(kind), normal_name(old.field("topic"))
        record = entries.add(memory, room, text, {"kind": kind, "tags": tags}, topic).record
        decisions.supersede(memory, older, record_id(record))
    return record


def _near_duplicates(memory: Memory, text: str) -> list[Similar]:
    wanted = keywords(text[:1200])
    query = Query(text, [memory.project, layout.GLOBAL], limit=3)
    return [
        Similar(passage.id, one_line(passage.title, 80), memory.store.storage.locate(passage.path))
        for passage in memory.store.index.similar(longest(wanted, 8), query)
        if passage.kind != "rollup" and overlap(wanted, keywords(passage.text)) >= _NEAR_DUPLICATE
    ]
