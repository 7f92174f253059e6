"""`corrections export`: rules as `corrections-export/v1` rows."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.memory import Memory, Store
from agent_recall_core.text.redact import redact_data
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.ledger import rulebook, rulefile, writer
from agent_recall_rules.ledger.rule import IMPORTED, Rule, in_force
from agent_recall_rules.operations.results import WEIGHTS
from agent_recall_rules.operations.scope import require_project

SCHEMA = "corrections-export/v1"
GLOBAL = "__global__"
COUNTS = {"retrieved_count": "shown", "heeded_count": "heeded", "recurrence_count": "recurred"}


def corrections_export(
    memory: Memory,
    *,
    all_projects: bool = False,
    include_retracted: bool = False,
    since: str | date | None = None,
) -> list[dict[str, Any]]:
    """The rules as `corrections-export/v1` rows, with their guards, and without secrets or prompts.

    Candidates stay out. A project's export has only the words and guard of the global rules that bind it.
    """
    earliest = arguments.day("since date", since)
    if not all_projects:
        require_project(memory)
    statuses = ("active", "retracted", "superseded") if include_retracted else ("active",)
    loaded = [rule for rule in rulebook.in_scope(memory, all_projects) if not rule.in_repository]
    rules = [rule for rule in loaded if rule.status in statuses and rule.created >= earliest]
    histories = _histories(memory.store, [rule for rule in rules if all_projects or rule.project])
    binding = {rule.id for rule in in_force(loaded)}
    exported = [rule for rule in rules if rule.id in histories or rule.id in binding]
    return [redact_data(_row(rule) | histories.get(rule.id, {})) for rule in exported]


def _row(rule: Rule) -> dict[str, Any]:
    """A rule alone, with nothing of where and how it was used."""
    return {
        "schema_version": SCHEMA,
        "id": rule.id,
        "date": rule.created[:10],
        "project": rule.project or GLOBAL,
        "severity": rule.severity,
        "kind": "correction",
        "rule": rule.text,
        "context": rule.text,
        "tags": [],
        "weight": WEIGHTS[rule.severity],
        "confidence_basis": "authority-weight",
        "active": rule.status == "active",
        "authoritative": rule.source not in IMPORTED,
        **dict.fromkeys(COUNTS, 0),
        "last_outcome": None,
        "guard": rule.guard.to_data() if rule.guard else None,
        "stops": [],
        "passes": [],
        "exempts": {},
    }


def _histories(store: Store, rules: Sequence[Rule]) -> dict[str, dict[str, Any]]:
    """By id, the fields that a rule gathers in use."""
    counts = rulebook.counts(store, rules)
    verdicts = store.index.events((rule.id for rule in rules), ("heeded", "prevented", "recurred"))
    last_outcome = {event.subject: event.at for event in verdicts}
    histories = {}
    for rule in rules:
        record = writer.read(store, rule)
        examples = rulefile.examples_of(record) if rule.guard else Examples()
        histories[rule.id] = {
            "stops": list(examples.stops),
            "passes": list(examples.passes),
            "exempts": dict(rule.exempts),
            "tags": record.items("tags"),
            **{name: counts[rule.id][event_type] for name, event_type in COUNTS.items()},
            "last_outcome": last_outcome.get(rule.id) or record.field("last_outcome") or None,
        }
    return histories
