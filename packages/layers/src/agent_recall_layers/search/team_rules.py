"""The team's rules in `recall`. Their files are in the repository, so the store's index lacks them."""

import os

from agent_recall_core import clock
from agent_recall_core.memory import Memory
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.search import Passage, Query, Ranking
from agent_recall_layers.search.postings import in_scope
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

# About what BM25 gives a short passage for having a term once.
_STRENGTH = 0.5


def rank(memory: Memory, query: Query) -> Ranking | None:
    """Scored by the rarity of their terms in the store, so that they rank as a rule of one's own would."""
    is_elsewhere = query.projects is not None and memory.project not in query.projects
    if is_elsewhere or (query.kinds is not None and "correction" not in query.kinds):
        return None
    asked, postings = set(keywords(query.text)), in_scope(memory.store.index, query)
    hits = []
    for rule in in_force(rulebook.in_scope(memory)):
        if rule.in_repository and (shared := asked.intersection(rule.keywords)):
            passage = _passage(rule)
            if passage.date >= query.since:
                hits.append((passage, sum(postings.rarity(len(postings.strengths(term))) for term in shared)))
    hits.sort(key=lambda hit: -hit[1])
    return Ranking(hits[: query.limit], _STRENGTH, "team", adds_to="keyword") if hits else None


def _passage(rule: Rule) -> Passage:
    """It is dated by its file, unless this checkout has deleted that."""
    date = clock.local_date(os.path.getmtime(rule.path)) if os.path.exists(rule.path) else clock.today()
    title = one_line(rule.text)
    return Passage(rule.id, "correction", rule.project, title, rule.text, rule.path, date, rule.status)
