"""Rules: their files, their ledger, and what the evidence says about them."""

from agent_recall_core.store import layout

SESSIONS = "sessions"
"""The subject of the `started` and `reflected` events."""
VOCABULARY = "vocabulary"
"""The store's folder of the user's own words for the compiler."""


def rule_folder(project: str) -> str:
    return f"{layout.project_folder(project)}/corrections" if project else "corrections"
