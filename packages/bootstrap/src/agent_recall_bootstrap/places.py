"""Where clients keep their files."""

import os

VENDORED = frozenset({"node_modules", "vendor", "venv", "site-packages", "target", "build", "dist"})


def claude_folder(home: str) -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(home, ".claude")


def codex_folder(home: str) -> str:
    return os.environ.get("CODEX_HOME") or os.path.join(home, ".codex")


def files_below(folder: str, *suffixes: str) -> list[str]:
    found = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in found if path.lower().endswith(suffixes))
