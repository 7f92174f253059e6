"""A rule that several projects have becomes an insight, which advises every project and binds none.

A rule does not graduate while any project has its opposite. The insight is withdrawn when fewer than two
projects have the rule, or when it becomes global. One that the user deleted is not made again.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from agent_recall_core.api import Event, Record, Store
from agent_recall_core.index.passages import derived_id
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_layers.dream import same_rules
from agent_recall_layers.dream.findings import Finding, is_unchanged, quoted
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule

SOURCE = "dream"
_FEWEST_PROJECTS = 2


def plan(store: Store) -> Iterator[Finding]:
    unsupported = {record.field("id"): record for record in graduates(store)}
    for group in _repeated(store):
        possible = [_insight_id(rule) for rule in group]
        if known := next((unsupported.pop(each) for each in possible if each in unsupported), None):
            if _missing_confirmations(store, known.field("id"), group):
                yield Finding("learned", "", act=partial(_graduate, store, known, group))
        elif not _was_dismissed(store, possible):
            first, projects = group[0], ", ".join(sorted({rule.project for rule in group}))
            text = (
                f"Said in {projects}, and so graduated to awareness: {quoted(first.text)}. "
                f"To enforce it everywhere: agent-recall corrections promote {first.id}"
            )
            act = partial(_graduate, store, _insight(first), group)
            yield Finding("learned", text, [possible[0], first.id], act)
    for insight_id, record in unsupported.items():
        # With other words in it, it is more than a copy of the rule.
        if one_line(record.body) == record.field("title"):
            text = f"Withdrew insight {insight_id}: its rule has ended, is disputed, or is now global"
            yield Finding("decayed", text, act=partial(_withdraw, store, record))


def _repeated(store: Store) -> Iterator[list[Rule]]:
    """The groups of rules that several projects have, unless one is global or another opposes it."""
    rules = [rule for rule in rulebook.load_all(store) if rule.status == "active" and not rule.problem]
    for group in same_rules.grouped(sorted(rules, key=lambda rule: (rule.created, rule.id))):
        projects = {rule.project for rule in group.rules}
        is_widespread = len(projects) >= _FEWEST_PROJECTS and layout.GLOBAL not in projects
        if is_widespread and not group.is_disputed:
            yield group.rules


def graduates(store: Store) -> list[Record]:
    records = store.read_all(store.index.paths(kind="insight"))
    return [record for record in records if record.field("source") == SOURCE and record.field("rule_id")]


def _insight_id(rule: Rule) -> str:
    return derived_id(SOURCE, rule.id, rule.text)


def _insight(rule: Rule) -> Record:
    """The same bytes on any machine and night, so that two stores merge."""
    insight_id = _insight_id(rule)
    meta = {
        "id": insight_id,
        "created": rule.created,
        "title": one_line(rule.text),
        "status": "active",
        "project": rule.project,
        "severity": "critical" if rule.severity == "p0" else "important",
        "source": SOURCE,
        "rule_id": rule.id,
    }
    return Record(f"{layout.INSIGHTS}/{slug(rule.text)}-{insight_id[-6:]}.md", rule.text, meta)


def _was_dismissed(store: Store, insight_ids: Sequence[str]) -> bool:
    """Whether a person forgot the insight, or deleted its file."""
    histories = store.index.counts(insight_ids).values()
    return any(had["forgotten"] or (had["confirmed"] and not had["withdrawn"]) for had in histories)


def _missing_confirmations(store: Store, insight_id: str, group: Sequence[Rule]) -> list[Event]:
    """Each rule but the one that it was made from confirms the insight once."""
    held = {event.id for event in store.index.events([insight_id])}
    others = (rule for rule in group if _insight_id(rule) != insight_id)
    due = (Event.of("confirmed", insight_id, rule.project, occasion=rule.id) for rule in others)
    return [event for event in due if event.id not in held]


def _graduate(store: Store, insight: Record, group: Sequence[Rule]) -> bool:
    with store.storage.lock():
        if any(store.storage.stamp(rule.path) is None for rule in group):
            return False
        if store.storage.stamp(insight.path) is None:
            store.save(insight)
        store.log(_missing_confirmations(store, insight.field("id"), group))
    return True


def _withdraw(store: Store, insight: Record) -> bool:
    with store.storage.lock():
        if not is_unchanged(store, insight):
            return False
        store.log([Event.of("withdrawn", insight.field("id"), occasion="once")])
        store.delete(insight.path)
    return True
