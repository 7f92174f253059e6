"""The rules in a repository's `.agent-rules/`: their files, a person's trust in them, and `verify`.

`ledger/team_rules.py` puts the trusted ones beside a person's own, and `operations/team.py` has the commands.
"""

import os

from agent_recall_core.store import layout

FOLDER = ".agent-rules"


def trust_file(root: str, project: str) -> str:
    return os.path.join(root, layout.LOCAL, "trust", f"{project}.json")
