"""Groups the tokenizer's words as developers write them: `src/a.py` and `--no-verify` are one token each."""

from collections.abc import Iterator

from agent_recall_core.text.tokens import is_unspaced, word_spans, words

QUOTES = ('"', "`")

_PATH_OPENINGS = ".~/*@$"
_JOINERS = "_./*@=:'+-"
_LONGEST_OPENING = 16


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each quotation, name, run of unspaced script, and other mark."""
    word_ends = dict(word_spans(text.replace("#", " ")))
    start = 0
    while start < len(text):
        if text[start].isspace():
            start += 1
            continue
        if text[start] in QUOTES:
            end = _end_of_quotation(text, start)
        elif is_unspaced(text[start]):
            end = word_ends.get(start, start + 1)
        else:
            end = _end_of_name(text, start, word_ends)
        yield start, end
        start = end


def bare_words(text: str) -> list[str]:
    """The tokenizer's words as our tables spell them: in lower case, and without apostrophes."""
    return [word.replace("'", "") for word in words(text.lower())]


def is_quotation(token: str) -> bool:
    return len(token) > 1 and token.startswith(QUOTES)


def _end_of_quotation(text: str, start: int) -> int:
    """A quotation mark that is not closed, or is closed at once, stands alone."""
    closing = text.find(text[start], start + 1)
    return closing + 1 if closing > start + 1 else start + 1


def _end_of_name(text: str, start: int, word_ends: dict[int, int]) -> int:
    """A name is words and the marks that join them, after the opening of a path or a flag, if any."""
    ahead = text[start : start + _LONGEST_OPENING]
    opening = len(ahead) - len(ahead.lstrip("-" if ahead[0] == "-" else _PATH_OPENINGS))

    def is_word(at: int) -> bool:
        return text.startswith("_", at) or (at in word_ends and not is_unspaced(text[at]))

    end = start + opening
    if not is_word(end) or ahead.startswith("---"):
        return start + 1
    while end < len(text) and (is_word(end) or text[end] in _JOINERS):
        end = word_ends.get(end, end + 1)
    return end
