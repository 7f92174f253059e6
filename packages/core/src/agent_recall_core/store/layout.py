"""Where things lie under the root, and what a path says about the record there."""

import os

GLOBAL = ""
"""The project of a record that belongs to none."""
UNFILED = "unfiled"
"""The project that takes what is saved where no project can be found."""

CANDIDATE_DAYS = 30
"""How long a record with the status `candidate` waits to be confirmed."""

MERGE_FIELDS = ("merge_conflict", "merge_replaced")
"""The front matter fields in which a merge of two copies of the store notes what it could not decide."""

AWARENESS = "awareness.md"
CONFIG = "config.json"
EVENTS = "events"
EXCHANGES = "exchanges"
INDEX = ".index"
INSIGHTS = "insights"
LOCAL = ".local"
PROJECTS = "projects"
SESSIONS = f"{LOCAL}/sessions"

_KIND_OF_FOLDER = {
    "corrections": "correction",
    "digest": "digest",
    EXCHANGES: "exchange",
    "insights": "insight",
    "journal": "journal",
}
_KIND_IN_PALACE = {"identity.md": "identity", "pipeline": "pipeline", "skills": "skill"}
_KIND_OF_ROOM = {"decisions": "decision", "knowledge": "bug_fix"}


def find_root(given: "str | os.PathLike[str] | None" = None) -> str:
    chosen = given or os.environ.get("AGENT_RECALL_ROOT") or "~/.agent-recall"
    return os.path.abspath(os.path.expanduser(chosen))


def project_folder(slug: str) -> str:
    return f"{PROJECTS}/{slug}"


def is_exchange(path: str) -> bool:
    """Whether a record was kept from a session as it went, and not saved on purpose."""
    return kind_of(path) == "exchange"


def first_path(path: str, stated: str = "") -> str:
    """Where a record lay before it was moved. The ids of a file that states none follow from this."""
    return stated or path.replace("/journal/archive/", "/journal/", 1)


def identity(project: str) -> str:
    return f"{PROJECTS}/{project}/palace/identity.md"


def room(project: str, name: str) -> str:
    return f"{PROJECTS}/{project}/palace/rooms/{name}" if project else f"palace/rooms/{name}"


def is_record(path: str) -> bool:
    is_markdown = path[-9:].lower().endswith((".md", ".markdown"))
    return is_markdown and path != AWARENESS and not path.endswith("/palace/log.md")


def project_of(path: str) -> str:
    parts = path.split("/")
    return parts[1] if parts[0] == PROJECTS and len(parts) > 2 else GLOBAL


def room_of(path: str) -> str:
    parts = _within_project(path)
    return parts[2] if parts[:2] == ["palace", "rooms"] and len(parts) > 3 else ""


def kind_of(path: str) -> str:
    parts = _within_project(path)
    if parts[0] == "palace" and len(parts) > 1 and parts[1] in _KIND_IN_PALACE:
        return _KIND_IN_PALACE[parts[1]]
    return _KIND_OF_FOLDER.get(parts[0]) or _KIND_OF_ROOM.get(room_of(path), "note")


def _within_project(path: str) -> list[str]:
    return path.split("/")[2 if project_of(path) else 0 :]
