"""The `re:` and `!re:` entries of a guard. RE2 runs in linear time, so no pattern can hang a hook."""

from functools import lru_cache
from typing import Any

PRESENT = "re:"
ABSENT = "!re:"
# Syntax in which a letter or a bracket means something else than it seems to.
_UNREAD = ("\\x", "\\p", "\\P", "\\Q", "[:", *(f"\\{digit}" for digit in "01234567"))
_SPECIAL = frozenset("\\[()|.^$*+?{")
# What may make the piece before it optional. A quantifier after `(?i)` applies to that piece too.
_OPTIONAL = ("?", "*", "{", "(?")


def is_pattern(entry: str) -> bool:
    return entry.startswith((PRESENT, ABSENT))


def occurs(entry: str, text: str) -> bool:
    """Whether the entry's pattern matches somewhere, whichever prefix it has."""
    return may_match(entry.partition(":")[2], text) and _compile(entry).search(_encode(text)) is not None


def find_all(entry: str, text: str) -> list[bytes]:
    if not may_match(entry.partition(":")[2], text):
        return []
    return [match.group() for match in _compile(entry).finditer(_encode(text))]


def syntax_error(entry: str) -> str:
    """What is wrong with the entry's pattern; empty if nothing is."""
    import re2

    if not entry.partition(":")[2]:
        return "it is empty"
    try:
        _compile(entry)
    except re2.error as error:
        return str(error.args[0].decode(errors="replace").replace("(?m)", "", 1))
    return ""


@lru_cache(maxsize=1024)
def _compile(entry: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    return re2.compile(_encode("(?m)" + entry.partition(":")[2]), options)


def _encode(text: str) -> bytes:
    # A client can send half of a surrogate pair, which RE2's own encoding refuses.
    return text.encode(errors="replace")


def may_match(pattern: str, text: str) -> bool:
    """False only where a valid pattern needs a literal that the text lacks.

    It is asked first, since loading RE2 and compiling a pattern would cost a third of a hook's time.
    """
    if not pattern.isascii() or any(sign in pattern for sign in _UNREAD):
        return True
    return _group(pattern, 0, _folded(text))[0]


@lru_cache(maxsize=4)
def _folded(text: str) -> str:
    return text.casefold()


def _group(pattern: str, at: int, text: str) -> tuple[bool, int]:
    """Whether one alternative of the group that starts here may match, and the position after the group."""
    any_alternative, is_possible, literal = False, True, ""
    is_outermost = at == 0
    while at < len(pattern) and pattern[at] != ")":
        char, at = pattern[at], at + 1
        is_escaped = char == "\\" and not pattern[at].isalnum()
        if is_escaped:
            char, at = pattern[at], at + 1
        if is_escaped or char not in _SPECIAL:
            if not pattern.startswith(_OPTIONAL, at):
                literal += char
            continue
        is_possible, literal = is_possible and literal.lower() in text, ""
        if is_outermost and not (is_possible or any_alternative) and "|" not in pattern[at - 1 :]:
            return False, at
        if char == "|":
            any_alternative, is_possible = any_alternative or is_possible, True
        elif char == "(":
            inner, at = _group(pattern, _after_flags(pattern, at), text)
            is_possible = is_possible and (inner or pattern.startswith(_OPTIONAL, at))
        else:
            at = _skip(char, pattern, at)
    return any_alternative or (is_possible and literal.lower() in text), at + 1


def _after_flags(pattern: str, at: int) -> int:
    """Past the `?i:` or `?P<name>` that opens a group."""
    if pattern[at] != "?":
        return at
    while pattern[at] not in ":>)":
        at += 1
    return at + (pattern[at] != ")")


def _skip(opener: str, pattern: str, at: int) -> int:
    """Past the rest of an escape, a class or a count."""
    if opener == "\\":
        return at + 1
    if opener == "{":
        while pattern.startswith(tuple("0123456789,}"), at):
            at += 1
    elif opener == "[":
        at += pattern[at] == "^"
        at += pattern[at] == "]"
        while pattern[at] != "]":
            at += 2 if pattern[at] == "\\" else 1
        at += 1
    return at
