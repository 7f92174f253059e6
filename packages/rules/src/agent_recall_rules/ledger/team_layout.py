"""Where a team's rules lie in a repository, and a person's trust in them in the store."""

import os

from agent_recall_core.store import layout

FOLDER = ".agent-rules"


def trust_file(root: str, project: str) -> str:
    return os.path.join(root, layout.LOCAL, "trust", f"{project}.json")
