"""Reads an error's line or a fix as words, without the paths, numbers and ids that differ from run to run."""

import os
import re
from functools import cache, lru_cache
from typing import NamedTuple

from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced, pairs, stems_of, word_spans

NAME, RARE, USUAL, CODE, FILE, EMPTY = "name", "rare", "usual", "code", "file", "empty"
"""A word's role: quoted, set apart or spelled as a name; unusual or usual in errors; a code; a file; none."""

_QUOTES = "'\"`‘’“”"
_PUNCTUATION = _QUOTES + "()[]{}<>,;:.!?*"
_AS_IN_IDENTIFIERS = str.maketrans("_'+#", "a   ")  # An underscore is a letter, and "g++" is "g".
_ID = r"(?i)0x\w+|(?<![a-z])(?=[a-f-]*\d)[\da-f][\da-f-]{6,}\b"
_PLACE = r"\.\w+\"?(?::\d|\(\d+,|:\()|^\w+:\d+:"
_QUALIFIER = r"(?:\w+\.)+(?=[A-Z]\w+(?:Error|Exception)\b|[A-Z]\w+:$)"
_CODE = r"[A-Z]\w+(?:Error|Exception)|[A-Z]{1,3}\d{3,5}|ERR_\w+|E[A-Z]{4,}"
_TROUBLE = frozenset(
    stems_of(
        """missing undeclared undefined unresolved unknown unrecognized absent lack denied forbidden
        refuse reject timeout invalid illegal malformed bad none nonetype null without error fatal
        exception fail failure cannot unable not no fix crash break broke broken bug throw threw
        raise die blow exceed violate complain""".split()  # noqa: SIM905
    )
)
_BEFORE_STATUS = ("http", "status", "error", "code", "returned")
_QUOTED_BY_ANY = ("NoneType", "utf")
_EXTENSIONS = frozenset(
    """c cc cfg cjs conf cpp cs csv db env go h hpp ini java js json jsx kt lock log md mjs mk o php pem pl
    pm py rb rs sh so sock sql toml ts tsx txt xml yaml yml""".split()  # noqa: SIM905
)


class Word(NamedTuple):
    stem: str
    role: str
    spelling: str
    starts_clause: bool
    """Whether a sentence or a line ended before it."""


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    for line in text.replace("n’t", "n't").splitlines():
        starts_clause = True
        chunks = (re.sub(_ID, " ", line) if any(map(str.isdigit, line)) else line).split()
        for number, chunk in enumerate(chunks):
            is_place = chunk.endswith(":") and "".join(chunks[number + 1 : number + 2]).rstrip(":").isdigit()
            if _is_a_branch(chunks, number) or (is_place and "." in chunk):
                continue
            before = chunks[number - 1] if number else ""
            is_field = _is_a_field(before, chunk, is_last=number == len(chunks) - 1)
            for spelling, role in _status(before, chunk) or _parts(chunk):
                word = _word(spelling, role, starts_clause)
                is_proper = word.role == RARE and spelling[0].isupper() and before[-1:].isalpha()
                is_name = is_proper or (is_field and word.role in (RARE, USUAL))
                found.append(word._replace(role=NAME) if is_name else word)
                starts_clause = False
            starts_clause = starts_clause or chunk.endswith(tuple(".,!?"))
    return found


def is_trouble(word: Word) -> bool:
    return word.role == CODE or word.spelling.endswith("n't") or _stem(word.spelling) in _TROUBLE


def _is_a_branch(chunks: list[str], number: int) -> bool:
    """Whether a word is a branch in git's output, which differs from run to run as a path does."""
    before, after = chunks[max(number - 2, 0) : number], chunks[number + 1 : number + 2]
    return "->" in (*before[-1:], *after) or before == ["current", "branch"]


def _is_a_field(before: str, chunk: str, *, is_last: bool) -> bool:
    """A word that colons set apart, as in "bash: TOKEN: unbound variable"."""
    return before.endswith(":") and chunk.rstrip(":").isidentifier() and (is_last or chunk.endswith(":"))


