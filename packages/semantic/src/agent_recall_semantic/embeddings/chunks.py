"""What is embedded for a passage. Small models read about 128 tokens, so a long passage is several pieces."""

import re

from agent_recall_core.api import Passage

# In UTF-8, a token is about four bytes in English and in Chinese alike.
_MOST_BYTES = 480
_WORD = re.compile(r"[^\W\d_]{2}")
_AFTER_SENTENCE = re.compile(r"(?<=[\n。！？；])|(?<=[.!?;] )")
_WORD_OR_CHARACTER = re.compile(r"[!-~]{1,80}\s?|.", re.DOTALL)


def topic(passage: Passage) -> str:
    """The title as a first line, unless the text repeats it or it is only a time or a number."""
    title = passage.title
    return f"{title}\n" if not passage.text.startswith(title.rstrip("…")) and _WORD.search(title) else ""


def pieces(passage: Passage) -> list[str]:
    heading = topic(passage)[:80]
    if size(passage.text) <= _MOST_BYTES:
        return [heading + passage.text]
    found = [""]
    for sentence in _AFTER_SENTENCE.split(passage.text):
        for part in [sentence] if size(sentence) <= _MOST_BYTES else _WORD_OR_CHARACTER.findall(sentence):
            if size(found[-1] + part) > _MOST_BYTES:
                found.append("")
            found[-1] += part
    return [heading + piece.strip() for piece in found if piece.strip()] or [heading]


def size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
