"""Reads `corrections-export/v1` into the store. What it brings never loosens or ends a rule that is here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agent_recall_core import arguments, clock, projects
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.results import Result
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import changes, clashes, rulebook, rulefile, writer
from agent_recall_rules.ledger.rule import SEVERITIES, Rule
from agent_recall_rules.operations.exporting import COUNTS, GLOBAL, SCHEMA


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


class _Row(NamedTuple):
    id: str
    project: str
    statement: writer.Statement
    guard: Guard | None
    exempts: dict[str, list[str]]
    meta: dict[str, Any]


def corrections_import(
    memory: Memory, rows: Sequence[Mapping[str, Any]], *, here: bool = False, as_candidates: bool = False
) -> RulesImported:
    """Import `corrections-export/v1` rows into their own projects, or `here`.

    A row keeps its guard and examples. One from an older file, with no `guard`, gets that of its words.
    """
    if not isinstance(rows, list | tuple):
        raise InputError(f"A {SCHEMA} file is a JSON array of rules.")
    store, parsed = memory.store, []
    for number, given in enumerate(rows, 1):
        try:
            parsed.append(_parse(store, given, as_candidates))
        except (InputError, TypeError) as error:
            raise InputError(f"Row {number} cannot be imported, so nothing was. {error}") from None
    with memory.writing() if here else store.storage.lock(), changes.recording(memory):
        present = rulebook.load_all(store)
        new = _new_rows(memory, parsed, present, here)
        # Before any is written: the rows of one file have held together where they come from.
        disputed = [row for row in new if _is_disputed(store, row)]
        for row in disputed:
            row.meta.update(status="candidate", created=clock.now())
        taken, imported = {rule.id for rule in present}, []
        for row in new:
            keeps_id = row.id not in taken and re.fullmatch(r"\w[\w-]{3,79}", row.id)
            meta = {**row.meta, "id": row.id} if keeps_id else row.meta
            imported.append(writer.create(store, row.project, row.statement, row.guard, **meta))
            taken.add(imported[-1].id)
        _restore_precedence(store, new, imported)
    return RulesImported([rule.id for rule in imported], len(parsed) - len(imported), len(disputed))


def _new_rows(memory: Memory, rows: list[_Row], present: list[Rule], here: bool) -> list[_Row]:
    """Those whose words their project does not have, each with the project that it goes to."""
    known = {(rule.project, rule.text) for rule in present}
    new = []
    # A rule that was ended and then stated again is in the file twice.
    for row in sorted(rows, key=lambda row: row.meta["status"] == "retracted"):
        if row.project:
            project = memory.project if here else projects.resolve(memory.store.plugins, row.project).slug
            row = row._replace(project=project)
        if (row.project, row.statement.text) not in known:
            known.add((row.project, row.statement.text))
            new.append(row)
    return new


def _is_disputed(store: Store, row: _Row) -> bool:
    """Whether only the user can say which holds, the row or a rule that is here."""
    if row.meta["status"] != "active":
        return False
    found = clashes.find(store, row.project, row.statement.text, row.guard)
    return bool(found.loosened or found.doubtful)


def _restore_precedence(store: Store, rows: list[_Row], imported: list[Rule]) -> None:
    """Among the imported rules alone: exceptions, and projects' rules that override global ones."""
    active = [(row, rule) for row, rule in zip(rows, imported, strict=True) if rule.status == "active"]
    by_exported_id = {row.id: rule for row, rule in active}
    global_rules = [rule for _, rule in active if not rule.project]
    for row, rule in active:
        overridden = clashes.related(global_rules, rule.text, rule.guard, "opposite") if rule.project else []
        excepted = [
            (by_exported_id[old], folders) for old, folders in row.exempts.items() if old in by_exported_id
        ]
        writer.take_precedence(store, rule, clashes.Clashes(ended=overridden, excepted=excepted), "")


def _parse(store: Store, row: object, as_candidate: bool) -> _Row:
    if not isinstance(row, Mapping) or row.get("schema_version") != SCHEMA:
        raise InputError(f'It needs "schema_version": "{SCHEMA}".')
    text = arguments.text("rule", row.get("rule"), limit=rulefile.MAX_RULE)
    context = arguments.text("context", row.get("context"), required=False)
    compiled = rulefile.compile_from(text, store)
    guard = compiled
    if "guard" in row:
        guard = None if row["guard"] is None else Guard.parse(row["guard"])
    examples = Examples.parse(row.get("stops"), row.get("passes"))
    if guard and (failure := examples.failure(guard)):
        raise InputError(f"Its guard is wrong: {failure}.")
    statement = writer.Statement(
        text,
        "user" if row.get("authoritative") else "import",
        evidence="" if context == text else context,
        guard=None if guard == compiled else guard,  # One that the words give goes on following them.
        severity=arguments.choice("severity", row.get("severity") or "p1", SEVERITIES),
        examples=examples,
        is_unguarded=guard is None and compiled is not None,
    )
    name = str(row.get("project") or GLOBAL)
    project = layout.GLOBAL if name == GLOBAL else projects.slug_of(name)
    return _Row(str(row.get("id") or ""), project, statement, guard, _exempts(row), _meta(row, as_candidate))


def _exempts(row: Mapping[str, Any]) -> dict[str, list[str]]:
    given = row.get("exempts") or {}
    if not isinstance(given, Mapping):
        raise InputError('Its "exempts" must map the ids of rules to folders.')
    return {str(rule_id): arguments.texts("folder", folders) for rule_id, folders in given.items()}


def _meta(row: Mapping[str, Any], as_candidate: bool) -> dict[str, Any]:
    carried = {event_type: row.get(name) or 0 for name, event_type in COUNTS.items()}
    if not all(isinstance(total, int) and total >= 0 for total in carried.values()):
        raise InputError("Its counts must be whole numbers.")
    is_active = row.get("active") is not False
    return {
        "created": (not as_candidate and arguments.day("date", row.get("date"))) or clock.now(),
        "status": ("candidate" if as_candidate else "active") if is_active else "retracted",
        "tags": arguments.texts("tag", row.get("tags")),
        "carried": carried,
        "last_outcome": arguments.text("last_outcome", row.get("last_outcome"), required=False) or None,
    }
