"""Writes the table of what works where in docs/clients.md, from what each adapter declares.

tests/end_to_end/integration/test_every_client.py fails if a declaration is wrong, either way.
"""

import re
from pathlib import Path

from agent_recall_cli.clients import ADAPTERS, adapter

PAGE = Path(__file__).parents[1] / "docs" / "clients.md"
PARTS = ("replies", "failed commands", "failed edits", "subagents", "journal", "scripts")


def render() -> str:
    rows = [["Client", *(part.capitalize() for part in PARTS)], ["---"] * (1 + len(PARTS))]
    for name in ADAPTERS:
        rows.append([f"`{name}`", *("no" if part in adapter(name).lacks else "yes" for part in PARTS)])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return re.sub(r"(?m)^\| Client \| Replies .*\n(?:\|.*\n)*", table, PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
