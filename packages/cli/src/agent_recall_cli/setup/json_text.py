"""Reads JSON with comments, and rewrites only those stretches of it whose values change.

The `json5` library checks a text and gives its value. It keeps no positions, so those are found here.
"""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

_TOKEN = re.compile(
    r"""(?P<comment> //[^\n]* | /\*.*?\*/ )
      | (?P<token> "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' | [^\s{}\[\],:/"']+ | \S )""",
    re.VERBOSE | re.DOTALL,
)

Edit = tuple[int, int, str]
"""The start and the end of a stretch, and what replaces it."""


@dataclass
class _Span:
    """Where a value stands in the text."""

    start: int
    end: int
    key_start: int
    """The same as `start` for a value without a key."""
    key: str = ""
    """As it is written, with its quotes."""
    comma: int = 0
    """Where the comma after it stands, if one does."""
    children: list["_Span"] = field(default_factory=list)


def load(text: str) -> Any:
    """Raises ValueError for a text that is not JSON5. One without a value is an empty object."""
    try:
        return json.loads(text)  # Hundreds of times as fast, and enough for most files.
    except ValueError:
        return deepcopy(_load_json5(text)) if _has_value(text) else {}


@lru_cache(maxsize=32)  # The library is slow, and `setup` reads each file several times.
def _load_json5(text: str) -> Any:
    import json5

    try:
        return json5.loads(text)
    except ValueError as error:
        raise ValueError(re.sub(r"^<string>:(\d+)", r"line \1:", str(error))) from None


def comments(text: str) -> list[str]:
    return [found["comment"] for found in _TOKEN.finditer(text) if found["comment"]]


def rewrite(text: str, wanted: Any) -> str:
    """A text with this value, and with the comments and the layout of the old one."""
    if not _has_value(text):
        text = (text.rstrip() + "\n{}\n").lstrip()
    indent = re.search(r"""^([ \t]+)["'\w]""", text, re.MULTILINE)
    editor = _Editor(text, indent[1] if indent else "  ")
    edits = editor.edits(_locate(text), load(text), wanted)
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _has_value(text: str) -> bool:
    return any(found["token"] for found in _TOKEN.finditer(text))


def _locate(text: str) -> _Span:
    """The span of a valid text's value."""
    document = _Span(0, len(text), 0)
    open_spans = [document]
    key = None
    for found in _TOKEN.finditer(text):
        token, siblings = found["token"], open_spans[-1].children
        if token == ":":
            key = siblings.pop()
        elif token == ",":
            siblings[-1].comma = found.start()
        elif token in ("}", "]"):
            open_spans.pop().end = found.end()
        elif token:
            span = _Span(found.start(), found.end(), key_start=found.start())
            if key:
                span.key_start, span.key = key.start, text[key.start : key.end]
                key = None
            siblings.append(span)
            if token in ("{", "["):
                open_spans.append(span)
    return document.children[0]


def _name(member: _Span) -> str:
    (name,) = load(f"{{{member.key}: 0}}")
    return str(name)


@dataclass
class _Editor:
    text: str
    indent: str

    def edits(self, node: _Span, old: Any, new: Any) -> Iterator[Edit]:
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            kept = [child for child in node.children if _name(child) in new]
            # Of two members with one name, the last counts.
            for name, child in {_name(child): child for child in kept}.items():
                yield from self.edits(child, old[name], new[name])
            added = [(f"{json.dumps(name)}: ", value) for name, value in new.items() if name not in old]
        elif isinstance(old, list) and isinstance(new, list):
            places = survivors(old, new)
            kept = [node.children[place] for place in places]
            for place, value in zip(places, new, strict=False):
                yield from self.edits(node.children[place], old[place], value)
            added = [("", value) for value in new[len(kept) :]]
        else:
            yield node.start, node.end, self._dump(new, self._margin(node.start))
            return
        yield from self._add_and_remove(node, kept, added)

    def _add_and_remove(self, node: _Span, kept: list[_Span], added: list[tuple[str, Any]]) -> Iterator[Edit]:
        ends_in_comma = bool(node.children and node.children[-1].comma)
        staying = {child.key_start for child in kept}
        for child in node.children:
            if child.key_start not in staying:
                # A line break may end a comment, so it goes only if another follows.
                ends_line = self.text[max(child.end, child.comma + 1)] == "\n"
                yield self._space_before(child.key_start) if ends_line else child.key_start, child.end, ""
                if child.comma:
                    yield child.comma, child.comma + 1, ""
        if kept and added and not kept[-1].comma:
            yield kept[-1].end, kept[-1].end, ","
        elif kept and not added and kept[-1].comma and not ends_in_comma:
            yield kept[-1].comma, kept[-1].comma + 1, ""
        if added:
            outer, closing = self._margin(node.start), node.end - 1
            is_spread = bool(node.children) and "\n" in self.text[node.start : node.children[0].key_start]
            inner = self._margin(node.children[0].key_start) if is_spread else outer + self.indent
            lines = ",".join(f"\n{inner}{label}{self._dump(value, inner)}" for label, value in added)
            yield self._space_before(closing), closing, f"{lines}{',' * ends_in_comma}\n{outer}"

    def _space_before(self, position: int) -> int:
        """Where the white space before a position starts."""
        while self.text[position - 1].isspace():
            position -= 1
        return position

    def _margin(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip())]

    def _dump(self, value: Any, margin: str) -> str:
        return json.dumps(value, indent=self.indent, ensure_ascii=False).replace("\n", "\n" + margin)


def survivors(old: list[Any], new: list[Any]) -> list[int]:
    """The places in the old list of the items that start the new one, changed or not."""
    if len(new) == len(old):
        return list(range(len(old)))
    places: list[int] = []
    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        places += range(old_start, old_end)[: new_end - new_start]
    return places
