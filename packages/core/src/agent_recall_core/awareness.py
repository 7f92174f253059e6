"""`awareness.md`: a view of the strongest insights, and of the rules that the user keeps confirming."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import one_line

if TYPE_CHECKING:
    from agent_recall_core.index.index import Entry
    from agent_recall_core.memory import Store

RULES_ENTER_AT = 3
_MAX_RULES = 40
_MAX_INSIGHTS = 20
_NOTICE = "<!-- A view that AgentRecall rewrites. Edit the linked files instead. -->"


def promoted_rules(store: Store) -> list[Entry]:
    strongest = store.index.strongest("correction", _MAX_RULES)
    return [entry for entry in strongest if entry.confirmations >= RULES_ENTER_AT]


def render(store: Store) -> str:
    parts = {"Top Insights": store.index.strongest("insight", _MAX_INSIGHTS), "Rules": promoted_rules(store)}
    lines = [_NOTICE, "", "# Awareness"]
    for heading, entries in parts.items():
        if entries:
            lines += ["", f"## {heading}", "", *map(_line, entries)]
    return "\n".join(lines) + "\n"


def rewrite(store: Store) -> None:
    path = os.path.join(store.root, layout.AWARENESS)
    with store.storage.lock():
        old, new = files.read(path), render(store).encode()
        if old and _NOTICE.encode() not in old:  # Someone else's text, which no view may replace.
            store.create(
                layout.INSIGHTS + "/archive", "awareness", old.decode(errors="replace"), {"kind": "note"}
            )
        if old != new:
            files.write(path, new, durable=False)


def _line(entry: Entry) -> str:
    link = entry.path.removesuffix(".md")
    return f"- {one_line(entry.title)} ({entry.confirmations}x confirmed) [[{link}|source]]"
