"""Values that only stand for a secret or say something about one."""

import re

from agent_recall_core.text.secrets.catalog import words
from agent_recall_core.text.secrets.spelling import is_drawn, is_familiar, is_random, words_in

_CODE_MARKS = "()[]{}<>|,\\"
_REFERENCE = (
    r"\$[{(]|\$[A-Za-z_]+$|\$[A-Z_0-9]+\b(?![^/\\:])|\$env:|%\w+%$|%[(s]|#\{|--?[a-z][a-z-]*(?:=|$)"
    r"|[!*&@:][a-z_]+$|[<{\[(](?:.*[)\]>}]$|[^\d!#^~]*$)"
    r"|[\w.:!?$-]+[(\[<{](?:.*[)\]>}]|[A-Za-z_.$(\[={]*)$"  # A call or a lookup.
)
_DOTTED_OR_CONSTANT = r"[A-Za-z_$.]\w*(?:(?:\??\.|->|::)[A-Za-z_]+)+!?|_?[A-Z]+\d{0,3}(?:_[A-Z]+\d?|_\d)+"
_LOCATION = (
    r"~?\.{0,2}/[\w.-]+/|[~.]{0,2}/[a-z_.-]+$|\.{1,2}/|[A-Z]:\\|[a-z0-9+]+://|arn:"
    r"|[a-z_.-]+/(?:[a-z0-9_.-]{0,20}/)*+[a-z_.-]{0,20}$|[\w.+-]+@[\w.-]+\.[a-z]{2,}$|[a-z.-]+:\d{2,5}$"
    r"|[\w/.-]+\.(?:[a-z]{1,3}|p12|json|yaml|toml|conf|html|java|local)(?::\d+)?$"
)
_PATTERN = r"\\[swdSWDb.]|\[\^|\w-\w\]|\.[*+](?:$|\W)|\(\?|^\*[\w.-]*\*?$|^\W*\w{0,5}\W?\*$|\$\{|\{\{"
_MASK = r"(?i)\.\.\.|…|\*{3}|x{4}|^(.)\1+$"
_MEASURE = (
    r"[v^~<>=]*\d+(?:\.[\dx]+)+[\w.+-]*|v\d+|\d{1,4}(?:[-/:T]\d\d?)+(?:[-/]\d{4})?Z?"  # A version or a date.
    r"|#[0-9a-fA-F]{3,8}|[A-Z]{1,10}-\d{1,5}"  # A colour or a ticket.
    r"|\d[\d,_]*[+%]?-?(?:[smhdkxKMG]|ms|px|[qrf]ps|[KMG]i?B"
    r"|(?:bit|byte|char|digit|sec|min|hour|day|week|month|rem)[a-z]*)?"
)


def stands_for_something(value: str) -> bool:
    """Whether it is a placeholder, a variable, code, a path, a pattern, a measure or a term of art."""
    said = words_in(value)
    is_worded = all(word.isalpha() or len(word) < 3 for word in said)
    if is_worded and not words("placeholder").isdisjoint(said) and not is_random(value):
        return True
    if _is_term(value) or re.search(_MASK, value):
        return True
    if value.isalnum() and value[0].isalpha():  # None of the slower patterns can match.
        return False
    if _is_generated(value):
        return False
    return bool(
        (any(map(is_familiar, said)) and re.fullmatch(_DOTTED_OR_CONSTANT, value))
        or re.match(_REFERENCE, value)
        or re.match(_LOCATION, value)
        or re.search(_PATTERN, value)
        or (len(value) <= 24 and re.fullmatch(_MEASURE, value))
    )


def is_code(value: str) -> bool:
    if is_drawn(value):
        return False
    is_assignment = "=" in value.rstrip("=") and not value[0].isupper()
    return is_assignment or any(mark in value for mark in _CODE_MARKS)


def is_counted(value: str) -> bool:
    """As `Issue#4412` and `Release_2024` are."""
    return value.rstrip("0123456789").rstrip("#_-").lower() in words("counted")


def _is_term(value: str) -> bool:
    """As `argon2id`, `AES-256-GCM` and `base64-encoded` are."""
    first, *rest = re.split(r"[-_/(]", value.lower())
    return (first in words("term") or first + "".join(rest[:1]) in words("term")) and all(
        len(part) <= 6 or part.isalpha() for part in rest
    )


def _is_generated(value: str) -> bool:
    """A password manager's symbols can spell a call or a pattern by chance."""
    has_every_class = all(any(map(test, value)) for test in (str.isupper, str.islower, str.isdigit))
    is_pattern = any(piece in value for piece in ("a-z", "A-Z", "0-9", "\\d", "\\w", "\\s"))
    if len(value) < 12 or not has_every_class or is_pattern:
        return False
    return is_drawn(value) and not re.match(_LOCATION, value)
