"""Every change to a rule. A repeat strengthens a rule, and its opposite supersedes it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.corrections import rulebook, rulefile, synced, traits
from agent_recall_core.corrections.rule import Rule, in_force
from agent_recall_core.errors import NotFoundError
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.relation import relate
from agent_recall_core.layers import awareness
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout
from agent_recall_core.text.slug import slug

_TYPED = ("prompt", "feedback")
_ECHO_DAYS = 10 / (24 * 60)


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


class Outcome(NamedTuple):
    rule: Rule
    change: str
    """`created`, `confirmed` (a candidate became active), `repeated` or `unchanged`."""
    replaced: Sequence[Rule] = ()
    restored: Sequence[Rule] = ()


def state(memory: Memory, statement: Statement, besides: Container[str] = ()) -> Outcome:
    """Enter a statement. `besides` are the rules said in the same breath, which it does not repeat."""
    if statement.guard:
        statement = statement._replace(guard=statement.guard.with_alternatives(statement.text))
    guard = statement.guard or rulefile.compile_from(statement.text, memory.store)
    with memory.writing():
        project = layout.GLOBAL if statement.everywhere else memory.project
        rules = rulebook.load(memory.store, memory.project)
        known = [*in_force(rules), *(rule for rule in rules if rule.is_live and rule.status == "candidate")]
        same = related(known, statement.text, guard, "same")
        if twin := next((rule for rule in same if rule.project in (project, layout.GLOBAL)), None):
            return (
                Outcome(twin, "unchanged") if twin.id in besides else _repeat(memory, twin, statement, guard)
            )
        rule = create(memory.store, project, statement, guard)
        if rule.status == "candidate":
            return Outcome(rule, "created")
        return _replace_opposites(memory.store, _absorb(memory.store, rule, same), "created")


def create(store: Store, project: str, statement: Statement, guard: Guard | None, **more: object) -> Rule:
    meta = {
        "status": "active" if statement.clear else "candidate",
        "severity": statement.severity or traits.severity(statement.text),
        "failure_class": traits.failure_class(statement.text),
        "source": statement.source,
        "guard": guard and guard.to_data(),
        **more,
    }
    if not statement.guard:
        meta["compiled"] = rulefile.compiled_mark(statement.text, meta["guard"])
    body = rulefile.compose(statement.text, rulefile.with_quote([], statement.evidence, statement.text))
    name = f"{clock.today()}--{slug(statement.text)}"
    return _written(store, store.create(layout.corrections(project), name, body, meta))


def activate(memory: Memory, rule: Rule, text: str = "", guard: Guard | None = None) -> Outcome:
    """Make a rule bind, in better words or with a guard if they are given."""
    with memory.store.storage.lock():
        rule = reword(memory.store, rule, text, guard and guard.with_alternatives(text or rule.text))
        if rule.status == "active":
            return Outcome(rule, "unchanged")
        return _replace_opposites(memory.store, _set_status(memory.store, rule, "active"), "confirmed")


def reword(store: Store, rule: Rule, text: str = "", guard: Guard | None = None) -> Rule:
    if text and text != rule.text:
        guard = guard or rulefile.compile_from(text, store) or rule.guard
        said = {"said": rule.said or rule.text} if rule.source in (*_TYPED, "check") else {}
        rule = amend(store, rule, said, text=text)
    return amend(store, rule, {"guard": guard.to_data()}) if guard and guard != rule.guard else rule


def make_global(memory: Memory, rule: Rule) -> Outcome:
    store = memory.store
    if rule.project == layout.GLOBAL:
        return Outcome(rule, "unchanged")
    with store.storage.lock():
        twins = twins_elsewhere(store, rule)
        record = read(store, amend(store, rule, {}))
        name = f"{rule.created[:10]}--{slug(rule.text)}"
        moved = rulefile.parse(
            store.create(layout.corrections(layout.GLOBAL), name, record.body, record.meta)
        )
        store.delete(rule.path)
        moved = _absorb(store, moved, twins)
        awareness.rewrite(store)
        synced.refresh(store)
        outcome = (
            _replace_opposites(store, moved, "") if moved.status == "active" else activate(memory, moved)
        )
        return Outcome(outcome.rule, "", [*twins, *outcome.replaced])


def override_global(store: Store, rule: Rule) -> list[Rule]:
    """Switch off the global opposites of a project's rule, there alone: it cannot repeal them for others."""
    opposites = related(in_force(rulebook.load(store, layout.GLOBAL)), rule.text, rule.guard, "opposite")
    if opposites:
        amend(store, rule, {"overrides": [old.id for old in opposites]})
    return opposites


def retract(store: Store, rule: Rule, reason: str = "") -> Outcome:
    """End a rule. Those that it superseded hold again, so that this undoes a mistaken capture in full."""
    if rule.status == "retracted":
        return Outcome(rule, "")
    with store.storage.lock():
        replaced = read(store, rule).items("supersedes") if rule.status == "active" else []
        restored = [
            _set_status(store, old, "active", f" again, as {rule.id} was retracted", superseded_by=None)
            for old in (rulebook.load_all(store) if replaced else ())
            if old.id in replaced and old.status == "superseded"
        ]
        return Outcome(
            _set_status(store, rule, "retracted", f": {reason}" if reason else ""), "", restored=restored
        )


