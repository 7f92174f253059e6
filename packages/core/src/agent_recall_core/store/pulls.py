"""Whether git has changed the store since AgentRecall last looked. Every hook asks, so this is cheap."""

import os
from typing import Any

from agent_recall_core.store import files, git, layout

STATE = f"{layout.LOCAL}/pulls.json"


def stamp(root: str) -> list[int]:
    """Changes with every commit, merge and rebase. Empty for a store that is not in git."""
    folder = git.folder_around(root)
    names = ("HEAD", "logs/HEAD", "ORIG_HEAD", "MERGE_HEAD") if folder else ()
    paths = (os.path.join(folder, name) for name in names)
    return [files.stamp(os.stat(path)) for path in paths if os.path.exists(path)]


def has_news(root: str) -> bool:
    present = stamp(root)
    return bool(present) and present != state(root).get("stamp")


def state(root: str) -> dict[str, Any]:
    try:
        return dict(files.read_json(os.path.join(root, STATE)) or {})
    except (OSError, ValueError, TypeError):
        return {}
