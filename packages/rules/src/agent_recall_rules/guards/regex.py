"""The `re:` and `!re:` entries of a guard. RE2 runs in linear time, so no pattern can hang a hook."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

PRESENT = "re:"
ABSENT = "!re:"


def is_pattern(entry: str) -> bool:
    return entry.startswith((PRESENT, ABSENT))


def occurs(entry: str, text: str) -> bool:
    """Whether the entry's pattern matches somewhere, whichever prefix it has."""
    return _may_match(entry, text) and _compile(entry).search(_encode(text)) is not None


def find_all(entry: str, text: str) -> list[bytes]:
    if not _may_match(entry, text):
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


def _may_match(entry: str, text: str) -> bool:
    return _prefilter()(entry.partition(":")[2], text)


@cache
def _prefilter() -> Callable[[str, str], bool]:
    from agent_recall_rules.guards.prefilter import may_match

    return may_match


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