def amend(store: Store, rule: Rule, meta: Mapping[str, object], *, text: str = "", quote: str = "") -> Rule:
    """Rewrite a rule's file as it is now: with other front matter, new words or one more quote."""
    with store.storage.lock():
        record = read(store, rule)
        if text or "guard" in meta:
            record = record.with_meta(guard=rule.guard and rule.guard.to_data(), compiled=None)
        if text or quote:
            quotes = rulefile.with_quote(rulefile.evidence(record), quote, rule.text)
            record = record._replace(body=rulefile.compose(text or rulefile.wording(record.body), quotes))
        # A rule written by hand keeps its id and date from now on, even if its file is renamed.
        return _written(store, store.save(record.with_meta(id=rule.id, created=rule.created, **meta)))


def read(store: Store, rule: Rule) -> Record:
    record = store.storage.read(rule.path)
    if record is None:
        raise NotFoundError(f"The file of rule {rule.id} is gone: {store.storage.locate(rule.path)}.")
    return record


def related(rules: Iterable[Rule], text: str, guard: Guard | None, relation: str) -> list[Rule]:
    return [rule for rule in rules if _relation(rule, text, guard) == relation]


def twins_elsewhere(store: Store, rule: Rule) -> list[Rule]:
    """The same rule as other projects have it."""
    if rule.project == layout.GLOBAL:
        return []
    others = (
        other for other in rulebook.load_all(store) if other.project not in (rule.project, layout.GLOBAL)
    )
    return related((other for other in others if other.status == "active"), rule.text, rule.guard, "same")


def _written(store: Store, record: Record) -> Rule:
    synced.refresh(store)
    return rulefile.parse(record, store)


def _relation(rule: Rule, text: str, guard: Guard | None) -> str | None:
    words = text.casefold()
    # Retyped, a rule of several sentences may be heard as its first alone.
    is_opening = words.endswith((".", "!", "。")) and rule.text.casefold().startswith(f"{words} ")
    if words in (rule.text.casefold(), rule.said.casefold()) or (is_opening and not guard):
        return "same"
    relation = relate(rule.text, rule.guard, text, guard)
    # "Never push" and "ask me before you push" are about one call, but only the later one can hold.
    if rule.guard and guard and {rule.guard.action, guard.action} == {"ask", "deny"}:
        return "opposite" if relation == "same" or rule.guard.checks == guard.checks else relation
    return relation


def _repeat(memory: Memory, rule: Rule, statement: Statement, guard: Guard | None) -> Outcome:
    store = memory.store
    if statement.source == "import" or rule.problem:
        return Outcome(rule, "unchanged")
    if not _is_echo(store, rule, statement):
        said_again = rule.status == "active" and statement.source in (*_TYPED, "check")
        types = ("confirmed", "recurred") if said_again else ("confirmed",)
        store.log([Event.of(kind, rule.id, memory.project, statement.session) for kind in types])
        if statement.evidence:
            rule = amend(store, rule, {}, quote=statement.evidence)
    elif not statement.clear:
        return Outcome(rule, "unchanged")
    # A correction that an agent reports, and that reads like a one-off, takes more than one repeat.
    if statement.source == "check" and not statement.clear and not _is_promoted(store, rule):
        return Outcome(rule, "repeated")
    if statement.severity:
        rule = amend(store, rule, {"severity": statement.severity})
    better_guard = (
        statement.guard or rule.guard or (None if read(store, rule).meta.get("unguarded") else guard)
    )
    if rule.status == "candidate":
        return activate(memory, rule, statement.text if statement.clear else "", better_guard)
    rule = reword(store, rule, guard=better_guard)
    if _is_promoted(store, rule):
        awareness.rewrite(store)
    return Outcome(rule, "repeated")


def _is_echo(store: Store, rule: Rule, statement: Statement) -> bool:
    """Whether an agent is only passing on what a hook has just heard from the user."""
    if statement.source not in ("check", "remember"):
        return False
    store.index.refresh_counts()
    heard = [
        event.at for event in store.index.events([rule.id]) if event.type == "confirmed" and event.session
    ]
    return max([rule.created if rule.source in _TYPED else "", *heard]) > clock.now(-_ECHO_DAYS)


def _replace_opposites(store: Store, rule: Rule, change: str) -> Outcome:
    rivals = rulebook.load(store, rule.project) if rule.project else rulebook.load_all(store)
    peers = (
        other for other in rivals if rule.project in (other.project, layout.GLOBAL) and not other.problem
    )
    opposites = related((other for other in peers if other.is_live), rule.text, rule.guard, "opposite")
    overridden = override_global(store, rule) if rule.project else []
    return Outcome(_absorb(store, rule, opposites), change, [*opposites, *overridden])


def _absorb(store: Store, rule: Rule, superseded: Sequence[Rule]) -> Rule:
    """Let a rule take the place of others, and remember which of them to restore if it is retracted."""
    for old in superseded:
        _set_status(store, old, "superseded", f" by {rule.id}", superseded_by=rule.id)
    if binding := [old.id for old in superseded if old.status == "active"]:
        return amend(store, rule, {"supersedes": [*read(store, rule).items("supersedes"), *binding]})
    return rule


def _set_status(store: Store, rule: Rule, status: str, why: str = "", **more: object) -> Rule:
    with store.storage.lock():
        history = [*read(store, rule).items("history"), f"{clock.now()} {status}{why}"]
        changed = amend(store, rule, {"status": status, "history": history, **more})
        if _is_promoted(store, rule):
            awareness.rewrite(store)
    return changed


def _is_promoted(store: Store, rule: Rule) -> bool:
    return rulebook.counts(store, [rule])[rule.id]["confirmed"] + 1 >= awareness.RULES_ENTER_AT
