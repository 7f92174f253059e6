"""Where clients keep their files, and ways to walk a folder."""

import os
from collections.abc import Container

VENDORED = frozenset({"node_modules", "vendor", "venv", "site-packages", "target", "build", "dist"})


def claude_folder(home: str) -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(home, ".claude")


def codex_folder(home: str) -> str:
    return os.environ.get("CODEX_HOME") or os.path.join(home, ".codex")


def subfolders(folder: str, *, skip: Container[str]) -> list[str]:
    """Without links, hidden ones and those with a name to skip."""
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if not name.startswith(".") and name not in skip]


def files_below(folder: str, *suffixes: str) -> list[str]:
    found = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in found if path.lower().endswith(suffixes))
