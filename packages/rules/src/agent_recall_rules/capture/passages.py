"""Cuts the user's words into passages: sentences, each with the neighbour that it cannot do without."""

from itertools import chain

from agent_recall_rules.capture.lists import without_bullet
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import sentences
from agent_recall_rules.language.tokens import QUOTES, bare_words

LONGEST = 400
_ASIDE_OPENINGS = (
    " and never ",
    " and always ",
    " (and ",
    " (btw",
    " (also ",
    ", btw ",
    ", also ",
    ", oh and ",
)
_NEW_RULE_OPENINGS = (
    ", from now on",
    ", going forward",
    ", in the future",
    ", in future",
    ", always ",
    "，以后",
    "，今后",
)
_REMARK_OPENINGS = word_set("this that thats it its you looks works")
_SETTINGS = word_set("if when in for is are a an time once")
_POINTS_BACK = (
    *(" do that ", " doing that ", " do this again ", " do it again ", " stop it ", " stop that "),
    *(" never again ", " happen again ", " not allowed ", " last time you ", " cut it out "),
    *("再这样", "别这样", "так не делай", "不要这样", "这么干", "这么做", "下不为例"),
)
_BARE_ENDINGS = frozenset(
    ["ever", "never", "always", "dont", "please dont", "stop", "every time", "no exceptions"]
)
_RULE_OPENINGS = word_set("no never always dont and also")


def passages(text: str) -> list[str]:
    """Verbatim slices of `text`, in order, none longer than `LONGEST`."""
    spans: list[tuple[int, int]] = []
    end = 0
    for sentence in sentences(text):
        for piece in chain.from_iterable(map(_pieces, _clauses(without_bullet(sentence)))):
            start = text.index(piece, end)
            before = text[spans[-1][0] : start] if spans else ""
            end = start + len(piece)
            if before and len(before) + len(piece) <= LONGEST and _belong_together(before, piece):
                start = spans.pop()[0]
            spans.append((start, end))
    return [text[start:end] for start, end in spans]


def _clauses(sentence: str) -> list[str]:
    """Part an aside from the request that it hangs on, as in "fix it, and never touch vendor/"."""
    for opening in _ASIDE_OPENINGS:
        request, _, aside = sentence.partition(opening)
        if request.count(" ") >= 1 and len(aside.split()) >= 2 and not _leans_on(request, aside):
            return [request.rstrip(" ,"), opening.lstrip(" ,") + aside]
    for opening in _NEW_RULE_OPENINGS:
        remark, _, rule = sentence.partition(opening)
        if rule and _is_remark(remark):
            return [remark, opening.lstrip(" ,，") + rule]
    return [sentence]


def _is_remark(clause: str) -> bool:
    """Whether it is a statement of its own, and does not say where or when what follows holds."""
    words = bare_words(clause)
    if not clause.isascii():
        return clause.endswith(("了", "的", "错", "对", "好"))
    return len(words) > 1 and words[0] in _REMARK_OPENINGS and _SETTINGS.isdisjoint(words)


def _leans_on(request: str, aside: str) -> bool:
    """Whether the aside is inside a quote, shares the request's subject, or has a pronoun for part of it."""
    is_quoted = any(request.count(quote) % 2 for quote in QUOTES)
    has_subject = not {"should", "must", "will"}.isdisjoint(request.split())
    return is_quoted or has_subject or not {"it", "them"}.isdisjoint(bare_words(aside))


def _pieces(sentence: str) -> list[str]:
    """Dictated text runs on without stops, so it is cut at a comma or, failing that, a space."""
    pieces = []
    while len(sentence) > LONGEST:
        cuts = (sentence.rfind(mark, LONGEST // 3, LONGEST) + 1 for mark in ("; ", ", ", "，", " "))
        cut = next(filter(None, cuts), LONGEST)
        pieces.append(sentence[:cut].strip())
        sentence = sentence[cut:].lstrip()
    return [*filter(None, pieces), sentence]


def _belong_together(first: str, second: str) -> bool:
    if len(second) > 70 or "\n" in first or first.rstrip()[-1] not in ".!?,。！？":
        return False
    before, after = bare_words(first), bare_words(second)
    if not before or not after:
        return False
    phrase = " ".join(after)
    if phrase in _BARE_ENDINGS or any(words in f" {phrase} " for words in _POINTS_BACK):
        return True
    if after[0] in _RULE_OPENINGS or len(after) > 6:
        return False
    # One half rules something out, and the other says what takes its place.
    rules_out = before[0] in ("no", "not", "nope") and len(before) <= 3
    return rules_out or after[-1] == "instead" or (after[0] == "not" and len(after) <= 3)
