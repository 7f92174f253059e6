"""A secret's name where it stands in a text, and the value that may follow it."""

import re

Candidate = tuple[int, int, int]
"""Where a value starts and ends, and how firmly it is tied to the name."""

_REACH = 240
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "「": "」", "『": "』"}
# A bare value ends before the next parameter, a closing tag or an escaped line break.
_BARE = r"(?:(?![&,]\w{1,30}=|;[\w ]{1,30}=|</|\\[n\"])[!#-&(-_a-~\xc0-\xff]){1,4000}+"
_LONGEST = 4000


class Mention:
    def __init__(self, text: str, start: int, end: int, kind: str) -> None:
        self.text, self.start, self.end, self.kind = text, start, end, kind
        self.name = text[start:end]
        self.before = text[max(start - _REACH, 0) : start]
        self.after = text[end : end + _REACH]


class Value:
    """What stands at a position: the inside of a pair of quotes, or a run of characters. It may be empty."""

    def __init__(self, text: str, position: int) -> None:
        escape = "\\" if text.startswith(('\\"', "\\'"), position) else ""
        opening = position + len(escape)
        closing = _closing_quote(text, opening, escape)
        self.is_quoted = closing >= 0
        if self.is_quoted:
            self.start, self.end = opening + 1, closing
            self.next = closing + len(escape) + 1
        else:
            self.start = opening + 1 if text[opening : opening + 1] in _QUOTES else position
            run = re.compile(_BARE).match(text, self.start)
            self.end = self.next = self.start + len(_trimmed(run[0]) if run else "")
        self.text = text[self.start : self.end]
        self.rest = text[self.next : self.next + 40].partition("\n")[0]
        """What follows on its line."""

    def tied(self, tie: int) -> Candidate:
        return self.start, self.end, tie


def _closing_quote(text: str, opening: int, escape: str) -> int:
    quote = _QUOTES.get(text[opening : opening + 1])
    if not quote:
        return -1
    closing = text.find(escape + quote, opening + 1, opening + _LONGEST)
    while closing > opening + 1 and not escape:
        is_doubled = text.startswith("''", closing)  # How YAML and SQL escape a quote.
        if not is_doubled and text[closing - 1] != "\\":
            break
        closing = text.find(quote, closing + 1 + is_doubled, opening + _LONGEST)
    return -1 if closing < 0 or text.find("\n", opening, closing) >= 0 else closing


def _trimmed(run: str) -> str:
    """Without the punctuation of the sentence or the code around it."""
    run = run.rstrip(".,;:?|\\").removesuffix("**")
    for opening, closing in ("{}", "[]", "()"):
        if run.count(closing) > run.count(opening):
            run = run.rstrip(closing + ".,;")
    return run
