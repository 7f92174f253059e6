"""A rule's history in plain words. Its file has a line for each change: a time, a status and a reason."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from agent_recall_dashboard.filters import shorten
from agent_recall_rules import api as rules_api

_LINE = re.compile(
    r"(?P<at>\d{4}-\S+) (?P<status>active|candidate|retracted|superseded)(?P<why>.*)", re.DOTALL
)


class Entry(NamedTuple):
    at: str
    text: str


def of(rule: rules_api.Correction, words_by_id: Mapping[str, str]) -> list[Entry]:
    """Oldest first. A line that a person wrote stands as it is."""
    entries = [Entry(rule.created, "Saved.")] if rule.created else []
    for line in rule.history:
        if found := _LINE.fullmatch(line):
            entries.append(Entry(found["at"], _in_words(found["status"], found["why"], words_by_id)))
        else:
            entries.append(Entry("", line))
    return entries


def _in_words(status: str, why: str, words_by_id: Mapping[str, str]) -> str:
    named = [f"“{shorten(words_by_id[word], 120)}”" for word in why.split() if word in words_by_id]
    other = named[0] if named else "a rule that is now forgotten"
    if why.endswith("by undo") or why == ": undone":
        now = {"active": "It held again", "candidate": "It went back to review"}.get(status, "It ended")
        return f"{now}, because a change was undone."
    if status == "superseded":
        return f"Replaced by {other}."
    if status == "retracted":
        return f"Retracted ({why.removeprefix(': ')})." if why else "Retracted."
    if status == "active":
        return f"It held again, because {other} was retracted." if why else "Confirmed."
    return "It went back to review."
