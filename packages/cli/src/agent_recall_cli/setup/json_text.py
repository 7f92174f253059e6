"""Reads JSON5, and so JSON with comments, and rewrites only those stretches of it whose values change."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

_TOKEN = re.compile(
    r"""(?P<comment> //[^\n]* | /\*.*?\*/ )
      | (?P<token> "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | /\*.* | [\w$.+-]+ | \S )""",
    re.VERBOSE | re.DOTALL,
)
_STRING = r"""(?s)(["'])(?:(?!\1)[^\\]|\\.)*+\1"""
_ESCAPE = re.compile(r'\\x[0-9a-fA-F]{2}|\\.|"', re.DOTALL)
_AS_JSON = {'"': '\\"', "\\\n": "", "\\v": "\\u000b", "\\0": "\\u0000"}
_CLOSING = {"{": "}", "[": "]"}

Edit = tuple[int, int, str]


@dataclass
class _Node:
    value: Any
    start: int
    end: int
    children: list["_Node"] = field(default_factory=list)
    key: str = ""
    lead: int = 0
    """Where it starts with its key."""
    comma: int = 0
    """Where the comma after it stands, if one does."""


def load(text: str) -> Any:
    """Raises ValueError for a text that is not JSON5. One without a value is an empty object."""
    return _Parser(text).document().value if _has_value(text) else {}


def comments(text: str) -> list[str]:
    return [found["comment"] for found in _TOKEN.finditer(text) if found["comment"]]


def rewrite(text: str, wanted: Any) -> str:
    """A text with this value, and with the comments and the layout of the old one."""
    if not _has_value(text):
        text = (text.rstrip() + "\n{}\n").lstrip()
    indent = re.search(r"""^([ \t]+)["'\w]""", text, re.MULTILINE)
    editor = _Editor(text, indent[1] if indent else "  ")
    pieces, done = [], 0
    for start, end, new in sorted(editor.edits(_Parser(text).document(), wanted), key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _has_value(text: str) -> bool:
    return any(found["token"] for found in _TOKEN.finditer(text))


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = (found for found in _TOKEN.finditer(text) if found["token"])
        self._token, self._at = "", 0
        self._advance()

    def document(self) -> _Node:
        root = self._value()
        self._expect("")
        return root

    def _value(self) -> _Node:
        start, token = self._at, self._token
        if token not in _CLOSING:
            return _Node(self._scalar(), start, start + len(token))
        self._advance()
        children = []
        while self._token != _CLOSING[token]:
            children.append(child := self._member(has_key=token == "{"))
            if self._token != _CLOSING[token]:
                child.comma = self._expect(",")
        value = (
            {each.key: each.value for each in children} if token == "{" else [each.value for each in children]
        )
        return _Node(value, start, self._expect(_CLOSING[token]) + 1, children)

    def _member(self, has_key: bool) -> _Node:
        lead, key = self._at, ""
        if has_key:
            key = self._advance() if self._token.replace("$", "_").isidentifier() else str(self._scalar())
            self._expect(":")
        node = self._value()
        node.lead, node.key = lead, key
        return node

    def _scalar(self) -> Any:
        token = self._token
        try:
            if re.fullmatch(_STRING, token):
                value = json.loads(f'"{_ESCAPE.sub(_json_escape, token[1:-1])}"', strict=False)
            elif token in ("true", "false", "null"):
                value = json.loads(token)
            else:
                value = int(token, 0) if re.fullmatch(r"[+-]?(\d+|0[xX]\w+)", token) else float(token)
        except ValueError:
            raise self._error("a value") from None
        self._advance()
        return value

    def _expect(self, token: str) -> int:
        if self._token != token:
            raise self._error(repr(token) if token else "the end")
        at = self._at
        self._advance()
        return at

    def _advance(self) -> str:
        passed, found = self._token, next(self._tokens, None)
        self._token, self._at = (found["token"], found.start("token")) if found else ("", len(self._text))
        return passed

    def _error(self, expected: str) -> ValueError:
        line = self._text.count("\n", 0, self._at) + 1
        return ValueError(f"expected {expected} in line {line}")


def _json_escape(found: re.Match[str]) -> str:
    escape = found[0]
    if len(escape) == 4:
        return f"\\u00{escape[2:]}"
    return _AS_JSON[escape] if escape in _AS_JSON else escape if escape[1] in '"\\/bfnrtu' else escape[1]


@dataclass
class _Editor:
    text: str
    indent: str

    def edits(self, node: _Node, wanted: Any) -> Iterator[Edit]:
        if node.value == wanted:
            return
        if isinstance(wanted, dict) and isinstance(node.value, dict):
            kept = [(child, wanted[child.key]) for child in node.children if child.key in wanted]
            added = [
                (f"{json.dumps(key)}: ", value) for key, value in wanted.items() if key not in node.value
            ]
        elif isinstance(wanted, list) and isinstance(node.value, list):
            kept = [
                (node.children[old], wanted[new]) for new, old in enumerate(survivors(node.value, wanted))
            ]
            added = [("", value) for value in wanted[len(kept) :]]
        else:
            yield node.start, node.end, self._dump(wanted, self._margin(node.start))
            return
        for child, value in kept:
            yield from self.edits(child, value)
        yield from self._membership(node, [child for child, _ in kept], added)

    def _membership(self, node: _Node, kept: list[_Node], added: list[tuple[str, Any]]) -> Iterator[Edit]:
        ends_in_comma = bool(node.children and node.children[-1].comma)
        staying = {child.lead for child in kept}
        for child in node.children:
            if child.lead not in staying:
                # A line break may end a comment, so it goes only if another follows.
                ends_line = self.text[max(child.end, child.comma + 1)] == "\n"
                yield self._space_before(child.lead) if ends_line else child.lead, child.end, ""
                if child.comma:
                    yield child.comma, child.comma + 1, ""
        if kept and added and not kept[-1].comma:
            yield kept[-1].end, kept[-1].end, ","
        elif kept and not added and kept[-1].comma and not ends_in_comma:
            yield kept[-1].comma, kept[-1].comma + 1, ""
        if added:
            outer, closing = self._margin(node.start), node.end - 1
            is_spread = bool(node.children) and "\n" in self.text[node.start : node.children[0].lead]
            inner = self._margin(node.children[0].lead) if is_spread else outer + self.indent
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
