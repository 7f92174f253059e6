"""What a heading, a lead-in or a mark does to the items under it: it may forbid them, or limit them."""

import re
from collections.abc import Sequence

from agent_recall_bootstrap.importers.outline import Label, Passage
from agent_recall_rules.capture.grammar import DETERMINERS, TASK_VERBS
from agent_recall_rules.capture.orders import is_work_verb
from agent_recall_rules.language.phrases import word_set

CROSS = re.compile("[❌✗✘✖✕❎🚫⛔👎]|:x:")
_TICK = re.compile("[✅✓✔☑👍]")
_MARKS = re.compile(r"^(?::x:|[^\w`\"'(\[.@/~*$<“-])+")
_NEGATION = re.compile(
    r"(?i)\b(?:never|not?|don['’]?t['’]?s?|avoid|forbidden|prohibited|banned|disallowed|anti-?patterns?"
    r"|bad|wrong|incorrect|mistakes)\b|不要|不得|禁止|严禁|避免"
)
# Words of a label that only point at its items, as in "things that you must never do".
_POINTING = re.compile(
    r"(?i)\b(?:what|things?|that|to|do|you|we|agents?|ai|claude|must|should|ever|please|any|of|the|these"
    r"|this|following|are|is|list|rules?|actions?|patterns?|practices?|operations?|commands?|common|allowed"
    r"|strictly|absolutely|explicitly|important|critical|hard|examples?)\b|\(.*\)|事项|[\W\d_]"
)
_BOTH_SIDES = re.compile(r"(?i)\b(?:do['’]?s?|always|good)\W+(?:and|or|vs)?\W*(?:don|do not|never|bad)")
_FOLLOWING = re.compile(r"(?i)\s+(?:any of\s+)?(?:the following|these)(?:\s+\w+)?$")
_ASKING = re.compile(r"(?i)(?:always )?ask(?: \w+)?? (?:first|before)(?: doing)?")
_CONDITION = re.compile(r"(?i)(?:when(?:ever)?|before|after|if|while|during|for|in|inside|on|only|unless)\b")
_ALWAYS_TRUE = re.compile(r"(?i)^(?:when working|in|for) .*\b(?:repo|repository|project|codebase|agents?)$")
_FOLDER = re.compile(r"(?<![\w/:.-])((?:[\w.@-]+/)+)(?![\w/.-])|`((?:[\w.@-]+/)+[\w@-]+)`")
_TITLED = re.compile(r"([^:：`]{1,40})[:：]\s*(.+)")
_OWN_STANCE = re.compile(
    r"(?i)^(?:never|no|do not|don['’]t|avoid|always|prefer)\b|\b(?:must|should|never|don['’]t|do not)\b"
    r"|^(?:不要|不得|禁止|严禁|避免)"
)
_ADVERB = re.compile(r"^(?:please|just|only|also|(?!apply|reply)\w+ly) ")
_FINITE = word_set("is are has have")
_MORE_VERBS = word_set("apply be define handle maintain organize place prefix store treat validate wrap")
_NOT_VERBS = word_set(
    "after and at before but by for from if in of on once or to unless until when whenever where while with"
)


def is_against(text: str) -> bool:
    return bool(CROSS.search(text) or _NEGATION.search(text)) and not _BOTH_SIDES.search(text)


def is_bare(label: str) -> bool:
    """Whether it takes a stance, and leaves it to its items to say on what."""
    return not _POINTING.sub("", _NEGATION.sub("", re.sub(r"(?i)\balways\b", "", label)))


def unmarked(text: str) -> str:
    return _MARKS.sub("", text)


def starts_with_verb(text: str) -> bool:
    """Whether it opens as an imperative does. In "Tests are slow" and "Build: make" the word is a noun."""
    verb, *rest = _ADVERB.sub("", text.lower()).split() or [""]
    if not rest or not _FINITE.isdisjoint(rest[:3]):
        return verb in TASK_VERBS and not rest
    if verb in TASK_VERBS or verb in _MORE_VERBS:
        return True
    # Any plain word that takes an object, as in "Swap the two".
    is_plain = verb.isalpha() and not verb.endswith(("s", "ed", "ing")) and verb not in _NOT_VERBS
    return is_plain and rest[0] in DETERMINERS


