"""What a sentence in English or Chinese chooses, what it turns down, and for what purpose."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from agent_recall_core.text.tokens import keywords, word_spans
from agent_recall_rules.comparison.opposites import SPELLINGS, Values, known_names, take_values
from agent_recall_rules.comparison.wording import CHINESE_NEGATION
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import sentences
from agent_recall_rules.requests.clauses import Clause, clauses_of

HOME_MADE = "homemade"
REMOVALS = frozenset(keywords("remove delete uninstall ban cancel"))

_MOST_SENTENCES = 12
# Each way to say something, and the plain form that the reader of clauses knows. Chinese comes first.
_FROM_CHINESE = (
    (
        r"(?:因为|由于|原因是)[^,;，；]*|^\W*(?:决定|决策)\s*[:：]|别忘[了记]|不要忘[了记]|^为什么(?!不).*",
        " ",
    ),
    (r"从(.+?)(?:迁移到|切换到|换成|换到|改成|改为|改用)([^，；,;]+)", r"使用\2，不用\1"),
    (r"[把将](.+?)(?:替换成|替换为|换成)([^，；,;]+)", r"使用\2，不用\1"),
    (r"已废弃|已弃用|不再使用$", " is banned "),
    (r"自研|自建|自己(?:写|实现|做)|从零", f" {HOME_MADE} "),
    (r"而是|但是", " but "),
    (r"或者|或|、", " or "),
    (rf"{CHINESE_NEGATION}|代替|取代|替代|禁用|放弃|弃用|停用|关闭", " not "),
    (r"用于|作为|来做|来|做|处理", " for "),
    (r"改用|换成|切换到", " use instead "),
    (r"使用|采用|选用|选择|改成|改为|迁移到|(?<![作费应有没调信通启])用(?![户例于途])", " use "),
    (r"删除|删掉|移除|去掉|卸载|取消", " remove "),
    (r"决定|打算|应该", " will "),
    (r"我们|咱们|可以|必须|一律|统一|以后|现在|直接|还是|这个|项目|所有", " "),
    (
        r"启用|开启|允许|设置|[的了吧在把将是为都要我请]",
        " ",
    ),
)
_PLAIN_ENGLISH = (
    (
        r"\b(?:because|since|so that|due to)\b[^,;]*|\d{4}-\d\d-\d\d|\bthe rest\b(?! api| endpoint)"
        r"|^\W*decision\s*:|\bat rest\b|\breacts? to\b|\b(?:tab|space)\b(?!.*indent)|(?:\bissue |\bpr |#)\d+"
        r"|^(?:why (?:did|do|is|are|was|were)|(?:when|who) (?:did|was))\b.*",
        " ",
    ),
    (r"\b(phase|step|stage|sprint|milestone) (\d+)", r"\1\2"),  # A name, and not a value.
    # Without its comma, an opening condition would take in the choice that follows it.
    (r"^((?:after|before|when|once|until|while|if) [^,;]+?) (?=(?:we|let's)\b)", r"\1, "),
    (r"\b(?:switch|mov|migrat|chang)\w* (.*?)from (.+?) to ([^,;]+)", r"\1 use \3, not \2"),
    (r"\b(?:replac|swap)\w* (?:out )?(.+?) (?:with|by|for) ([^,;]+)", r"use \2, not \1"),
    (r"\b(chose|choose|prefer\w*|pick\w*|use) ([^,;]+?) over ", r"use \2, not "),
    (r"\b(?:(?:go|going|went|stick) with|(?:decided|settled|runs?) on)\b", "use"),
    (r"\b(?:switch\w*|moved?|migrated?) to\b", "use instead"),
    (
        r"\b(?:against|drop(?:ped)?|ditch\w*|reject\w*|disabled?|turn(?:ed)? off|get rid of|away from"
        r"|off of)\b",
        "not",
    ),
    (r"\b(?:out of scope|not allowed)\b", "banned"),
    (r"\b(?:custom|from scratch|our own|in-house|home-?grown)\b", HOME_MADE),
)
_CHOOSING = word_set("use uses used using chose choose chosen pick picked adopt adopted prefer")
_INTENT = (
    r"\b(?:let's|will|\w+'ll|should|want|decided?|add|build|write|rewrite|store|host|deploy|install|run|"
    r"expose|switch|move|migrate|set up|create|implement|make|put)\b|部署|安装|新增|创建|[加写存]"
)
# The kinds of marker, and the other words, that are no part of what a sentence is about.
_GRAMMAR = word_set("not ban without instead_of joined told permit fine lasting now we you when")
_FILLER = _CHOOSING | word_set(
    """lets ill well decide decided decision agree agreed only going go want need must instead ever directly
    new primary project everything everywhere every keep set enable enabled today anything back"""
)
# Ways to say that something has a value, which tell nothing of the something.
_ASSIGNING = r"\b(?:make|change|move|split|store[ds]?|(?:re)?write|written)\b|保留|[到成]"
_ADDING = r"\b(?:add|support|offer|also|too|as well)s?\b|支持|提供|新增|增加|加上|也"
_NUMBER = r"(?<![A-Za-z\d.])\d+(?:\.\d+)*"


class Choice(NamedTuple):
    sentence: str
    wanted: frozenset[str]
    refused: tuple[frozenset[str], ...]
    """One set of terms for each thing that it turns down."""
    purpose: frozenset[str]
    names: frozenset[str]
    """The products among what is wanted."""
    numbers: frozenset[str]
    is_definite: bool
    """False if it may only mention its subject."""
    is_change: bool
    """Whether it says that it replaces something."""
    is_removal: bool
    """Whether it names its subject in order to be rid of it."""
    values: Values
    subject: frozenset[str]
    """What has those values."""

    @property
    def terms(self) -> frozenset[str]:
        return self.wanted | self.purpose


@lru_cache(maxsize=4096)  # A dream holds many decisions against the same others.
def read_choices(text: str) -> tuple[Choice, ...]:
    """One for each of a text's first sentences."""
    found = (sentence.strip(" -*#\t").rstrip(".!?。！？") for sentence in sentences(text[:4000]))
    return tuple(_read(sentence[:400]) for sentence in [*filter(None, found)][:_MOST_SENTENCES])


