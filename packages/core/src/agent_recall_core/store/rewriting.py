"""Writes a record over its old file, and keeps every byte that need not change.

The exceptions are a secret, which is redacted, and front matter that is one `{...}` mapping or loses a YAML
anchor, which is written out again with the same values.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping

from agent_recall_core.records import Record
from agent_recall_core.store import files, frontmatter

_BOM = "\ufeff"


def rewritten(old: bytes, record: Record) -> bytes:
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(old[:2], "utf-8")
    raw, text = old.decode(encoding), files.decode(old)
    mark = _BOM if raw.startswith(_BOM) else ""
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", raw.removeprefix(_BOM))
    newline = next((ending for ending in ("\r\n", "\r") if ending in raw), "\n")
    rest = frontmatter.read(text)[1]
    old_header, body = text.removesuffix(rest), record.body.replace("\r\n", "\n")
    header = _header(old_header, record.meta)
    gap = "\n" if header and not (old_header and rest.strip("\n")) else ""
    if body == rest.strip("\n") and old_header:
        ending = "".join(lines[len(old_header.rstrip("\n").split("\n")) :])
    elif body == rest.strip("\n"):
        ending = gap.replace("\n", newline) + "".join(lines)
    else:
        gap = gap or rest[: len(rest) - len(rest.lstrip("\n"))]
        ending = _with_endings(f"{gap}{body}\n", lines, newline)
    return (mark + _with_endings(header, lines, newline) + ending).encode(encoding, errors="replace")


def _with_endings(text: str, old_lines: list[str], newline: str) -> str:
    """Each line ends as it did in the old file, and a new one with `newline`."""
    if newline == "\n":
        return text
    endings: defaultdict[str, deque[str]] = defaultdict(deque)
    for line in old_lines:
        content = line.rstrip("\r\n")
        endings[content].append(line.removeprefix(content) or newline)
    lines = text.split("\n")[:-1]
    return "".join(line + (endings[line].popleft() if endings[line] else newline) for line in lines)


def _header(old: str, meta: Mapping[str, object]) -> str:
    if old:
        return frontmatter.update(old.removesuffix("\n") + "\n", meta)
    return frontmatter.render(meta) if meta else ""
