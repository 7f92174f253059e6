"""Imports CLAUDE.md files into the architecture room. Their text becomes a note, never a rule."""

import re
from collections.abc import Iterator
from pathlib import Path

from agent_recall_bootstrap.places import candidate_folders, claude_folder
from agent_recall_core.api import decode_text
from agent_recall_core.plugins import Finding

_NAMES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
_MAX_BYTES = 1_000_000
# What `corrections sync` wrote there is ours already.
_OUR_BLOCK = re.compile(r"<!-- agent-recall:rules -->.*?(?:<!-- /agent-recall:rules -->|\Z)", re.DOTALL)


def find(home: Path, folders: list[Path]) -> Iterator[Finding]:
    yield from _read(Path(claude_folder(str(home)), "CLAUDE.md"), "")
    for folder in candidate_folders(str(home), map(str, folders)):
        for name in _NAMES:
            yield from _read(Path(folder, name), folder)


def _read(path: Path, folder: str) -> Iterator[Finding]:
    finding = Finding(str(path), title=path.name, folder=folder, room="architecture")
    try:
        if not path.is_file():
            return
        if path.resolve().suffix.lower() != ".md":  # A link could lead to a key or an .env file.
            yield finding._replace(problem="it is a link to a file that is not markdown")
        elif path.stat().st_size > _MAX_BYTES:
            yield finding._replace(problem="it is larger than 1 MB")
        elif text := _OUR_BLOCK.sub("", decode_text(path.read_bytes())).strip():
            yield finding._replace(text=text)
    except OSError as error:
        yield finding._replace(problem=f"it cannot be read ({error.strerror})")
    except UnicodeError:
        yield finding._replace(problem="it is not UTF-8 or UTF-16 text")
