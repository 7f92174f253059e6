"""Awareness's share in core's operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.index.passages import kind_of
from agent_recall_core.layer import Layer
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.search import Query
from agent_recall_rules import settings

if TYPE_CHECKING:
    from agent_recall_core.api import BriefingDraft, ForgetPlan, Memory, NewMemory, Remembered, Store


_LONGEST_TITLE = 120
_MOST_FROM_ELSEWHERE, _CANDIDATES = 2, 20


class Awareness(Layer):
    name = "awareness"
    kinds = ("insight",)
    order = 84  # It briefs after the journal, whose next step tells which insights apply.

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        if new.kind != "insight":
            return None
        from agent_recall_core.layer.remembered import Remembered
        from agent_recall_layers.awareness import insights

        title, _, evidence = new.text.partition("\n")
        record, _ = insights.add(memory, insights.Insight(title, evidence.strip(), new.tags))
        return Remembered.of(memory, record)

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        if settings.of(memory).clean_slate:
            return
        index, so_far = memory.store.index, draft.parts.get
        summary = so_far("last_session", "").partition(", ")[2]
        situation = draft.task or f"{so_far('next', '')} {summary} {so_far('identity')}"
        elsewhere = _from_other_projects(memory, situation)
        strongest = [
            f"{one_line(entry.title, _LONGEST_TITLE)} ({entry.confirmations}x)"
            for entry in index.most_confirmed(6, home=memory.project, kind="insight", status=IN_FORCE)
            if entry.path not in elsewhere
        ]
        total = index.count(kind="insight") - sum(layout.kind_of(path) == "insight" for path in elsewhere)
        draft.add_list("insights", strongest, characters=330, most=3, total=total)
        draft.add_list("cross_project", list(elsewhere.values()), characters=260, most=_MOST_FROM_ELSEWHERE)

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.awareness import insights

        insights.plan_forget(plan)

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.awareness import page

        if any(kind_of(record) in ("correction", "insight", page.KIND) for record in plan.touched()):
            page.rewrite(store)

    def after_change(self, store: Store, path: str) -> None:
        if layout.kind_of(path) == "correction":
            from agent_recall_layers.awareness import page

            page.rewrite_for_rule(store, path)

    def after_move(self, store: Store, old: str, new: str) -> None:
        from agent_recall_layers.awareness import page

        if store.storage.stamp(layout.AWARENESS) is not None:
            page.rewrite(store)


def _from_other_projects(memory: Memory, situation: str) -> dict[str, str]:
    """By its path, a line for each matching insight or often confirmed rule of another project."""
    from agent_recall_layers.awareness import page

    index, here = memory.store.index, (memory.project, layout.GLOBAL)
    if not (wanted := keywords(situation[:1000])[:32]):
        return {}
    hits = index.search(wanted, Query(situation, kinds=["insight"], limit=_CANDIDATES))
    # Rules are searched apart, since the many that cannot be shown would crowd the insights out.
    rules = {
        rule.path: rule.project for rule in page.promoted_rules(memory.store) if rule.project not in here
    }
    if rules:
        found = index.search(
            wanted, Query(situation, list(rules.values()), ["correction"], limit=_CANDIDATES)
        )
        hits += [(passage, score) for passage, score in found if passage.path in rules]
    lines = {}
    for passage, _ in sorted(hits, key=lambda hit: -hit[1]):
        for entry in index.latest(path=passage.path):
            if (origin := entry.project or entry.origin) not in here:
                lines[entry.path] = f"{one_line(entry.title, _LONGEST_TITLE)} ({one_line(origin, 30)})"
        if len(lines) == _MOST_FROM_ELSEWHERE:
            break
    return lines
