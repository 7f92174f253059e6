"""The store's format version, and the files that make a folder a store."""

import json
import os

from agent_recall_core.errors import StoreError
from agent_recall_core.store import files, layout

FORMAT = 1
_MARKER = "store.json"
_OWN_TO_A_MACHINE = (f"{layout.INDEX}/", f"{layout.LOCAL}/", layout.CONFIG, layout.AWARENESS)
_GIT_FILES = {
    ".gitignore": (*(f"/{name}" for name in _OWN_TO_A_MACHINE), ".*.tmp"),
    # Files that grow by themselves: counts, claims, logs, evidence, back-references and pages.
    ".gitattributes": (
        "*.jsonl merge=union",
        ".claims merge=union",
        "**/corrections/**/*.md merge=union",
        "**/journal/????-W??.md merge=union",
        "**/palace/log.md merge=union",
        "**/palace/*/**/*.md merge=union",
        "/insights/**/*.md merge=union",
    ),
}


def check(root: str) -> None:
    """Refuse a store that this version could damage."""
    path = os.path.join(root, _MARKER)
    try:
        found = int((files.read_json(path) or {"format": FORMAT})["format"])
    except (ValueError, TypeError, KeyError):
        raise StoreError(f'{path} is damaged. Restore it, or write {{"format": {FORMAT}}} into it.') from None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}. Check the folder's permissions.") from None
    if found > FORMAT:
        raise StoreError(
            f"The store at {root} has format {found}, which is newer than this AgentRecall "
            f"(format {FORMAT}). Upgrade AgentRecall to open it."
        )


def initialise(root: str) -> None:
    if os.path.exists(os.path.join(root, _MARKER)):
        check(root)  # A pull may have brought a newer format since this process started.
        return
    if not files.names_in(root):  # A folder that holds other things keeps its permissions.
        files.make_folder(root)
        os.chmod(root, 0o700)
    for name, wanted in _GIT_FILES.items():
        files.add_missing_lines(os.path.join(root, name), wanted)
    files.write(os.path.join(root, _MARKER), json.dumps({"format": FORMAT}).encode() + b"\n")
