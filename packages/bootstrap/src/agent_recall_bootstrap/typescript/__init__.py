"""All that we know of the TypeScript AgentRecall. In this folder, "they" and "their" mean that version.

Its stores are opened where they lie. Every command runs the test below, so this module imports nothing slow.
"""

import os

_AT_ROOT = ("awareness-state.json", "insights-index.json", "awareness-archive.json", "digest-global")
_IN_PROJECT = ("palace/palace-index.json", "journal/index.jsonl", "digest/index.json", "alignment-log.json")


def is_typescript_store(root: str) -> bool:
    """Whether the TypeScript version has written to this store."""
    projects = (f"{root}/projects/{name}" for name in names_in(f"{root}/projects"))
    return _holds_any(root, _AT_ROOT) or any(
        _holds_any(project, _IN_PROJECT)
        or any(name[:4].isdigit() and name.endswith(".json") for name in names_in(f"{project}/corrections"))
        for project in projects
    )


def names_in(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def _holds_any(folder: str, paths: tuple[str, ...]) -> bool:
    return any(os.access(f"{folder}/{path}", os.F_OK) for path in paths)
