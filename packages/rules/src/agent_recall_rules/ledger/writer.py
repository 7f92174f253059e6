"""Every write to a rule's file. Who may ask for which is decided in `statements` and `authority`."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from agent_recall_core import clock
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.layer import layers_of
from agent_recall_core.memory import Store
from agent_recall_core.records import Event, Record
from agent_recall_core.text.slug import slug
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import (
    changes,
    classification,
    instruction_files,
    rule_folder,
    rulebook,
    rulefile,
)
from agent_recall_rules.ledger.rule import REPORTED, TYPED, Rule

if TYPE_CHECKING:
    from agent_recall_rules.ledger.clashes import Clashes

FROM_WORDS = object()
"""As a rule's `guard` field: leave the key out, so that its words give the guard at each reading."""


class Statement(NamedTuple):
    """Someone saying a rule, which may be new or known."""

    text: str
    source: str
    """`prompt` or `feedback` from a hook, `check` or `remember` from an agent, `user`, or `import`."""
    clear: bool = True
    evidence: str = ""
    guard: Guard | None = None
    everywhere: bool = False
    severity: str = ""
    session: str = ""
    examples: Examples | None = None
    replaces: Sequence[str] = ()
    is_unguarded: bool = False
    """Whether it is meant to have no guard."""


class Outcome(NamedTuple):
    rule: Rule
    change: str = ""
    """`created`, `confirmed` (a candidate became active), `settled`, `repeated`, `unchanged`, `edited`,
    `retracted`, or `waiting` for a change that only the user can make."""
    replaced: Sequence[Rule] = ()
    restored: Sequence[Rule] = ()
    excepted: Sequence[Rule] = ()
    clashes: Sequence[Rule] = ()
    notes: Sequence[str] = ()


def create(store: Store, project: str, statement: Statement, guard: Guard | None, **more: object) -> Rule:
    stated = statement_fields(statement, guard)
    meta = {
        "status": "active" if statement.clear else "candidate",
        "severity": statement.severity or classification.severity(statement.text),
        "failure_class": classification.failure_class(statement.text),
        "source": statement.source,
        **{name: value for name, value in stated.items() if value or name == "guard"},
        **more,
    }
    body = rulefile.with_quote(
        rulefile.with_wording("", statement.text), statement.evidence, rule=statement.text
    )
    name = f"{clock.today()}--{slug(statement.text)}"
    return _written(store, store.create(rule_folder(project), name, body, meta))


def amend(store: Store, rule: Rule, meta: Mapping[str, object], *, text: str = "", quote: str = "") -> Rule:
    """Rewrite a rule's file as it is now: with other front matter, new words or one more quote.

    A field that is given as None is removed, except `guard`, where None means no guard.
    """
    text = "" if text == rule.text else text
    with store.storage.lock():
        before = record = read(store, rule)
        if text or "guard" in meta:
            kept = record.meta.get("guard") if rule.guard_origin == "stated" else _data(rule.guard)
            meta = {"guard": kept, "compiled": None, **meta}
        if text:
            record = record._replace(body=rulefile.with_wording(record.body, text))
        if quote:
            record = record._replace(body=rulefile.with_quote(record.body, quote, rule=rule.text))
        # A rule written by hand keeps its id and date from now on, even if its file is renamed.
        fields = {**record.meta, "id": rule.id, "created": rule.created, **meta}
        for name, value in meta.items():
            if value is (FROM_WORDS if name == "guard" else None):
                del fields[name]
        return _written(store, store.save(record._replace(meta=fields)), before=before, earlier=rule)


def read(store: Store, rule: Rule) -> Record:
    if rule.in_repository:
        raise InputError(
            f"Rule {rule.id} is the team's, and changes with its file, {rule.path}. "
            "The user can turn it off for themselves with `corrections mute`."
        )
    record = store.storage.read(rule.path)
    if record is None:
        raise NotFoundError(f"The file of rule {rule.id} is gone: {store.storage.locate(rule.path)}.")
    return record


def statement_fields(statement: Statement, guard: Guard | None) -> dict[str, object]:
    """The front matter for a statement's guard and examples."""
    is_compiled = not statement.guard and not statement.is_unguarded
    return {
        **guard_fields(statement.text, guard, is_compiled=is_compiled),
        **example_fields(statement.examples),
        "unguarded": statement.is_unguarded or None,
    }


def guard_fields(text: str, guard: Guard | None, *, is_compiled: bool) -> dict[str, object]:
    """The front matter that gives a rule in these words this guard."""
    mark = rulefile.compiled_mark(text, _data(guard)) if is_compiled else None
    return {"guard": _data(guard), "compiled": mark}


