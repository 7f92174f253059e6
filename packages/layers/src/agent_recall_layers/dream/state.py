"""How dreaming is going on this machine. Every briefing reads this, so it stays light."""

import json
import os

from agent_recall_core import clock
from agent_recall_core.errors import StoreError
from agent_recall_core.store import files, layout
from agent_recall_core.store.lock import FileLock

REMEDY = "(`agent-recall dream`)"
STARTED, FINISHED, FAILED = "started", "finished", "failed"
_PATH = f"{layout.LOCAL}/dream.json"
# A laptop that sleeps through one night is no cause for a warning.
_NIGHTS_OF_GRACE = 2


def read(root: str) -> dict[str, str]:
    """The last dream's `day` and `outcome`, and the days on which one `finished` and was `scheduled`."""
    try:
        return {name: str(value) for name, value in files.read_json(os.path.join(root, _PATH)).items()}
    except (OSError, ValueError, AttributeError):
        return {}


def update(root: str, **changes: str) -> None:
    """Change some fields of the state. Hold the storage's lock."""
    if (new := {**(old := read(root)), **changes}) != old:
        files.write(os.path.join(root, _PATH), json.dumps(new, sort_keys=True).encode())


def lock(root: str, timeout: float) -> FileLock:
    """Held for a whole dream. It keeps out other dreams, and no other writer."""
    return FileLock(os.path.join(root, layout.LOCAL, "dream.lock"), timeout)


def last_finished(root: str) -> str:
    """The day of the last whole dream. Empty if there was none, or its clock was wrong."""
    day = read(root).get("finished", "")
    return "" if clock.is_future(day) else day


def warning(root: str) -> str:
    """Say that the last dream failed or that the next is overdue. Empty when all is well."""
    state = read(root)
    day, outcome, scheduled = state.get("day", ""), state.get("outcome"), state.get("scheduled", "")
    if outcome == FAILED:
        return f"the dream of {day} failed {REMEDY}"
    if outcome == STARTED:
        return "" if _is_dreaming(root) else f"the dream of {day} failed to finish {REMEDY}"
    last = max((each for each in (day, scheduled) if not clock.is_future(each)), default="")
    if scheduled and "" < last < clock.now(-_NIGHTS_OF_GRACE)[:10]:
        return f"the nightly dream is overdue, with none since {last} {REMEDY}"
    return ""


def _is_dreaming(root: str) -> bool:
    try:
        with lock(root, 0):
            return False
    except (StoreError, OSError):
        return True
