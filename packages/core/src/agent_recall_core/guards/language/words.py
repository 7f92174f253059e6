"""Splits a rule into words, keeping paths, flags and code whole."""

import re
from functools import lru_cache

from agent_recall_core.guards.language.chinese import gloss
from agent_recall_core.guards.language.glossary import SPELLINGS

_TOKEN = re.compile(
    r"""`([^`\n]+)`|(?<![!-~])["']([^"'\n]{1,60})["'](?![A-Za-z])|[“「]([^”」\n]{1,60})[”」]"""
    r"|((?:[!-+\--:<-_a-~À-ӿ]|;(?=t))+)|([^\x00-ӿ]+|[,;\n])"
)
# A setting's colon ends no clause, and its "none" negates nothing.
_SETTING = re.compile(
    r"""(?<![!-~])([A-Za-z_-]{1,40}(?:: (?:none|true|false)| = (?:True|False)))(?! of|[\w"'])"""
)
_SUFFIXES = {"ies": "y", "ied": "y", "es": "", "s": "", "ed": "", "d": ""}
_PLAIN_FORMS = {
    spelling: plain.replace("_", " ")
    for plain, _, spellings in (entry.partition("=") for entry in SPELLINGS.split())
    for spelling in spellings.split(",")
}
# Code whose punctuation would otherwise end a clause.
_IDIOMS = {
    "type: ignore": "type-ignore",
    "except: pass": "except pass",
    "look but don't touch": "read-only",
    "look but dont touch": "read-only",
    "look, don't touch": "read-only",
    "子 agent": " subagent ",
    "子agent": " subagent ",
    " !!.": " double bang.",
    "e.g.": "like",
    "|| true": "or-true",
    "go tests": "go test",
    " / ": " or ",
    " !! ": " double bang ",
}
_WITH_A_BANG = ("println", "dbg", "panic", "todo", "unimplemented", "try", "as", "permit")
# "npm/yarn" is a list, where "src/app" is a path.
_LISTED = {"commit", "push", "edit", "merge", "deploy", "npm", "yarn", "pip", "read", "main", "sed", "cat"}
_LISTED |= {"todo", "pkill", "drop", "black", "grep", "curl", "rebase", "amend", "create", "print"}
_LISTED |= {"install", "apply", "delete", "start", "stop", "add", "update", "move", "rename", "get"}


class Word:
    """`forms` holds what the word may be an inflection or a slip of."""

    __slots__ = ("forms", "is_chinese", "is_quoted", "is_stance", "low", "text")

    def __init__(self, text: str, *, is_quoted: bool = False, is_chinese: bool = False) -> None:
        self.text = text
        self.low = text.lower()
        self.is_quoted = is_quoted
        self.is_chinese = is_chinese
        self.is_stance = False  # part of a phrase such as "off limits", which says how and not what
        self.forms = _forms(self.low)

    def is_any(self, words: frozenset[str]) -> bool:
        return not self.forms.isdisjoint(words)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def read_words(text: str) -> list[Word]:
    pieces = text.replace("’", "'").replace("`any`", "any type").split("`")
    pieces[::2] = map(_without_idioms, pieces[::2])
    text = "`".join(pieces)
    words: list[Word] = []
    for token in _TOKEN.finditer(text):
        code, quoted, cited, plain, other = token.groups("")
        if plain in (".", "..") and text.endswith(" ", 0, token.start()):  # no full stop follows a space
            words.append(Word(".", is_quoted=True))
        elif plain:
            words += _plain_words(plain, before=[word.low for word in words[-2:]])
        elif other in (",", ";", "\n"):
            words.append(Word(other.replace("\n", ".")))
        elif other:
            words += [Word(word, is_chinese=True) for word in gloss(other)]
        elif inner := (code or quoted or cited).strip():
            words.append(Word(inner, is_quoted=True))
    return words


def unquoted(words: list[Word]) -> list[Word]:
    """With each quotation taken apart, so that cues are found in it."""
    return [part for word in words for part in (read_words(word.text) if word.is_quoted else [word])]


def _without_idioms(prose: str) -> str:
    for idiom, spelling in _IDIOMS.items():
        prose = prose.replace(idiom, spelling)
    return _SETTING.sub(r"`\1`", prose)


def _plain_words(token: str, before: list[str]) -> list[Word]:
    if token == "=":
        return [Word("is")]
    if token in ("-", "--") and before[-1:] != ["checkout"]:
        return [Word(",")]
    opening = [Word(",")] if token[0] == "(" else []
    token = token.lstrip('("')
    core = token.rstrip('.!?:"')
    if core.endswith(")") and "(" not in core:
        core = core[:-1].rstrip(".!?")
    tail = token[len(core) :].strip('"')
    if tail == "!" and core in _WITH_A_BANG:
        core, tail = token, ""
    closing = [Word("?" if "?" in tail else "." if tail[-1] in ".!" else ",")] if tail else []
    return opening + [Word(part) for part in _spell_out(core).split()] + closing


def _spell_out(token: str) -> str:
    parts = token.split("/")
    if len(parts) > 1 and _is_a_list(parts):
        return " or ".join(parts)
    name, _, noun = token.rpartition("-")
    if name and _PLAIN_FORMS.get(noun.lower()) in ("file", "folder"):  # a compound, as in German
        return f"{name} {_PLAIN_FORMS[noun.lower()]}"
    return _PLAIN_FORMS.get(token.lower(), token.removesuffix("'s"))


def _is_a_list(parts: list[str]) -> bool:
    if all(part.startswith("-") for part in parts):
        return True
    are_keywords = all(part.isupper() and len(part) > 3 for part in parts)
    return all(map(str.isalpha, parts)) and (are_keywords or parts[0].lower() in _LISTED)


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    forms = {word}
    if word.endswith("()"):
        forms |= {word[:-2], word[:-2].lstrip(".")}
    elif 2 < len(word) < 24 and word.replace("-", "").isalpha():
        forms |= {word.removesuffix(old) + new for old, new in _SUFFIXES.items() if word.endswith(old)}
        if word.endswith("ing"):
            forms |= {word[:-3], word[:-3] + "e"}
        forms |= {form[:-1] for form in forms if len(form) > 3 and form[-1] == form[-2]}
        forms = {form for form in forms if len(form) > 2 or form in ("pr", "mr", "do", "go")}
        for form in [form for form in forms if len(form) > 4]:
            inner = range(1, len(form) - 1)
            forms.update(form[:at] + form[at + 1] + form[at] + form[at + 2 :] for at in inner)
            forms.update(form[:at] + form[at] + form[at:] for at in inner)
    return frozenset(forms)
