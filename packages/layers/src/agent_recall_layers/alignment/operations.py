"""`alignment_check`, `nudge` and `supersede`: compare what is said now with what was decided before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent_recall_core import arguments
from agent_recall_core.api import Contradiction, Memory, Result
from agent_recall_core.index.passages import record_id
from agent_recall_core.results import rows
from agent_recall_core.text.lines import one_line
from agent_recall_layers.alignment import contradictions, decisions
from agent_recall_layers.alignment.check import CONFIDENCES, Checked, check
from agent_recall_layers.journal import files
from agent_recall_layers.palace import forms

CATEGORIES = ("goal", "scope", "priority", "technical", "aesthetic")


@dataclass(frozen=True, kw_only=True)
class AlignmentChecked(Checked):
    confidence: str
    category: str
    contradictions: list[Contradiction]
    ask_first: bool
    """Whether to put the goal to the human before starting."""

    def card(self) -> str:
        clashes = (f"Goes against: {each.line()}" for each in self.contradictions)
        advice = ["Confirm the goal with the user before you start."] if self.ask_first else []
        return "\n".join([super().card(), *clashes, *advice])


@dataclass(frozen=True)
class Nudged(Result):
    project: str
    contradictions: list[Contradiction]
    question: str | None
    """What to ask the human. None if nothing is contradicted."""
    id: str | None = None
    path: str | None = None

    def card(self) -> str:
        if not self.question:
            return f"No decision or rule in {self.project} was found to contradict this."
        found = (("Earlier", each.line()) for each in self.contradictions)
        old = next((each.id for each in self.contradictions if each.kind == "decision"), "")
        change = f"agent-recall remember TEXT --supersedes {old}" if old else ""
        lines = rows(*found, ("Ask", one_line(self.question, 400)), ("To change it", change))
        return "\n".join(["This goes against something said earlier", *lines])


@dataclass(frozen=True)
class Superseded(Result):
    id: str
    superseded_by: str
    path: str

    def card(self) -> str:
        return f"{self.id} is superseded by {self.superseded_by}, which recall now shows in its place."


def alignment_check(
    memory: Memory,
    goal: str,
    confidence: str = "medium",
    assumptions: Sequence[str] = (),
    *,
    unclear: str | Sequence[str] | None = None,
    human_correction: str | None = None,
    delta: str | None = None,
    category: str = "goal",
) -> AlignmentChecked:
    """Record a goal as understood, with what is assumed and unclear, and learn what it goes against.

    The category is goal, scope, priority, technical or aesthetic.
    """
    goal, assumed = arguments.text("goal", goal), arguments.texts("assumption", assumptions)
    confidence = arguments.choice("confidence", confidence, CONFIDENCES)
    category = arguments.choice("category", category or "goal", CATEGORIES)
    unclear_points = forms.bullets(arguments.texts("unclear", unclear))
    store = memory.store
    store.index.refresh()
    clashes = contradictions.find(memory, "\n".join([goal, *assumed]))
    checked = check(memory, goal, confidence, assumed, human_correction=human_correction, delta=delta)
    with memory.writing():
        for record in store.holders(checked.id):
            body = f"{record.body}\n\n{files.compose({'Unclear': unclear_points})}".strip()
            store.save(record._replace(body=body).with_meta(category=category))
    ask_first = not checked.correction and bool(clashes or unclear_points or confidence == "low")
    return AlignmentChecked(
        **vars(checked), confidence=confidence, category=category, contradictions=clashes, ask_first=ask_first
    )


def nudge(
    memory: Memory,
    current_statement: str,
    *,
    past_statement: str | None = None,
    question: str | None = None,
    category: str = "goal",
) -> Nudged:
    """Find the earlier decision or rule that a statement contradicts, and what to ask the human.

    Give `past_statement` to log a contradiction that you noticed yourself. Without one, nothing is written.
    """
    now = arguments.text("current_statement", current_statement)
    past = arguments.text("past_statement", past_statement, required=False)
    asked = arguments.text("question", question, required=False)
    category = arguments.choice("category", category or "goal", CATEGORIES)
    memory.store.index.refresh()
    found = contradictions.find(memory, now)
    if not found and not past:
        return Nudged(memory.project, [], None)
    earlier = f'On {found[0].date} it was "{found[0].text}"' if found else f'It was "{one_line(past)}"'
    usual = f'{earlier}; now it is "{one_line(now)}". Has that changed, or does the earlier one stand?'
    nudged = Nudged(memory.project, found, asked or usual)
    if not past:
        return nudged
    body = files.compose({"Past": past, "Now": now, "Question": asked})
    meta = {
        "kind": "check",
        "title": "Nudge",
        "category": category,
        "contradicts": [each.id for each in found],
    }
    entry = files.write(memory, save_type="nudge", topic=now, body=body, meta=meta)
    return replace(nudged, id=record_id(entry), path=memory.store.storage.locate(entry.path))


def supersede(memory: Memory, old_id: str, new_id: str) -> Superseded:
    """Let a newer decision take the place of an older one, which is kept but no longer recalled."""
    old_id, new_id = arguments.text("old id", old_id), arguments.text("new id", new_id)
    memory.store.index.refresh()
    record = decisions.supersede(memory, old_id, new_id)
    return Superseded(old_id, new_id, memory.store.storage.locate(record.path))