def _read(sentence: str) -> Choice:
    text = _respelt(sentence.replace("’", "'"))
    for pattern, plain in _PLAIN_ENGLISH if text.isascii() else _FROM_CHINESE + _PLAIN_ENGLISH:
        text = re.sub(pattern, plain, text)
    clauses = clauses_of(text)
    wanted, refused, purpose = _sides(clauses)
    said = [word for clause in clauses for word in clause.words]
    is_choosing = not _CHOOSING.isdisjoint(said)
    values, rest = take_values(text)
    if "optional" in said:  # It is a value here, where in a prompt it waives a step.
        refused = ()
    return Choice(
        sentence=sentence,
        wanted=wanted,
        refused=refused,
        purpose=purpose,
        names=wanted & (_proper_names(sentence) | known_names() | _terms([HOME_MADE])),
        numbers=frozenset(re.findall(_NUMBER, text)),
        is_definite=is_choosing or bool(re.search(_INTENT, text)) or len(wanted | purpose) <= 3,
        is_change="instead" in said,
        is_removal=not refused and not is_choosing and _opens_with_removal(said),
        values=frozenset() if re.search(_ADDING, text) else values,
        subject=_terms(re.sub(_ASSIGNING, " ", rest).split()) - REMOVALS,
    )


def _sides(clauses: list[Clause]) -> tuple[frozenset[str], tuple[frozenset[str], ...], frozenset[str]]:
    """What is wanted, each thing that is refused, and the purpose."""
    wanted, purpose = frozenset[str](), frozenset[str]()
    refused = []
    for clause in clauses:
        for stance, words in _stretches(clause):
            thing, aim = _thing_and_purpose(words)
            purpose |= aim
            # In "sessions never expire" the words before the negation only say what it is about.
            is_chosen = _CHOOSING.intersection(words) or thing & known_names()
            if stance == "against":
                refused.append(thing)
            elif stance == "for" and (is_chosen or "against" not in clause.stances):
                wanted |= thing
            else:
                purpose |= thing
    return wanted, tuple(filter(None, refused)), purpose


def _stretches(clause: Clause) -> Iterator[tuple[str, list[str]]]:
    """The words of one stance that stand together. Each item of a list that is refused stands alone."""
    for stance, group in groupby(zip(clause.stances, clause.markers, strict=True), key=itemgetter(0)):
        text = " ".join(word for _, (word, kinds) in group if kinds.isdisjoint(_GRAMMAR))
        for item in text.split(" or ") if stance == "against" else [text]:
            yield stance, item.split()


def _thing_and_purpose(words: list[str]) -> tuple[frozenset[str], frozenset[str]]:
    """As in "[billing] uses [Postgres] for [invoices]"."""
    start = next((at + 1 for at, word in enumerate(words) if word in _CHOOSING), 0)
    end = next((at for at in range(start, len(words)) if _starts_purpose(words[at : at + 2])), len(words))
    if thing := _terms(words[start:end]):
        return thing, _terms(words[:start] + words[end:])
    return (frozenset(), _terms(words)) if words[:1] == ["for"] else (_terms(words), frozenset())


def _starts_purpose(pair: list[str]) -> bool:
    return pair[0] == "for" or (pair[0] == "as" and pair[-1] in ("the", "our", "a", "an"))


def _opens_with_removal(words: list[str]) -> bool:
    first = next(filter(None, (_terms([word]) for word in words)), frozenset[str]())
    return not REMOVALS.isdisjoint(first)


def _terms(words: list[str]) -> frozenset[str]:
    text = " ".join(word for word in words if word.replace("'", "") not in _FILLER)
    return frozenset(keywords(re.sub(_NUMBER, " ", text.replace("main database", "database"))))


def _respelt(text: str) -> str:
    """In lower case, and with the usual name of each product."""
    for start, end in reversed(word_spans(text)):
        word = "golang" if start and text[start:end] == "Go" else SPELLINGS.get(text[start:end].lower())
        text = text[:start] + word + text[end:] if word else text
    return text.lower()


def _proper_names(sentence: str) -> frozenset[str]:
    """Capitalised words after the first, and Latin words amid Chinese."""
    pattern = r"(?<=\s)[A-Z]\w+" if sentence.isascii() else r"[A-Za-z][A-Za-z0-9]+"
    return _terms(_respelt(" ".join(re.findall(pattern, sentence))).split())
