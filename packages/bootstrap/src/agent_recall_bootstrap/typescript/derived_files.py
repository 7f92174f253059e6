"""The TypeScript version's summaries, indexes and backups. They only repeat other files, and are not read."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from agent_recall_core.plugins import decode_text, write_atomically

_DERIVED = re.compile(
    r"(?:MANIFEST|MEMORY-PROTOCOL)\.md|recent-sessions\.jsonl|feedback-log\.json"
    r"|exports/local-archive/.*|working-memory/.*\.jsonl"
    r"|projects/auto/journal/[^/]*--card--.*"
    r"|projects/[^/]+/(?:"
    r"(?:SYNC|handoff|MEMORY-PROTOCOL)\.md|personal/blind-spots\.json|corrections/_[^/]*|palace/rooms/_index\.md"
    r"|journal/(?:archive/)?(?:_?index\.(?:md|jsonl)|[^/]*\.merged\.md|raw/.*)"
    r")"
)
# A shorter piece of a forgotten text could stand in any summary. A longer one may have been cut there.
_SHORTEST_BYTES, _LONGEST = 12, 60
_MARKUP = re.compile(r"^[-*>\s]*(?:\*\*[^*]+\*\*:?\s*)?")


def phrases(lines: list[str]) -> set[str]:
    """The pieces by which a copy of these lines is known."""
    prose = (_MARKUP.sub("", line, count=1) for line in lines if not line.startswith("#"))
    split = (re.split(r"(?<=\w{3})[.。!！](?:\s|$)", line.strip()) for line in prose)
    pieces = (sentence[:_LONGEST] for sentences in split for sentence in sentences)
    return {piece for piece in pieces if len(piece.encode()) >= _SHORTEST_BYTES}


def is_derived(path: str) -> bool:
    return _DERIVED.fullmatch(path) is not None


def clean(location: str, phrases: Collection[str]) -> None:
    """Remove from a derived file the lines, or in JSON the strings, that hold one of the phrases."""
    with suppress(FileNotFoundError, ValueError, RecursionError):
        with open(location, "rb") as file:
            document = decode_text(file.read())
        if (cleaned := _without(location, document, phrases)) != document:
            write_atomically(location, cleaned.encode())


def _without(path: str, document: str, phrases: Collection[str]) -> str:
    def is_clean(value: Any) -> bool:
        return not (isinstance(value, str) and any(phrase in value for phrase in phrases))

    def cleaned(value: Any) -> Any:
        if isinstance(value, list):
            return [cleaned(item) for item in value if is_clean(item)]
        if isinstance(value, dict):
            return {name: cleaned(item) for name, item in value.items()}
        return value if is_clean(value) else ""

    if not path.endswith(".json"):
        return "\n".join(line for line in document.split("\n") if is_clean(line.replace('\\"', '"')))
    value = json.loads(document)
    return document if cleaned(value) == value else json.dumps(cleaned(value), indent=2)
