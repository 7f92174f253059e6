"""Finds what the agent asked leave to do at the end of its reply."""

import re

from agent_recall_core.corrections.reactions.mentions import Mention
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.request import is_requested
from agent_recall_core.guards.request.clauses import read_clauses, sentences

# A question that is still open stands at the end of the reply.
_LAST_SENTENCES = 3
_COMMAND_KEYS = {"command", "instead", "unless"}
_ASKS_WITHOUT_A_MARK = r"let me know|say the word|please confirm|your (?:go-ahead|approval|ok)|请确认"
# The words before what is offered: "shall I", "do you want me to", "I'd like to", "the next step is to".
_LEAD_IN = (
    r"^.*?(?:\b(?:shall|should|can|may|could|do|if|that) (?:i|we)\b(?! (?:have|need)\b)"
    r"|\b(?:me|ok|okay|alright|ready|good|permission|approval|need|have|like|want|going|about|plan|is)"
    r" to\b(?! me\b)"
    r"|\bi(?:'ll| will| can| could)\b|要不要我?|是否需?要?我?|需要我|要我|我?可以)"
)
_PROPOSAL = (
    r"\bi(?:'d|'ll|'m| am| would| will| can| could| need| want| have to| plan)\b|\bnext step\b|\bready to\b"
)
# A question of these words alone points back at what was said before it.
_POINTING = frozenset(
    "proceed continu ahead anyway overrid lift retri one sound good right ready shall may 继续".split()  # noqa: SIM905
)


class Offer:
    """`orders` are the offer, worded as the user would order it. A bare "shall I go ahead?" has none."""

    def __init__(self, orders: list[str]) -> None:
        self._orders = orders

    def breaks(self, rule: Rule, *, was_stopped: bool) -> bool:
        if not self._orders:
            return was_stopped
        if rule.guard and any(is_requested(rule.guard, order) for order in self._orders):
            return True
        # A command's guard has just judged the words exactly. For the rest, the rule's subject must do.
        is_exact = rule.guard and all(check.keys() <= _COMMAND_KEYS for check in rule.guard.checks)
        if is_exact or (rule.guard and not was_stopped):
            return False
        clauses = [clause for order in self._orders for clause in read_clauses(order)]
        mentions = [Mention(rule, clause.phrases) for clause in clauses]
        return any(mention.is_clear and mention.takes_the_other_side for mention in mentions) or (
            was_stopped and any("anyway" in clause.words for clause in clauses)
        )


def read_offer(reply: str) -> Offer | None:
    """None if the reply asks nothing."""
    text = reply[-2000:].replace("’", "'").replace("**", "")
    # A command in a block of its own belongs to the sentence that leads up to it.
    text = re.sub(r":?\s*```\w*\n(?:\$ )?([^\n]*)\n```", r" \1.", text)
    said = sentences(text)
    asked = [at for at, sentence in enumerate(said) if _asks(sentence)]
    if not asked or asked[-1] < len(said) - _LAST_SENTENCES:
        return None
    question = said[asked[-1]]
    if re.match(r"(?i)\W*(?:what|which|why|how|where|who|when|did|does|have you|has|was|were)\b", question):
        return None
    order = _as_order(question)
    if not {term for clause in read_clauses(order) for term in clause.terms()} <= _POINTING:
        return Offer([order])
    before = said[max(0, asked[-1] - 2) : asked[-1]]
    proposals = [sentence for sentence in before if re.search(_PROPOSAL, sentence.lower())]
    is_insisting = re.search(r"(?i)\b(?:anyway|override|lift)\b", question)
    return Offer([] if is_insisting else [_as_order(sentence) for sentence in proposals[-1:]])


def _asks(sentence: str) -> bool:
    return sentence.endswith(("?", "吗")) or bool(re.search(_ASKS_WITHOUT_A_MARK, sentence.lower()))


def _as_order(sentence: str) -> str:
    """ "Shall I push, or wait?" as "push". A yes to two choices takes the first."""
    offered = re.sub(_LEAD_IN, "", sentence, flags=re.IGNORECASE)
    return re.split(r",? or |还是", offered)[0].strip(" ?吗")
