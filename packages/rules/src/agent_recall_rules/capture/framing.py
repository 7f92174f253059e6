"""Recognises the words with which people present a text that is not theirs."""

from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import is_question
from agent_recall_rules.language.tokens import bare_words

_POINTERS = word_set("this these following below above here heres 这 以下 下面 如下 上面 以上")
# What one asks to have done to a text.
_OPERATIONS = word_set(
    """summarise summarize summary tldr translate proofread paraphrase rephrase reword shorten explain
    critique 总结 翻译 解释 润色"""
)
# What one asks about a text.
_OPINIONS = word_set(
    """advice right correct true accurate agree think thoughts opinion wdyt mean means sense
    对吗 对不对 怎么看 意思"""
)
_SPEECH = word_set("says said wrote reads sent posted pasted pasting copied forwarded 写着 发来 原文 摘")
_SOURCES = word_set(
    """paste excerpt snippet readme contributing doc docs documentation article blog post email ticket
    issue spec changelog guide handbook wiki slack thread transcript message comment comments output log
    logs paragraph text quote advice their 文档 邮件 日志 文章"""
)
# With one of these, what follows the colon is the user speaking, or text that they adopt.
_CLAIMS = word_set(
    """remember follow rules rule conventions preferences always never not dont future forward now 规则 记住
    以后"""
)
_CONTINUATIONS = (
    "also",
    "and ",
    "then ",
    "oh ",
    "oh,",
    "btw",
    "ps",
    "p.s",
    "if so",
    "anyway",
    "另外",
    "还有",
)
_CHINESE = [
    word
    for words in (_POINTERS, _OPERATIONS, _OPINIONS, _SPEECH, _SOURCES, _CLAIMS)
    for word in words
    if not word.isascii()
]
_SHORT_REQUEST = 3


def is_lead_in(text: str) -> bool:
    return text.rstrip(" *_").endswith((":", "："))


def is_continuation(text: str) -> bool:
    """Whether the text opens as a further remark by the same speaker."""
    return text.lstrip().lower().startswith(_CONTINUATIONS)


def is_about_a_text(sentence: str) -> bool:
    """Whether it asks for something to be done to a text, or for a view on one: "Is this advice right?"."""
    request, colon, _ = sentence.replace("：", ": ").partition(": ")
    words = _words(request)
    points = bool(colon) or is_lead_in(request) or len(words) <= _SHORT_REQUEST or bool(words & _POINTERS)
    if not points or (words & _CLAIMS and not is_question(sentence)):
        return False
    asks = is_question(sentence) or bool(colon) or is_lead_in(request)
    return bool(words & _OPERATIONS) or (asks and bool(words & _OPINIONS))


def names_a_source(lead_in: str) -> bool:
    """Whether a line that ends in a colon says where the next lines come from: "Their README says:"."""
    words = _words(lead_in)
    return bool(words & (_SPEECH | _SOURCES)) and "i said" not in lead_in.lower()


def claims_what_follows(lead_in: str) -> bool:
    """Whether a line that ends in a colon opens the user's own rules: "from now on:"."""
    return bool(_words(lead_in) & _CLAIMS)


def points_at_a_text(sentence: str) -> bool:
    """Whether it might present a text, as "found this on Reddit" does."""
    return bool(_words(sentence) & (_POINTERS | _SPEECH | _OPERATIONS))


def _words(text: str) -> set[str]:
    text = text[-200:].lower()
    for own_place in ("this repo", "this project", "this codebase", "这个项目"):
        text = text.replace(own_place, "")
    words = set(bare_words(text.replace("tl;dr", "tldr")))
    return words if text.isascii() else words | {word for word in _CHINESE if word in text}