def _status(before: str, chunk: str) -> list[tuple[str, str]]:
    """The one kind of number that tells faults apart: a 401 is no 503."""
    number = chunk.strip(_PUNCTUATION)
    is_status = (
        len(number) == 3 and number.isdecimal() and before.lower().rstrip(":").endswith(_BEFORE_STATUS)
    )
    return [(number, NAME)] if is_status else []


def _parts(chunk: str) -> list[tuple[str, str]]:
    """The words between two spaces, each with the role that its surroundings give it, if any."""
    if chunk.isascii() and chunk.isalpha():  # Most are plain words.
        return [(chunk, "")]
    if ".py::" in chunk:  # A test, after its file.
        chunk = chunk.rpartition("::")[2]
    # A pattern is compiled only if a word may need it.
    chunk = re.sub(_QUALIFIER, "", chunk) if "." in chunk.rstrip(".") else chunk
    if (":" in chunk.rstrip(":") or "(" in chunk) and re.search(_PLACE, chunk):
        return []
    bare = chunk.strip(_PUNCTUATION)
    base = bare.replace("\\", "/").rpartition("/")[2]
    is_file = "." in base and base.rpartition(".")[2] in _EXTENSIONS
    is_package = chunk[0] in _QUOTES and chunk[1:2] in ("@", ".") and not is_file
    # `Europe/Paris` and `origin/main` are the same wherever the command is run.
    is_pair = bare.count("/") == 1 and bare[0].isalpha() and "." not in bare
    if is_file or (base != bare and not is_package and not is_pair and not bare.startswith("@")):
        return [(base, FILE)] if base else []
    is_quoted = chunk.lstrip("([")[:1] in _QUOTES and chunk.rstrip(")],;:.")[-1:] in _QUOTES
    is_name = (
        is_quoted
        or is_pair
        or "::" in bare
        or ("." in bare and bool(re.fullmatch(r"\w{2,}(?:\.\w+)+", bare)))
    )
    parts = []
    chunk = chunk.replace("'s", "", not is_quoted)
    for start, end in word_spans(chunk.replace("n't", "n_t").translate(_AS_IN_IDENTIFIERS)):
        part = chunk[start:end]
        if is_unspaced(part[0]):
            parts += [(pair, RARE) for pair in pairs(part)]
        elif not part.removeprefix("v")[:1].isdecimal():
            parts.append((part, NAME if is_name else ""))
    return parts


@lru_cache(maxsize=4096)
def _word(spelling: str, role: str, starts_clause: bool) -> Word:
    stem, known = _stem(spelling), _vocabulary()
    if role == FILE:
        return Word(spelling.lower(), FILE, spelling, starts_clause)
    if known.get(stem) == "" or spelling.lower() in STOP_WORDS or len(spelling) == 1:
        return Word(stem, NAME if role == NAME else EMPTY, spelling, starts_clause)
    if re.fullmatch(_CODE, spelling):
        role = CODE
    elif stem in known:
        role = USUAL if spelling in _QUOTED_BY_ANY else role or USUAL
    elif not role:
        is_plain = spelling.isalpha() and (spelling[1:].islower() or spelling.isupper())
        role = RARE if is_plain else NAME
    return Word(known.get(stem, stem), role, spelling, starts_clause)


@cache
def _stem(spelling: str) -> str:
    return stems_of([spelling.lower()])[0]


@cache
def _vocabulary() -> dict[str, str]:
    """Maps the stem of each usual word to that of its first synonym, or to "" if it says nothing."""
    known = {}
    with open(os.path.join(os.path.dirname(__file__), "error_words.txt"), encoding="utf-8") as file:
        for line in file:
            stems = [] if line.startswith("#") else stems_of(line.replace(",", "").split())
            for stem in stems:
                known[stem] = "" if line.startswith("-") else stems[0] if "," in line else stem
    return known
