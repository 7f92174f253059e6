"""Streams the rows of a JSON lines file in bounded memory."""

import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from typing import Any

from agent_recall_bootstrap.lenient import json_object, mappings, text

# A longer line is a tool's output or an image, and parsing it would take several times its size.
_LONGEST_LINE = 8 << 20


def rows(path: str, offset: int, markers: Sequence[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row that holds one of the markers, with its offset. A file that cannot be opened has none."""
    try:
        with _open(path) as file:
            file.seek(offset)
            while line := file.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    while line and not line.endswith(b"\n"):
                        line = file.readline(_LONGEST_LINE)
                    offset = file.tell()
                    continue
                if any(marker in line for marker in markers):
                    yield offset, json_object(line.decode(errors="replace").removeprefix("\ufeff"))
                offset += len(line)
    except (FileNotFoundError, PermissionError, EOFError):  # The last: a compressed file that was cut short.
        return


def first_row(path: str) -> dict[str, Any]:
    return next(rows(path, 0, [b"{"]), (0, {}))[1]


def path_of_uri(uri: str) -> str:
    """Empty for any but a local file's."""
    from urllib.parse import unquote

    if not uri.startswith("file:///"):
        return ""
    path = unquote(uri.removeprefix("file://"))
    return path[1:] if path[2:3] == ":" else path  # On Windows it is written /c:/code.


def blocks(content: object) -> list[dict[str, Any]]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else mappings(content)


def joined_text(content: object) -> str:
    return "\n".join(
        text(block.get("text")) for block in blocks(content) if block.get("type") == "text"
    ).strip()


def _open(path: str) -> BufferedIOBase:
    if not path.endswith(".zst"):
        return open(path, "rb")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.open(path, "rb")
