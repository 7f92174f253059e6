"""The value that a sentence gives to a name: "the password for staging is …", "密码改成了…"."""

import re
from collections.abc import Iterator

from agent_recall_core.text.secrets.catalog import REDACTED, words
from agent_recall_core.text.secrets.mention import Candidate, Mention, Value
from agent_recall_core.text.secrets.names import LINKED, LITERAL, NEARBY, STATED

_MOST_WORDS = 16
_OPENING = r"""[!-'+-~“‘「『]"""
_SENTENCE_END = r"[.!?]\s|[\n。！？；]"
_NAMED_AFTER = (
    r"""([!#-&(-_a-~]{6,200})[`"']?(?: (?:as|is|was|for) (?:the|my|our|your|its|a) (?:[\w-]{1,20} ){0,3}"""
    r"| ?(?:就?是|作为)[^，。\n]{0,12})\Z"
)


def values(name: Mention) -> list[Candidate]:
    if not _is_a_word(name) or _is_about_something_else(name):
        return []
    return [*_following(name), *_preceding(name)]


def _is_a_word(name: Mention) -> bool:
    """As against a part of a path or of code, or an attribute's value."""
    following = name.after.lstrip("`\"'*")
    if name.before.endswith('="'):
        return False
    if not name.name.isascii() or not following[:1].isascii():
        return True
    return following[:1] in ("", " ", "\t", "\n", ":") or following[:2].strip() in (*".,;!?)", "s")


def _is_about_something_else(name: Mention) -> bool:
    """In "the password field" and "密码长度" the name only describes the next word."""
    following = name.after.lstrip(" 的")
    if following[:1].isascii():
        return following.partition(" ")[0].lower().rstrip(".,:") in words("about")
    return following.startswith(tuple(words("foreign about")))


def _following(name: Mention) -> list[Candidate]:
    found, previous, is_subject = [], "", True
    for position, (gap, value) in enumerate(_rest_of_sentence(name)):
        previous, word = gap or previous, value.text.lower()
        if position == 0 and previous.isascii():
            # Another noun after the name would be what the sentence is about.
            is_subject = not word.isalpha() or _is_grammar(word)
        is_assignment = "=" in word.rstrip("=") or name.text.startswith('="', value.end - 1)
        if _is_link(previous) and is_subject and (previous != "as" or _is_changed(name)):
            is_sure = previous != "-" and (previous != "to" or _is_changed(name))
            found.append(value.tied(_tie_of_linked(name, value, is_sure=is_sure)))
        elif not is_assignment and previous not in words("preposition"):
            found.append(value.tied(NEARBY if previous else _tie_of_adjacent(name, value)))
        if not (_is_link(previous) and word in words("adverb")):
            previous = word or name.text[value.start : value.start + 1]
    return found


def _rest_of_sentence(name: Mention) -> Iterator[tuple[str, Value]]:
    """Each word after the name, with the text in another script that stands before it."""
    text = name.text
    sentence_end = re.search(_SENTENCE_END, name.after)
    limit = name.end + (sentence_end.start() if sentence_end else len(name.after))
    position = name.end + len(name.after) - len(name.after.lstrip("`\"'*”"))
    for _ in range(_MOST_WORDS):
        opening = re.compile(_OPENING).search(text, position, limit)
        if not opening or text.startswith(REDACTED, opening.start()):
            return
        value = Value(text, opening.start())
        if value.text == name.name:  # That mention reads on from there.
            return
        yield text[position : opening.start()].strip(" \t()*"), value
        position = max(value.next, opening.end())


def _preceding(name: Mention) -> list[Candidate]:
    """As in "use … as the API key"."""
    if not any(link in name.before[-60:] for link in (" as ", " is ", " was ", " for ", "是", "作为")):
        return []
    before = name.before[-120:] if " " in name.before[-120:-60] else name.before
    found = re.search(rf"(?<![!#-&(-_a-~]){_NAMED_AFTER}", before)
    offset = name.start - len(before)
    tie = LINKED if name.kind == "password" else NEARBY
    return [(offset + found.start(1), offset + found.end(1), tie)] if found else []


def _tie_of_adjacent(name: Mention, value: Value) -> int:
    if value.is_quoted and name.after[0] not in "\"'`":
        return STATED if name.kind == "password" or name.name.isupper() else LINKED
    if name.name in ("secret", "secrets") or name.after.startswith(" ("):
        return NEARBY  # A remark is as likely to follow, or a name, as in `kubectl get secret db2`.
    follows_user = name.kind == "password" and name.before.endswith(", ") and name.after.startswith(" ")
    return STATED if (follows_user or not name.name.isascii()) and _ends_clause(value) else LINKED


def _tie_of_linked(name: Mention, value: Value, *, is_sure: bool) -> int:
    """Only of a password is a plain word likely to be the value: "the secret is patience" gives none."""
    if name.kind != "password" or (name.name.endswith("s") and not name.name.lower().endswith("pass")):
        return LINKED
    if value.is_quoted:
        return STATED if name.text[value.start - 1] == "`" else LITERAL
    return STATED if is_sure and _ends_clause(value) else LINKED


def _is_changed(name: Mention) -> bool:
    """After "set the password", "to" leads to a value. After "send the password" it leads to a person."""
    around = f"{name.before[-40:]} {name.after[:60]}".lower().split()
    return not words("changing").isdisjoint(around)


def _ends_clause(value: Value) -> bool:
    rest = value.rest.strip()
    return not rest[:1].isalnum() or rest.startswith(("and ", "but ", "for ", "now", "了"))


def _is_link(word: str) -> bool:
    is_foreign_link = word == "：" or word.rstrip("了：: ").endswith(tuple(words("foreign link")))
    return is_foreign_link or word in words("link")


def _is_grammar(word: str) -> bool:
    groups = ("link", "preposition", "adverb", "auxiliary")
    return word.endswith("ed") or any(word in words(group) for group in groups)
