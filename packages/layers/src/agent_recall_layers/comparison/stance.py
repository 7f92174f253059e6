"""Reads what a sentence in English or Chinese chooses, what it turns down, and for what purpose."""

import re
from functools import lru_cache
from typing import NamedTuple

from agent_recall_core.text.tokens import keywords
from agent_recall_layers.comparison.rivals import SPELLINGS, Values, known_names, take_values

HOME_MADE = "homemade"

_MOST_SENTENCES = 12
_SENTENCE_END = r"[.!?](?:\s+|$)|[。！？\n]"
_NOT_THE_POINT = (
    r"(?:\b(?:because|since|so that|due to)\b|因为|由于|原因是)[^,;，；]*"
    r"|\d{4}-\d\d-\d\d|\bthe rest\b(?! api| endpoint)|^\W*(?:decision|决定|决策)\s*[:：]|^\W*no,"
    r"|\b(?:don'?t|do not|never) forget\b|别忘[了记]|不要忘[了记]"
    r"|\bat rest\b|\breacts? to\b|\b(?:tab|space)\b(?!.*indent)|(?:\bissue |\bpr |#)\d+"
    r"|^(?:why (?:did|do|is|are|was|were)|(?:when|who) (?:did|was))\b.*|^为什么(?!不).*"
)
# Each way to say "this in place of that", and the plain form that the rest reads.
_REWRITES = (
    (r"\b(phase|step|stage|sprint|milestone) (\d+)", r"\1\2"),  # A name, and not a value.
    (r"\b(?:switch|mov|migrat|chang)\w* (.*?)from (.+?) to ([^,;]+)", r"\1 use \3, not \2"),
    (r"\b(?:replac|swap)\w* (?:out )?(.+?) (?:with|by|for) ([^,;]+)", r"use \2, not \1"),
    (r"\b(chose|choose|prefer\w*|pick\w*|use) ([^,;]+?) over ", r"use \2, not "),
    (r"从(.+?)(?:迁移到|切换到|换成|换到|改成|改为|改用)([^，；,;]+)", r"使用\2，不用\1"),
    (r"[把将](.+?)(?:替换成|替换为|换成)([^，；,;]+)", r"使用\2，不用\1"),
    (
        r"([^,;，；]+?)(?: (?:is|are) (?:banned|forbidden|deprecated|not allowed|out of scope)"
        r"|已废弃|已弃用|不再使用$)",
        r"not \1",
    ),
    (
        r"\b(?:custom|from scratch|our own|in-house|home-?grown)\b|自研|自建|自己(?:写|实现|做)|从零",
        f" {HOME_MADE} ",
    ),
)
_DENIAL = (
    r"\b(?:no longer|no|not|never|nor|nothing|cannot|dont|doesnt|didnt|isnt|arent|wasnt|shouldnt|mustnt"
    r"|cant|wont|havent|aint|\w+n't|without|instead of|rather than|avoid\w*)\b"
    r"|而不是|而非|不要|不再|不能|不许|不准|不得|不允许|不可以?|不应该?|不需要|不必|禁止|严禁|避免|切勿"
    r"|不(?![同过错少管断仅但])|(?<![特分区识级类个告性])别(?![的人名])"
)
_NEGATION = (
    rf"{_DENIAL}|\b(?:stop|against|drop(?:ped)?|ditch\w*|reject\w*|disabled?|turn(?:ed)? off|"
    r"get rid of|away from|off of)\b|代替|取代|替代|禁用|放弃|弃用|停用|关闭"
)
_CHOOSING = (
    r"\b(?:us(?:e|es|ed|ing)|cho(?:se|ose|sen)|pick(?:ed)?|adopt(?:ed)?|prefer|(?:go|going|went|stick) with|"
    r"(?:decided|settled|runs?) on|(?:switch|move|migrate)(?:e?d)? to)\b"
    r"|使用|采用|选用|选择|改用|换成|改成|改为|迁移到|切换到|(?<![作费应有没调信通启])用(?![户例于途])"
)
_INTENT = (
    r"\b(?:let's|will|\w+'ll|should|want|decided?|add|build|write|rewrite|store|host|deploy|install|run|"
    r"expose|switch|move|migrate|set up|create|implement|make|put)\b"
    r"|决定|打算|应该|部署|安装|新增|创建|[加写存]"
)
_CHANGING = r"\b(?:instead|switch\w* to)\b|改用|换成|切换到"
_PURPOSE = r"\b(?:for|as(?= (?:the|our|an?) ))\b|用于|作为|来做|来|做|处理"
_FILLER = (
    r"\b(?:let's|lets|\w+'ll|decided?|decision|agreed?|always|only|now|going|go|want|need|must|instead|ever|"
    r"anymore|directly|new|main(?= database)|primary|project|team|everything|everywhere|every|keep|set|"
    r"enabled?|allow(?:ed)?|turn on|ok|okay|fine|actually|today|anything|back|build(?= homemade))\b"
    r"|我们|咱们|决定|打算|应该|可以|必须|一律|统一|以后|现在|直接|还是|这个|项目|所有|启用|开启|允许|设置|[的了吧在把将是为都要我请]"
)
_REMOVING = r"\b(?:remove|delete|uninstall|ban|cancel)\b|删除|删掉|移除|去掉|卸载|取消"
REMOVALS = frozenset(keywords(_REMOVING.replace(r"\b", " ")))
# Ways to say that something has a value, which tell nothing of the something.
_ASSIGNING = r"\b(?:make|change|move|split|store[ds]?|(?:re)?write|written)\b|保留|[到成]"
_ADDING = r"\b(?:add|support|offer|also|too|as well)s?\b|支持|提供|新增|增加|加上|也"
_NUMBER = r"(?<![A-Za-z\d.])\d+(?:\.\d+)*"


