"""Finds what the agent asked leave to do at the end of its reply."""

import re

from agent_recall_core.text.tokens import stems_of, words
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import is_question, sentences
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.reactions.mentions import Mention
from agent_recall_rules.requests import is_requested
from agent_recall_rules.requests.clauses import Clause, read_clauses
from agent_recall_rules.requests.markers import VERBS

# A question that is still open stands at the end of the reply.
_LAST_SENTENCES = 3
_OPEN_QUESTION = r"\W*(?:what|which|why|how|where|who|when|did|does|have you|has|was|were)\b"
_ASKS_WITHOUT_A_MARK = r"let me know|say the word|please confirm|your (?:go-ahead|approval|ok)|请确认"
# The words before what is offered: "shall I", "do you want me to", "I'd like to", "the next step is to".
_LEAD_IN = (
    r"^.*?(?:\b(?:shall|should|can|may|could|do|if|that) (?:i|we)\b(?! (?:have|need)\b)"
    r"|\b(?:me|ok|okay|alright|ready|good|permission|approval|need|have|like|want|going|about|plan|is)"
    r" to\b(?! me\b)"
    r"|\bi(?:'ll| will| can| could)\b|\bwith me\b|要不要我?|是否需?要?我?|需要我|要我|我?可以)"
)
_PROPOSAL = (
    r"\bi(?:'d|'ll|'m| am| would| will| can| could| need| want| have to| plan)\b|\bnext step\b|\bready to\b"
)
# A question of these words alone points back at what was said before it.
_POINTING = word_set(
    """proceed continue go ahead on anyway override lift retry allow approve confirm do run try it that this
    one time once just for now with the rule guard ok okay alright sounds sound good right ready is you please
    so still want should 继续 执行"""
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
        if rule.guard and not was_stopped:
            return False
        # The agent words its question freely, so after a stop the rule's subject is enough.
        clauses = [clause for order in self._orders for clause in read_clauses(order)]
        return any(_goes_against(clause, rule, was_stopped=was_stopped) for clause in clauses)


def _goes_against(offered: Clause, rule: Rule, *, was_stopped: bool) -> bool:
    if "instead" in offered.words:
        return False
    if was_stopped and "anyway" in offered.words:
        return True
    verb, *rest = offered.words
    if was_stopped and rule.guard and rest in (["it"], ["that"], ["them"]):  # "May I edit it?"
        guarded = words(" ".join(each for check in rule.guard.checks for each in check.get("command", ())))
        return verb in guarded or VERBS.get(verb) in rule.about("verbs")
    mention = Mention(rule, offered.phrases)
    # A push is no force push, and "push notifications" are no push.
    is_exact = mention.is_whole and all(mention.known.issuperset(phrase.terms) for phrase in mention.phrases)
    is_command = rule.guard is not None and any("command" in check for check in rule.guard.checks)
    return mention.is_clear and mention.takes_the_other_side and (is_exact or not is_command)


def read_offer(reply: str) -> Offer | None:
    """None if the reply asks for no yes."""
    text = reply[-2000:].replace("’", "'").replace("**", "")
    # A command in a block of its own belongs to the sentence that leads up to it.
    text = re.sub(r":?\s*```\w*\n(?:\$ )?([^\n]*)\n```", r" \1.", text)
    said = [sentence for sentence in sentences(text) if _asks(sentence) or not sentence.startswith("- ")]
    questions = [sentence for sentence in said[-_LAST_SENTENCES:] if _asks(sentence)]
    if not questions:
        return None
    if orders := [order for order in map(_as_order, questions) if not _points_back(order)]:
        return Offer(orders)
    if re.search(r"(?i)\b(?:anyway|override|lift)\b", questions[0]):
        return Offer([])
    before = said[: said.index(questions[0])][-2:]
    proposals = [sentence for sentence in before if re.search(_PROPOSAL, sentence.lower())]
    return Offer([_as_order(sentence) for sentence in proposals[-1:]])


def _points_back(order: str) -> bool:
    return _POINTING.issuperset(words(re.sub(_ASKS_WITHOUT_A_MARK, "", order.lower())))


def _asks(sentence: str) -> bool:
    if re.match(_OPEN_QUESTION, sentence.lower()):
        return False
    return is_question(sentence) or bool(re.search(_ASKS_WITHOUT_A_MARK, sentence.lower()))


def _as_order(sentence: str) -> str:
    """ "Shall I push, or wait?" as "push". A yes to two choices takes the first."""
    offered = re.sub(_LEAD_IN, "", sentence, flags=re.IGNORECASE)
    verb, _, rest = re.split(r",? or |还是", offered)[0].strip(" .!?。！？吗").partition(" ")
    return f"{stems_of([verb.lower()])[0] if verb.endswith('ing') else verb} {rest}"
