"""Reads a yes to the agent's question as a request for what the agent offered to do."""

from collections.abc import Iterable, Sequence

from agent_recall_rules.language.clauses import MARKS, written_words
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.requests.clauses import Clause, read_clauses

_YES = word_set(
    """y yes yeah yea yep yup ya aye sure absolutely definitely certainly approved granted si sí oui ja sim да
    はい 👍 ✅ go_ahead go_for do_it please_do of_course ship_it send_it"""
)
# These agree if little follows. "Ok, now fix the header" moves on instead.
_YES_IF_ALONE = word_set(
    """ok okay k kk fine alright approve agreed confirm confirmed proceed continue lgtm go_on do_that do_so
    sounds_good looks_good why_not no_problem thats_fine its_fine you_can you_may"""
)
_CHINESE_YES = ("好", "可以", "行", "是", "对", "嗯", "同意", "确认", "继续", "没问题", "批准")
_HESITATIONS = word_set("wait hold later yet tomorrow nope nah leave myself")


def consented(rules: Iterable[Rule], words: str, question: str, stopped: Sequence[str]) -> list[Rule]:
    """The rules that the user's yes lifts for this turn.

    `question` is the agent's last reply, and `stopped` the ids of the rules that stopped a call in its turn.
    """
    if not question or not _starts_with_yes(words):
        return []
    reservations = [clause for clause in read_clauses(words) if _is_reservation(clause)]
    if any(not clause.phrases or _hesitates(clause) for clause in reservations):
        return []
    from agent_recall_rules.reactions.offers import read_offer

    offer = read_offer(question)
    withheld = {term for clause in reservations for term in clause.terms()}
    return [
        rule
        for rule in rules
        if offer
        and withheld.isdisjoint(rule.about("terms"))
        and offer.breaks(rule, was_stopped=rule.id in stopped)
    ]


def is_plain_yes(words: str) -> bool:
    return _starts_with_yes(words) and not any(map(_is_reservation, read_clauses(words)))


def _starts_with_yes(words: str) -> bool:
    start = [word.replace("'", "") for word in written_words(words[:100].lower()) if word not in MARKS][:4]
    if start[:1] == ["please"] and start[1:2] != ["do"]:
        del start[0]
    if not start:
        return False
    if not start[0].isascii() and start[0].startswith(_CHINESE_YES):
        return len(start[0]) <= 4 and not start[0].startswith(("好像", "是不", "是否", "对了", "行不"))
    if _opens_with(_YES, start):
        return True
    if not _opens_with(_YES_IF_ALONE, start) or "thanks" in start:
        return False
    return len(words.split()) <= 2 or any(_opens_with(_YES, start[at:]) for at in (1, 2))


def _opens_with(answers: frozenset[str], words: list[str]) -> bool:
    return any("_".join(words[:size]) in answers for size in (1, 2))


def _is_reservation(clause: Clause) -> bool:
    """Whether the clause holds something back: "but don't push", "not yet", "what would that change?"."""
    if "_".join(clause.words) in _YES_IF_ALONE:
        return False
    return _hesitates(clause) or clause.has("not", "question", "instead_of", "switch")


def _hesitates(clause: Clause) -> bool:
    """Whether the user wants time, or wants to act first: "yes, after I have looked"."""
    is_own_step = not {"i", "ive", "ill", "me"}.isdisjoint(clause.words)
    comes_first = clause.has("when") or "first" in clause.words
    return not _HESITATIONS.isdisjoint(clause.words) or (is_own_step and comes_first)