def example_fields(examples: Examples | None) -> dict[str, object]:
    if examples is None:
        return {}
    return {"stops": list(examples.stops) or None, "passes": list(examples.passes) or None}


def move(store: Store, rule: Rule, project: str) -> Rule:
    """To another project's folder, or the global one. It keeps its id and counts."""
    with store.storage.lock():
        record = read(store, amend(store, rule, {}))
        name = f"{rule.created[:10]}--{slug(rule.text)}-{slug(rule.id)[-10:]}.md"
        moved = store.save_as(record, f"{rule_folder(project)}/{name}")
        store.delete(rule.path)
        notify_layers(store, rule)
        return _written(store, moved, before=record, earlier=rule)


def set_status(store: Store, rule: Rule, status: str, why: str = "", **more: object) -> Rule:
    with store.storage.lock():
        history = [*read(store, rule).items("history"), f"{clock.now()} {status}{why}"]
        changed = amend(store, rule, {"status": status, "history": history, **more})
        notify_layers(store, rule)
    return changed


def take_precedence(store: Store, rule: Rule, clashes: "Clashes", change: str) -> Outcome:
    """Let an active rule take the place of those that it ends, and make its exceptions."""
    ended = [old for old in clashes.ended if old.id != rule.id]
    # It cannot repeal a global rule for other projects.
    overridden = [old for old in ended if rule.project and not old.project]
    superseded = [old for old in ended if old not in overridden]
    for old in superseded:
        set_status(store, old, "superseded", f" by {rule.id}", superseded_by=rule.id)
    meta: dict[str, object] = {}
    if binding := [old.id for old in superseded if old.status == "active"]:
        meta["supersedes"] = [*read(store, rule).items("supersedes"), *binding]
    if overridden:
        meta["overrides"] = [*rule.overrides, *(old.id for old in overridden)]
    if clashes.excepted:
        meta["exempts"] = {**rule.exempts, **{old.id: folders for old, folders in clashes.excepted}}
    return Outcome(
        amend(store, rule, meta) if meta else rule,
        change,
        replaced=ended,
        excepted=[old for old, _ in clashes.excepted],
        clashes=[other for other in clashes.doubtful if other.id != rule.id],
    )


def retract(store: Store, rule: Rule, reason: str = "", *, restore: bool = True) -> Outcome:
    """End a rule. With `restore` those that it superseded hold again, which undoes a mistaken capture."""
    if rule.status == "retracted":
        return Outcome(rule, "unchanged")
    with store.storage.lock():
        replaced = read(store, rule).items("supersedes") if restore and rule.status == "active" else []
        copies = _copies(store, rule) if restore else []
        restored = [
            set_status(store, old, "active", f" again, as {rule.id} was retracted", superseded_by=None)
            for old in (rulebook.load_all(store) if replaced else ())
            if old.id in replaced and old.status == "superseded"
        ]
        count_if_undone(store, rule)
        ended = set_status(store, rule, "retracted", f": {reason}" if reason else "")
        for copy in copies:
            set_status(store, copy, "retracted", f" with {rule.id}")
        return Outcome(ended, "retracted", restored=restored)


def _copies(store: Store, rule: Rule) -> list[Rule]:
    """Two machines that each learnt a rule have it twice after a sync, until `dream` folds them."""
    sameness = attrgetter("status", "project", "text", "guard")
    others = rulebook.load(store, rule.project) if rule.status == "active" else []
    return [other for other in others if other.id != rule.id and sameness(other) == sameness(rule)]


def count_if_undone(store: Store, rule: Rule) -> None:
    """Taking back a rule that bound without the user's yes shows a mistaken capture."""
    if rule.status == "active" and rule.source in (*TYPED, *REPORTED) and rule.reviewed != "user":
        store.log([Event.of("undone", rule.id, rule.project, occasion="once")])


def notify_layers(store: Store, rule: Rule) -> None:
    """Another layer may show the rule, as awareness does."""
    for layer in layers_of(store):
        layer.after_change(store, rule.path)


def _written(
    store: Store, record: Record, *, before: Record | None = None, earlier: Rule | None = None
) -> Rule:
    instruction_files.refresh(store)
    rule = rulefile.parse(record, store, earlier=earlier)
    old = changes.fields_of(before) if before else None
    changes.track(rule.id, before=old, after=changes.fields_of(record))
    return rule


def _data(guard: Guard | None) -> object:
    return guard.to_data() if guard else None
