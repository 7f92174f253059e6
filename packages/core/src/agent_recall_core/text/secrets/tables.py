"""Secrets in a table: a column or a row that is named for one, in markdown, CSV, HTML or aligned text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from agent_recall_core.text.secrets.catalog import Span, name_clues, words
from agent_recall_core.text.secrets.names import LINKED, NEARBY, STATED, is_secret, kind_of

# What a cell is, for each mark between cells.
_CELLS = {
    "|": r"(?:^(?=.*\|\s*+$)[^|]*+\||^\s*+\||^|(?<=\|))((?:\\\||[^|])*+)",
    "\t": r"(?:^|(?<=\t))([^\t]*+)",
    ",": r'(?:^|(?<=,))( ?"[^"]{0,500}+"|[^,]*+)',
    ";": r'(?:^|(?<=;))( ?"[^"]{0,500}+"|[^;]*+)',
    "</t": r"<t[dh][^<>]{0,100}>([^<]{0,500}+)",
    "  ": r"((?:\S++ ?)++)",
}
_DECORATION = " \t\r*`\"'"
_LONGEST_LABEL = 40

Line = tuple[int, str]


def find(text: str) -> Iterator[Span]:
    lines = [(offset, line) for offset, line in _split(text, "\n") if not line.startswith(("+-", "+="))]
    for mark in _CELLS:
        rows = _split(text, "</tr>") if mark == "</t" else lines
        for is_table, group in groupby(rows, key=lambda line: mark in line[1].strip()):
            block = list(group)
            if is_table and (len(block) > 1 or mark == "|"):
                yield from _secrets(text, block, mark)


def _split(text: str, separator: str) -> list[Line]:
    lines, offset = [], 0
    for line in text.split(separator):
        lines.append((offset, line))
        offset += len(line) + len(separator)
    return lines


def _secrets(text: str, lines: list[Line], mark: str) -> Iterator[Span]:
    header: list[str] = []
    for offset, line in lines:
        has_name = bool(name_clues(line.lower()))
        if not header and not has_name and offset != lines[0][0]:
            continue
        spans = _cells(offset, line, mark)
        cells = [text[start:end] for start, end in spans]
        is_under_header = len(cells) == len(header) or mark == "|"
        for index, label in enumerate(header[: len(cells)] if is_under_header else ()):
            # The first column names its rows, so under "Secret" it lists the names of secrets.
            tie = STATED if index else LINKED
            yield from _in_cell(_kind_of_label(label), tie, cells[index], spans[index])
        if has_name and ((mark == "|" and " | " in line) or (len(cells) == len(header) and all(cells))):
            for kind, tie, index in _named_by_row(cells, header):
                yield from _in_cell(kind, tie, cells[index], spans[index])
        is_header = not header or (mark != "|" and not is_under_header)
        if is_header and (mark == "|" or (all(cells) and all(map(_is_label, cells)))):
            header = cells


def _named_by_row(cells: list[str], header: list[str]) -> Iterator[tuple[str, int, int]]:
    """As in `| DB_PASSWORD | … |`."""
    for position, cell in enumerate(cells[:2]):
        kind = _kind_of_label(cell)
        for index in range(position + 1, len(cells)) if kind else ():
            is_value = index < len(header) and header[index].lower() in words("value column")
            yield kind, STATED if is_value else LINKED if index == position + 1 else NEARBY, index


def _in_cell(kind: str, tie: int, cell: str, span: Span) -> Iterator[Span]:
    """A cell of several words may hold a user's name or a remark beside the secret."""
    if " " not in cell and is_secret(kind, tie, cell):
        yield span
    elif kind:
        found = (word for word in re.finditer(r"[^\s`]+", cell) if is_secret(kind, NEARBY, word[0]))
        yield from ((span[0] + word.start(), span[0] + word.end()) for word in found)


def _cells(offset: int, line: str, mark: str) -> list[Span]:
    spans = []
    for cell in re.finditer(_CELLS[mark], line):
        start = offset + cell.end(1) - len(cell[1].lstrip(_DECORATION))
        spans.append((start, start + len(cell[1].strip(_DECORATION))))
    return spans


def _is_label(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and cell.count(" ") <= 3 and not any(mark in cell for mark in "=:{}[]")


@lru_cache(maxsize=256)
def _kind_of_label(cell: str) -> str:
    if not _is_label(cell):
        return ""
    return kind_of(re.split("[(（]", cell)[0].strip()) if name_clues(cell.lower()) else ""
