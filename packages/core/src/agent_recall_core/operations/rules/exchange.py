"""Rules out of and into the store: `corrections-export/v1`, and a block in AGENTS.md."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from agent_recall_core import arguments, clock
from agent_recall_core.corrections import changes, clashes, ledger, rulebook, rulefile, synced
from agent_recall_core.corrections.rule import SEVERITIES, Rule, in_force
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.rules.results import WEIGHTS
from agent_recall_core.operations.views.scope import require_project
from agent_recall_core.results import Result
from agent_recall_core.store import layout, projects
from agent_recall_core.text.lines import count
from agent_recall_core.text.redact import redact_data

SCHEMA = "corrections-export/v1"
_GLOBAL = "__global__"
_COUNTS = {"retrieved_count": "shown", "heeded_count": "heeded", "recurrence_count": "recurred"}


@dataclass(frozen=True)
class RulesImported(Result):
    imported: list[str]
    known: int
    """Rows that the store already had."""
    disputed: int
    """Rows that became candidates, because an active rule says the opposite."""

    def card(self) -> str:
        line = f"Imported {count(len(self.imported), 'rule')}; {self.known} already here."
        if self.disputed:
            line += f" {self.disputed} that contradict yours wait in `agent-recall corrections review`."
        return line


@dataclass(frozen=True)
class Synced(Result):
    path: str
    rules: int
    changed: bool
    global_rules: int = 0
    """How many of the rules are global ones. The others are the project's."""
    tracked: bool = False
    """Whether git tracks the file, in which case later rules are not added by themselves."""

    def card(self) -> str:
        line = f"{self.path} {'now has' if self.changed else 'already has'} {count(self.rules, 'rule')}."
        if self.rules:
            line += f" It holds their words alone: {self.rules - self.global_rules} of this project's, "
            line += f"{self.global_rules} global."
        if self.rules and self.tracked:
            line += " Git tracks the file, so a new rule is added only when you sync again."
        return line


def corrections_sync(
    memory: Memory, to: str | os.PathLike[str] = "AGENTS.md", *, remove: bool = False
) -> Synced:
    """Write the rules as a marked block into a file, and keep it current from now on; or `remove` it."""
    store, path = memory.store, os.path.abspath(os.path.join(memory.cwd, os.path.expanduser(to)))
    if not remove:
        require_project(memory)
    with memory.writing():
        rules = [] if remove else in_force(rulebook.load(store, memory.project))
        try:
            changed = synced.put(path, "") if remove else synced.write(store, path, rules)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Name another file with --to.") from None
        synced.register(store, path, None if remove else memory.project)
    global_rules = sum(not rule.project for rule in rules)
    return Synced(path, len(rules), changed, global_rules, tracked=synced.is_tracked(path))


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
    loaded = rulebook.in_scope(memory, all_projects)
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
        "project": rule.project or _GLOBAL,
        "severity": rule.severity,
        "kind": "correction",
        "rule": rule.text,
        "context": rule.text,
        "tags": [],
        "weight": WEIGHTS[rule.severity],
        "confidence_basis": "authority-weight",
        "active": rule.status == "active",
        "authoritative": rule.source != "import",
        **dict.fromkeys(_COUNTS, 0),
        "last_outcome": None,
        "guard": rule.guard.to_data() if rule.guard else None,
    }


def _histories(store: Store, rules: Sequence[Rule]) -> dict[str, dict[str, Any]]:
    """By id, the fields that a rule gathers in use."""
    counts = rulebook.counts(store, rules)
    verdicts = store.index.events((rule.id for rule in rules), ("heeded", "prevented", "recurred"))
    last_outcome = {event.subject: event.at for event in verdicts}
    histories = {}
    for rule in rules:
        record = ledger.read(store, rule)
        histories[rule.id] = {
            "tags": record.items("tags"),
            **{name: counts[rule.id][event_type] for name, event_type in _COUNTS.items()},
            "last_outcome": last_outcome.get(rule.id) or record.field("last_outcome") or None,
        }
    return histories


def corrections_import(
    memory: Memory, rows: Sequence[Mapping[str, Any]], *, here: bool = False, as_candidates: bool = False
) -> RulesImported:
    """Import `corrections-export/v1` rows into their own projects, or `here`. Guards are compiled anew."""
    if not isinstance(rows, list | tuple):
        raise InputError(f"A {SCHEMA} file is a JSON array of rules.")
    parsed = [_parse(number, row, as_candidates) for number, row in enumerate(rows, 1)]
    store, imported, disputed = memory.store, [], 0
    with memory.writing() if here else store.storage.lock(), changes.recording(memory):
        present = rulebook.load_all(store)
        ids, texts = {rule.id for rule in present}, {(rule.project, rule.text) for rule in present}
        for name, statement, meta in parsed:
            project = name and (memory.project if here else projects.resolve(store.root, name).slug)
            if (project, statement.text) in texts:
                continue
            if meta["id"] in ids or not re.fullmatch(r"\w[\w-]{3,79}", meta["id"]):
                del meta["id"]
            guard = rulefile.compile_from(statement.text, memory.store)
            binding = in_force(rule for rule in present if rule.project in (project, layout.GLOBAL))
            if meta["status"] == "active" and clashes.related(binding, statement.text, guard, "opposite"):
                meta |= {"status": "candidate", "created": clock.now()}  # Only the user knows which holds.
                disputed += 1
            rule = ledger.create(store, project, statement, guard, **meta)
            ids.add(rule.id)
            texts.add((project, rule.text))
            imported.append(rule)
        global_rules = [rule for rule in imported if not rule.project and rule.status == "active"]
        for rule in imported:
            if rule.project and rule.status == "active":
                opposites = clashes.related(global_rules, rule.text, rule.guard, "opposite")
                ledger.prevail(store, rule, clashes.Clashes(ended=opposites), "")
    return RulesImported([rule.id for rule in imported], len(parsed) - len(imported), disputed)


def _parse(number: int, row: object, as_candidate: bool) -> tuple[str, ledger.Statement, dict[str, Any]]:
    try:
        if not isinstance(row, Mapping) or row.get("schema_version") != SCHEMA:
            raise InputError(f'It needs "schema_version": "{SCHEMA}".')
        text = arguments.text("rule", row.get("rule"), limit=rulefile.MAX_RULE)
        context = arguments.text("context", row.get("context"), required=False)
        severity = arguments.choice("severity", row.get("severity") or "p1", SEVERITIES)
        carried = {event_type: row.get(name) or 0 for name, event_type in _COUNTS.items()}
        if not all(isinstance(total, int) and total >= 0 for total in carried.values()):
            raise InputError("Its counts must be whole numbers.")
        is_active = row.get("active") is not False
        meta = {
            "id": str(row.get("id")),
            "created": (not as_candidate and arguments.day("date", row.get("date"))) or clock.now(),
            "status": ("candidate" if as_candidate else "active") if is_active else "retracted",
            "tags": arguments.texts("tag", row.get("tags")),
            "carried": carried,
            "last_outcome": arguments.text("last_outcome", row.get("last_outcome"), required=False) or None,
        }
        name = str(row.get("project") or _GLOBAL)
        project = layout.GLOBAL if name == _GLOBAL else projects.slug_of(name)
    except (InputError, TypeError) as error:
        raise InputError(f"Row {number} cannot be imported, so nothing was. {error}") from None
    source = "user" if row.get("authoritative") else "import"
    return (
        project,
        ledger.Statement(text, source, evidence="" if context == text else context, severity=severity),
        meta,
    )
