"""An agent's permission to change a rule. A hook grants it for the user's words, and `remember` uses it up.

The MCP server cannot know the session, so a permission is for a project and a rule, and soon runs out.
"""

import os
import time

from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint

CHANGE = "change"
"""The user may have taken the rule back: it can be ended, replaced or loosened."""
NARROW = "narrow"
"""The user overruled a stop: the guard can be narrowed, as long as it stops its examples."""
TIGHTEN = "tighten"
"""The user has just said the rule: it can be reworded, and its guard can stop more."""

_MINUTES = {CHANGE: 10, NARROW: 30, TIGHTEN: 30}
_FOLDER = f"{layout.LOCAL}/permits"


def grant(root: str, project: str, rule_id: str, kind: str) -> None:
    """It takes the place of an earlier one, so that saying a rule again closes it."""
    expiry = time.time() + _MINUTES[kind] * 60
    files.write(_path(root, project, rule_id), f"{kind} {expiry:.0f}".encode(), durable=False)


def held(root: str, project: str, rule_id: str) -> str:
    """The kind of permission that the agent has, or ""."""
    stored = files.read(_path(root, project, rule_id)) or b""
    kind, _, expiry = stored.decode(errors="replace").partition(" ")
    return kind if expiry.isdecimal() and time.time() < int(expiry) else ""


def use(root: str, project: str, rule_id: str) -> None:
    files.remove(_path(root, project, rule_id))


def _path(root: str, project: str, rule_id: str) -> str:
    return os.path.join(root, _FOLDER, fingerprint(f"{project}/{rule_id}"))
