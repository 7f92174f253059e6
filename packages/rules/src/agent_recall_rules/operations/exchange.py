"""Rules out of the store: `corrections-export/v1`, and a block in AGENTS.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.scope import require_project
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count
from agent_recall_core.text.redact import redact_data
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.ledger import instruction_files, rulebook, rulefile, writer
from agent_recall_rules.ledger.rule import IMPORTED, Rule, in_force
from agent_recall_rules.operations.results import WEIGHTS
from agent_recall_rules.team import rule_files

SCHEMA = "corrections-export/v1"
GLOBAL = "__global__"
COUNTS = {"retrieved_count": "shown", "heeded_count": "heeded", "recurrence_count": "recurred"}


@dataclass(frozen=True)
class Synced(Result):
    path: str
    rules: int
    changed: bool
    tracked: bool = False
    """Whether git tracks the file, in which case it gets a personal rule only when that is named."""

    def card(self) -> str:
        line = f"{self.path} {'now has' if self.changed else 'already has'} {count(self.rules, 'rule')}."
        if self.tracked:
            return (
                f"{line} Git tracks it, so it gets the team's rules and keeps those that it had. "
                "To publish one of your own, name its id."
            )
        return f"{line} It holds the words of all that bind here, and nothing else." if self.rules else line


def corrections_sync(
    memory: Memory, to: str | os.PathLike[str] = "AGENTS.md", *, ids: Sequence[str] = (), remove: bool = False
) -> Synced:
    """Write the rules as a marked block into a file, and keep it current from now on; or `remove` it.

    A file that git tracks gets the team's rules, and of your own only those in `ids`.
    """
    store, path = memory.store, os.path.abspath(os.path.join(memory.cwd, os.path.expanduser(to)))
    if not remove:
        require_project(memory)
    named = [rulebook.find(memory, rule_id) for rule_id in arguments.texts("id", ids)]
    for rule in (
        rule for rule in named if rule.status != "active" or rule.project not in ("", memory.project)
    ):
        raise InputError(f"Rule {rule.id} does not bind in this project. Nothing was written.")
    is_tracked = instruction_files.is_tracked(path)
    with memory.writing():
        try:
            if remove:
                total, changed = 0, instruction_files.put(path, "")
            elif is_tracked:
                shared = [
                    rule_files.parse(*each).text for each in rule_files.in_checkout(memory.place.top).items()
                ]
                own = [rule for rule in named if not rule.in_repository]
                total, changed = instruction_files.publish(
                    store, path, memory.project, named=own, shared=[*filter(None, shared)]
                )
            else:
                rules, changed = instruction_files.write_all(store, path, memory.project)
                total = len(rules)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Name another file with --to.") from None
        instruction_files.register(store, path, None if remove else memory.project)
    return Synced(path, total, changed, tracked=is_tracked and not remove)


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
    rows = (
        _row(rule) | histories.get(rule.id, {})
        for rule in rules
        if rule.id in histories or rule.id in binding
    )
    return [redact_data(row) for row in rows]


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