class Stance(NamedTuple):
    sentence: str
    wanted: frozenset[str]
    refused: tuple[frozenset[str], ...]
    """One set of terms for each thing that it turns down."""
    purpose: frozenset[str]
    names: frozenset[str]
    """The products among what is wanted."""
    numbers: frozenset[str]
    is_choice: bool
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
def stances(text: str) -> tuple[Stance, ...]:
    """One for each of a text's first sentences."""
    parts = (part.strip(" -*#\t") for part in re.split(_SENTENCE_END, text[:4000]))
    sentences = [part for part in parts if part]
    return tuple(_read(sentence[:400]) for sentence in sentences[:_MOST_SENTENCES])


def _read(sentence: str) -> Stance:
    text = re.sub(_NOT_THE_POINT, " ", _respelt(sentence.replace("’", "'")))
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    wanted: set[str] = set()
    purpose: set[str] = set()
    refused: list[frozenset[str]] = []
    for clause in re.split(r"[,;:，；：()（）]|\bbut\b|而是|但是", text):
        affirmed, *denied = re.split(_NEGATION, clause)
        chosen, aim = _parts(affirmed)
        # In "sessions never expire" the words before the negation only say what it is about.
        is_subject = denied and not re.search(_CHOOSING, affirmed) and not chosen & known_names()
        (purpose if is_subject else wanted).update(chosen)
        purpose |= aim
        for part in denied:
            for item in re.split(r"\bn?or\b|或者|或|、", part):
                thing, aim = _parts(item)
                refused.append(thing)
                purpose |= aim
    is_choice = bool(re.search(f"{_CHOOSING}|{_INTENT}", text)) or len(wanted | purpose) <= 3
    names = wanted & (_proper_names(sentence) | known_names() | _terms(HOME_MADE))
    values, rest = take_values(text)
    return Stance(
        sentence=sentence,
        wanted=frozenset(wanted),
        refused=tuple(filter(None, refused)),
        purpose=frozenset(purpose),
        names=frozenset(names),
        numbers=frozenset(re.findall(_NUMBER, text)),
        is_choice=is_choice,
        is_change=bool(re.search(_CHANGING, text)),
        is_removal=not refused and _opens_with_removal(text),
        values=frozenset() if re.search(_ADDING, text) else values,
        subject=_terms(re.sub(f"{_CHOOSING}|{_ASSIGNING}|{_REMOVING}", " ", rest)),
    )


def _opens_with_removal(text: str) -> bool:
    opening, *removed = re.split(_REMOVING, text, maxsplit=1)
    return bool(removed) and not _terms(opening) and not re.search(_CHOOSING, text)


def _parts(clause: str) -> tuple[frozenset[str], frozenset[str]]:
    """The thing and its purpose, as in "[billing] uses [Postgres] for [invoices]"."""
    subject, rest = [" ", *re.split(_CHOOSING, clause, maxsplit=1)][-2:]
    thing, *aims = re.split(_PURPOSE, rest)
    if not _terms(thing):  # "For auth", or a verb that only looked like the start of a purpose.
        return (
            (frozenset(), _terms(clause)) if re.match(r"\s*for\b", clause) else (_terms(clause), frozenset())
        )
    return _terms(thing), _terms(" ".join([subject, *aims]))


def _terms(text: str) -> frozenset[str]:
    return frozenset(keywords(re.sub(f"{_NUMBER}|{_CHOOSING}|{_FILLER}", " ", text)))


def _respelt(text: str) -> str:
    text = re.sub(r"(?<=.)(?<![A-Za-z])Go(?![A-Za-z])", "golang", text)
    return re.sub(r"[a-z0-9]+", lambda word: SPELLINGS.get(word[0], word[0]), text.lower())


def _proper_names(sentence: str) -> frozenset[str]:
    """Capitalised words after the first, and Latin words amid Chinese."""
    pattern = r"(?<=\s)[A-Z]\w+" if sentence.isascii() else r"[A-Za-z][A-Za-z0-9]+"
    return _terms(_respelt(" ".join(re.findall(pattern, sentence))))
