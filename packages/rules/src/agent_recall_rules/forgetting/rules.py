"""The rules in `forget`."""

from agent_recall_core.index.passages import kind_of, was_superseded_by, without_evidence
from agent_recall_core.layer.forget_plan import ForgetPlan
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_rules.forgetting.wordings import lines_of, without_quoted_fields
from agent_recall_rules.language.quotes import Phrases
from agent_recall_rules.ledger import clashes, instruction_files, rulefile
from agent_recall_rules.ledger.rulefile import EVIDENCE_HEADING


def is_same_rule(old: Record, successor: Record, ids: set[str]) -> bool:
    """Whether a rule was folded into one that goes, as opposed to replaced by it."""
    if not (was_superseded_by(old, ids) and kind_of(old) == "correction"):
        return False
    rule = rulefile.parse(successor)
    return bool(clashes.related([rulefile.parse(old)], rule.text, rule.guard, "same"))


def renew_synced_files(store: Store, plan: ForgetPlan) -> None:
    if any(kind_of(record) == "correction" for record in plan.touched()):
        instruction_files.refresh(store)


def cut_from_evidence(plan: ForgetPlan) -> None:
    phrases = lines_of(plan)
    for stored in plan.staying():
        if kind_of(stored) == "correction" and not stored.problem:
            rule = plan.edited.get(stored.path, stored)
            if (cut := _without_quotes(rule, phrases)) != rule:
                plan.edited[rule.path] = cut


def _without_quotes(rule: Record, phrases: Phrases) -> Record:
    """The rule with the phrases cut from what it quotes. One that says the same itself keeps its quotes."""
    if phrases.occur_in(without_evidence(rule.body)):
        return rule
    words, heading, quotes = rule.body.partition(EVIDENCE_HEADING)
    return without_quoted_fields(rule._replace(body=words + heading + phrases.cut_from(quotes)), phrases)