def with_stance(sentence: str, passage: Passage) -> str | None:
    """The first sentence of a passage, with the stance that it stands under. None if that is in doubt."""
    text = unmarked(sentence)
    marks = sentence.removesuffix(text)
    titled = _TITLED.fullmatch(text)
    if titled and stance_of(Label(f"{titled[1]}:")) and (is_bare(titled[1]) or _ASKING.fullmatch(titled[1])):
        return _prefixed(stance_of(Label(f"{titled[1]}:")), titled[2])
    if CROSS.search(marks) or CROSS.search(text[-2:]):
        return _prefixed("Avoid", CROSS.sub("", text).strip())
    if _TICK.search(marks):
        return text
    is_in_doubt = False
    for label in reversed(passage.labels):
        if stance := stance_of(label):
            is_listed = passage.kind != "paragraph" or starts_with_verb(text)
            return _prefixed(stance, text) if is_listed else text
        if is_against(label.text) and label.text.endswith((":", "：")):
            is_in_doubt = not _OWN_STANCE.search(text)
        if _TICK.search(label.text) or (label.text and is_bare(label.text) and not label.is_heading):
            break
    return None if is_in_doubt else text


def with_conditions(rule: str, labels: Sequence[Label]) -> str:
    """The rule after each label that says when or where it holds."""
    for label in reversed(labels):
        text = unmarked(label.text).rstrip(":： ")
        folder = _FOLDER.search(text)
        if folder and not is_against(text):
            rule = f"In `{(folder[1] or folder[2]).rstrip('/')}/`: {rule}"
        elif _CONDITION.match(text) and not _ALWAYS_TRUE.search(text):
            condition = re.split(r"(?i),? (?:you must |please )?(?:never|do not|don['’]t|always)\b", text)[0]
            rule = f"{condition}: {rule}"
    return rule


def stance_of(label: Label) -> str:
    """The words that a label puts before each item, such as "Never" or "Do not edit"; or ""."""
    text = unmarked(label.text).rstrip(":：.!… ")
    if _ASKING.match(text):
        return "Ask before"
    if not is_against(label.text):
        return ""
    if _CONDITION.match(text):  # "When you release, never:"
        text = text.rpartition(",")[2].strip()
    if is_bare(text) or (CROSS.search(label.text) and not _NEGATION.search(text)):
        if text > "\u2e80":
            return "禁止"
        if "never" in text.lower():
            return "Never"
        return "Do not" if re.search(r"(?i)\b(?:not|don['’]?t)$", text) else "Avoid"
    opening = _FOLLOWING.sub("", text)
    if ban := re.fullmatch(r"(?i)(?:\w+ )*?(?:never|do not|don['’]t) (\w+(?: or \w+)?)", opening):
        return f"Never {ban[1].lower()}" if starts_with_verb(ban[1]) else ""
    is_category = re.search(r"(?i)^(?:forbidden|prohibited|banned|disallowed) |to avoid$|patterns$|ts$", text)
    return "Avoid" if is_category and not _OWN_STANCE.match(text) else ""


def _prefixed(stance: str, item: str) -> str | None:
    if _OWN_STANCE.search(item):
        return item
    first = item.split()[0].lower() if item else ""
    is_gerund = first.endswith("ing") and is_work_verb(first)
    is_noun = not (starts_with_verb(item) or is_gerund)
    words = item[0].lower() + item[1:] if item[1:2].islower() else item
    if stance == "禁止":
        return f"禁止{item}"
    if stance == "Ask before":
        return f"Ask before {'you ' * starts_with_verb(item)}{words}"
    if stance not in ("Never", "Do not", "Avoid"):  # The label has the verb, and the item its object.
        return f"{stance} {item}" if is_noun else None
    if stance == "Avoid" and starts_with_verb(item):
        return f"Do not {words}"
    if is_gerund or (stance == "Do not" and not first.isalpha()):
        return f"Avoid {words}"
    return f"{stance} {words}"
