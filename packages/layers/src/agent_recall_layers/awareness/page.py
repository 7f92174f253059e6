"""`awareness.md`: a view of the strongest insights, and of the rules that the user keeps confirming."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

if TYPE_CHECKING:
    from agent_recall_core.index.queries import Entry
    from agent_recall_core.memory import Store
    from agent_recall_layers.awareness.strength import Compound, RankedInsight

KIND = "awareness"
"""The kind, and the folder, of the notes on identity, trajectory and blind spots."""
ARCHIVE = f"{layout.INSIGHTS}/archive"
RULES_ENTER_AT = 3
# With five lines for each of 20 insights, these keep the view under 200 lines.
MAX_BLIND_SPOTS = 10
_MAX_RULES = 40
_MAX_COMPOUNDS = 10
_NOTICE = "<!-- A view that AgentRecall rewrites. Edit the linked files instead. -->"


def promoted_rules(store: Store) -> list[Entry]:
    strongest = store.index.most_confirmed(_MAX_RULES, kind="correction", status=IN_FORCE)
    return [entry for entry in strongest if entry.confirmations >= RULES_ENTER_AT]


def note_path(name: str) -> str:
    return f"{KIND}/{name}.md"


def note(store: Store, name: str) -> str:
    """The text of `identity`, `trajectory` or `blind-spots`."""
    record = store.storage.read(note_path(name))
    return redact(record.body) if record else ""


def blind_spots(store: Store) -> list[str]:
    lines = (line.strip().removeprefix("- ") for line in note(store, "blind-spots").splitlines())
    return list(filter(None, lines))[:MAX_BLIND_SPOTS]


def render(store: Store) -> str:
    # The session-start hook needs only the rest of this module.
    from agent_recall_layers.awareness import strength

    top = strength.current(store)[: strength.PLACES]
    parts = {
        "Identity": _note_lines("identity", [note(store, "identity")]),
        "Top Insights": [line for insight in top for line in _insight_lines(insight)][:-1],
        "Compound Insights": [_compound_line(each, top) for each in strength.compounds(top)[:_MAX_COMPOUNDS]],
        "Rules": [_rule_line(entry) for entry in promoted_rules(store)],
        "Trajectory": _note_lines("trajectory", [note(store, "trajectory")]),
        "Blind Spots": _note_lines("blind-spots", blind_spots(store)),
    }
    lines = ["# Awareness"]
    for heading, content in parts.items():
        if content:
            lines += ["", f"## {heading}", "", *content]
    return "\n".join(lines)


def is_by_hand(store: Store) -> bool:
    """Whether `awareness.md` holds a text that we did not write."""
    data = files.read(os.path.join(store.root, layout.AWARENESS)) or b""
    return bool(data.strip()) and _NOTICE.encode() not in data


def rewrite(store: Store) -> None:
    path = os.path.join(store.root, layout.AWARENESS)
    with store.storage.lock():
        store.index.ensure_built()
        old, new = files.read(path), f"{_NOTICE}\n\n{render(store)}\n".encode()
        if old and is_by_hand(store):  # No view may replace someone's own text.
            store.create(ARCHIVE, "awareness", old.decode(errors="replace"), {"kind": "note"})
        if old != new:
            files.write(path, new, durable=False)


def rewrite_for_rule(store: Store, path: str) -> None:
    """Rewrite the page if the rule that changed was said often enough to be on it."""
    from agent_recall_rules.ledger import rulebook  # The briefing has no time for it.

    rule = next((rule for rule in rulebook.load(store, layout.project_of(path)) if rule.path == path), None)
    if rule is None or rulebook.counts(store, [rule])[rule.id]["confirmed"] + 1 >= RULES_ENTER_AT:
        rewrite(store)


def _insight_lines(insight: RankedInsight) -> list[str]:
    facts = [insight.severity, insight.trend, *insight.projects[:5], insight.source]
    details = {
        "Evidence": _plain(insight.evidence),
        "Applies when": _plain(", ".join(insight.applies_when)),
        "Source": f"{_link(insight.path, 'file')}, {_plain(', '.join(filter(None, facts)))}",
    }
    heading = f"### {_plain(insight.title)} ({insight.confirmations}x confirmed)"
    return [heading, *(f"- {label}: {text}" for label, text in details.items() if text), ""]


def _compound_line(compound: Compound, top: list[RankedInsight]) -> str:
    paths = [insight.path for insight in top if insight.id in compound.source_insights]
    links = " ".join(_link(path, str(number)) for number, path in enumerate(paths, 1))
    return (
        f"- {_plain(compound.situation)}: {len(paths)} insights, {compound.confirmations}x confirmed {links}"
    )


def _rule_line(entry: Entry) -> str:
    return f"- {_plain(entry.title)} ({entry.confirmations}x confirmed) {_link(entry.path, 'source')}"


def _note_lines(name: str, texts: list[str]) -> list[str]:
    return [f"- {_plain(text, 400)} {_link(note_path(name), 'source')}" for text in texts if text]


def _link(path: str, label: str) -> str:
    from agent_recall_layers.addresses import can_link

    return f"[[{path.removesuffix('.md')}|{label}]]" if can_link(path) and path.isprintable() else ""


def _plain(text: str, limit: int = 200) -> str:
    """One line that opens no link and no comment."""
    return one_line(text, limit).replace("[[", r"\[\[").replace("<!--", r"\<!--")
