"""Rewrites only those stretches of a JSON5 text whose values change."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from agent_recall_core.json5 import Node, has_value, parse

Edit = tuple[int, int, str]


def rewrite(text: str, wanted: Any) -> str:
    """A text with this value, and with the comments and the layout of the old one."""
    if not has_value(text):
        text = (text.rstrip() + "\n{}\n").lstrip()
    indent = re.search(r"""^([ \t]+)["'\w]""", text, re.MULTILINE)
    editor = _Editor(text, indent[1] if indent else "  ")
    pieces, done = [], 0
    for start, end, new in sorted(editor.edits(parse(text), wanted), key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


@dataclass
class _Editor:
    text: str
    indent: str

    def edits(self, node: Node, wanted: Any) -> Iterator[Edit]:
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

    def _membership(self, node: Node, kept: list[Node], added: list[tuple[str, Any]]) -> Iterator[Edit]:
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
