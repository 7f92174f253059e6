"""Reads JSON5, and so JSON with comments. Each value knows its place, so that an editor can keep the rest."""

import json
import re
from dataclasses import dataclass, field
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


@dataclass
class Node:
    value: Any
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)
    key: str = ""
    lead: int = 0
    """Where it starts with its key."""
    comma: int = 0
    """Where the comma after it stands, if one does."""


def load(text: str) -> Any:
    """Raises ValueError for a text that is not JSON5. One without a value is an empty object."""
    return parse(text).value if has_value(text) else {}


def parse(text: str) -> Node:
    return _Parser(text).document()


def comments(text: str) -> list[str]:
    return [found["comment"] for found in _TOKEN.finditer(text) if found["comment"]]


def has_value(text: str) -> bool:
    return any(found["token"] for found in _TOKEN.finditer(text))


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = (found for found in _TOKEN.finditer(text) if found["token"])
        self._token, self._at = "", 0
        self._advance()

    def document(self) -> Node:
        root = self._value()
        self._expect("")
        return root

    def _value(self) -> Node:
        start, token = self._at, self._token
        if token not in _CLOSING:
            return Node(self._scalar(), start, start + len(token))
        self._advance()
        children = []
        while self._token != _CLOSING[token]:
            children.append(child := self._member(has_key=token == "{"))
            if self._token != _CLOSING[token]:
                child.comma = self._expect(",")
        value = (
            {each.key: each.value for each in children} if token == "{" else [each.value for each in children]
        )
        return Node(value, start, self._expect(_CLOSING[token]) + 1, children)

    def _member(self, has_key: bool) -> Node:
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
