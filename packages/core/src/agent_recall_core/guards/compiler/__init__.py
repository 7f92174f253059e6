"""Compiles a guard from the words of a rule."""

import re

from agent_recall_core.guards.guard import Guard


def compile_guard(rule: str) -> Guard | None:
    """The guard that the rule clearly calls for, or None."""
    found = re.search(r"(?:not|never use|don't use) (npm|yarn|pip)\b", rule.lower())
    return Guard.parse({"command": found[1]}) if found else None
