"""`recall_insight`: the lessons of every project that apply to a situation.

    relevance = (situations + 1.5 tags + title + 0.25 evidence) * severity * log2(confirmations + 1) * reach

Each part counts by the share of its terms that the context holds. `reach` favours an insight that was
learned in this project, or in several.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import Memory, Query, Result
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.strength import SEVERITY_WEIGHTS, RankedInsight

_CANDIDATES = 200
_TAG_WEIGHT = 1.5
# Enough to find an insight that names no situation, too little to outrank one that does.
_EVIDENCE_WEIGHT = 0.25
_SAME_PROJECT, _SEVERAL_PROJECTS = 1.2, 1.1


@dataclass(frozen=True)
class InsightMatch(RankedInsight):
    relevance: float


@dataclass(frozen=True)
class InsightsRecalled(Result):
    matching_insights: list[InsightMatch]
    awareness: str
    """The awareness document, if it was asked for."""

    def card(self) -> str:
        lines = []
        for number, match in enumerate(self.matching_insights, 1):
            facts = ", ".join([match.severity, f"{match.confirmations}x", *match.projects[:5]])
            lines.append(f"{number}. [{match.id}] {match.title} ({facts})")
            if match.evidence:
                lines.append(f"   {one_line(match.evidence)}")
        matches = "\n".join(lines) or "No insight applies."
        return f"{matches}\n\n{self.awareness}".strip()


def recall_insight(
    memory: Memory, context: str, limit: int = 5, *, include_awareness: bool = True
) -> InsightsRecalled:
    """Find any project's insights for the task in `context`, by situation, severity and confirmations."""
    wanted = keywords(arguments.text("context", context)[:4000])[:64]
    limit, store = arguments.positive("limit", limit), memory.store
    store.index.refresh()
    hits = store.index.search(wanted, Query(context, kinds=["insight"], limit=max(limit, _CANDIDATES)))
    matches = [
        InsightMatch(**vars(insight), relevance=round(relevance, 4))
        for insight in strength.of(store, (passage.path for passage, _ in hits))
        if (relevance := _relevance(insight, set(wanted), memory.project))
    ]
    matches.sort(key=lambda match: -match.relevance)
    view = page.render(store) if include_awareness else ""
    return InsightsRecalled(matches[:limit], view if "\n" in view else "")


def _relevance(insight: RankedInsight, wanted: set[str], project: str) -> float:
    fit = (
        _matched(insight.applies_when, wanted)
        + _TAG_WEIGHT * _matched(insight.skill_tags, wanted)
        + _matched([insight.title], wanted)
        + _EVIDENCE_WEIGHT * _matched([insight.evidence], wanted)
    )
    reach = _SAME_PROJECT if project in insight.projects else 1.0
    reach *= _SEVERAL_PROJECTS if len(insight.projects) > 1 else 1.0
    return fit * SEVERITY_WEIGHTS[insight.severity] * math.log2(insight.confirmations + 1) * reach


def _matched(phrases: Iterable[str], wanted: set[str]) -> float:
    """How many of the phrases the situation holds. One that it holds in part counts by that part."""
    return sum(len(wanted.intersection(terms)) / len(terms) for terms in map(keywords, phrases) if terms)
