"""`session_start`: what an agent should know first, within a fixed budget whatever the store holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from agent_recall_core.errors import StoreError
from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.index.passages import Query, sections
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.health import SESSIONS, health_line, unsettled_line
from agent_recall_core.operations.identity import record_checkout
from agent_recall_core.records import Event, new_id
from agent_recall_core.results import Result
from agent_recall_core.store import failures, layout, projects
from agent_recall_core.text.fence import fence
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.awareness import page
from agent_recall_layers.dream import state as dreams
from agent_recall_layers.journal import files
from agent_recall_layers.palace import paths
from agent_recall_layers.palace.salience import ranked_rooms
from agent_recall_rules.ledger import relevance, rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

BRIEFING_BUDGET = 4000
"""The most characters that a briefing takes, with its fence."""
# Characters for each other list. The rules take all that is left.
_BUDGET = {"insights": 330, "cross_project": 260, "rooms": 100, "projects": 200}
_MAX_ITEMS = {"insights": 3, "cross_project": 2, "rooms": 5, "projects": 12}
_LONGEST_RULE = 300
# Their heading, and the count of those left out.
_RULES_FRAME = 80
_AGENTS_MARK = " (recorded by an agent)"
_LONGEST_INSIGHT = 120
_LONGEST_PHASE = 120
_LONGEST_HEALTH = 260
_NOUNS = {"rules": "rules", "insights": "insights", "cross_project": "matches elsewhere"}


@dataclass(frozen=True)
class Briefing(Result):
    project: str | None
    """None if no project could be found; `projects` then lists them."""
    identity: str = ""
    rules: list[str] = field(default_factory=list)
    insights: list[str] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    phase: str = ""
    """The open phase of the project's pipeline, and its goal."""
    last_session: str = ""
    next: str = ""
    blocked: str = ""
    cross_project: list[str] = field(default_factory=list)
    projects: list[str] = field(default_factory=list)
    omitted: dict[str, int] = field(default_factory=dict)
    """How many items of each list did not fit."""
    health: str = ""
    recorded_by_agent: list[str] = field(default_factory=list)
    """Those of the rules that an agent recorded, and that the user has not confirmed."""
    unsettled: str = ""
    """Which rules lack a guard."""

    @property
    def is_empty(self) -> bool:
        return self == Briefing(self.project)

    def lite(self) -> "Briefing":
        dropped = Counter(
            insights=len(self.insights), rooms=len(self.rooms), cross_project=len(self.cross_project)
        )
        omitted = dict(Counter(self.omitted) + dropped)
        return replace(self, insights=[], rooms=[], last_session="", cross_project=[], omitted=omitted)

    def rules_only(self) -> "Briefing":
        omitted = {name: left for name, left in self.omitted.items() if name == "rules"}
        return Briefing(
            self.project, rules=self.rules, omitted=omitted, recorded_by_agent=self.recorded_by_agent
        )

    def card(self) -> str:
        omitted = ", ".join(f"{left} {_NOUNS.get(name, name)}" for name, left in self.omitted.items())
        parts: dict[str, str | list[str]] = {
            "Project": ": ".join(filter(None, [self.project or "none found here", self.identity])),
            "Known projects (name one to load it)": ", ".join(self.projects),
            "Standing rules from the user": [
                rule + _AGENTS_MARK * (rule in self.recorded_by_agent) for rule in self.rules
            ],
            "Insights": self.insights,
            "Rooms": ", ".join(self.rooms),
            "Phase": self.phase,
            "Last session": self.last_session,
            "Next": self.next,
            "Blocked": self.blocked,
            "From other projects": self.cross_project,
            "Left out, but found by recall": omitted,
            "Not enforced": self.unsettled,
            "Health": self.health,
        }
        lines = [
            f"{label}: {value}" if isinstance(value, str) else "\n- ".join([f"{label}:", *value])
            for label, value in parts.items()
            if value
        ]
        return "\n".join([*lines, "Nothing is remembered yet."] if self.is_empty else lines)


def session_start(memory: Memory, context: str | None = None, *, mode: str = "full") -> Briefing:
    """Brief an agent: rules, insights, rooms and the last session. `context` is the task at hand.

    The `mode` "lite" gives only the rules and where the work stands.
    """
    from agent_recall_core import arguments  # The hook, which calls `compose`, has none to check.

    is_lite = arguments.choice("mode", mode, ("full", "lite")) == "lite"
    task = arguments.text("context", context, required=False)
    memory.store.session = new_id()
    briefing = compose(memory, task, memory.store.session)
    return briefing.lite() if is_lite else briefing


def compose(memory: Memory, context: str = "", session: str = "") -> Briefing:
    store, index = memory.store, memory.store.index
    store.catch_up()
    record_checkout(memory)
    index.refresh()
    every_rule = rulebook.load(store, memory.project)
    rules = in_force(every_rule)
    counts = rulebook.counts(store, rules)
    pinned = [rule for rule in reversed(rules) if rule.is_pinned]
    ordered = [*pinned, *relevance.bearing_on(rules, context)[:3], *rulebook.by_importance(rules, counts)]
    ordered = list({rule.id: rule for rule in ordered}.values())

    latest, identity = files.latest(store, memory.project), _identity(memory)
    is_shared = not memory.settings.clean_slate
    situation = context or f"{latest.next} {latest.summary} {identity}"
    elsewhere = _cross_project(memory, situation) if is_shared else {}
    strongest = (
        index.most_confirmed(6, home=memory.project, kind="insight", status=IN_FORCE) if is_shared else []
    )
    strongest = [entry for entry in strongest if entry.path not in elsewhere]
    lists = {
        "insights": [
            f"{one_line(entry.title, _LONGEST_INSIGHT)} ({entry.confirmations}x)" for entry in strongest
        ],
        "cross_project": list(elsewhere.values()),
        "rooms": [f"{one_line(room.slug, 30)} ({room.memories})" for room in ranked_rooms(memory)],
        "projects": [] if memory.place.found else known_projects(store),
    }
    shown = {name: _fit(items, _BUDGET[name], _MAX_ITEMS[name]) for name, items in lists.items()}
    totals = {name: len(items) for name, items in lists.items()}
    if is_shared:
        totals["insights"] = index.count(kind="insight") - sum(
            layout.kind_of(path) == "insight" for path in elsewhere
        )
    warnings = (dreams.warning(store.root), health_line(memory, every_rule, counts))
    briefing = Briefing(
        project=memory.project if memory.place.found else None,
        identity=identity,
        insights=shown["insights"],
        rooms=shown["rooms"],
        phase=_phase(memory),
        last_session=one_line(f"{latest.date}, {latest.summary}", 220) if latest.date else "",
        next=one_line(latest.next, 180),
        blocked=one_line(latest.blocked, 100),
        cross_project=shown["cross_project"],
        projects=shown["projects"],
        omitted={
            name: total - len(shown[name]) for name, total in totals.items() if total > len(shown[name])
        },
        health=one_line("; ".join(filter(None, warnings)), _LONGEST_HEALTH),
        unsettled=unsettled_line(rules),
    )
    fitting = _fit_rules(ordered, BRIEFING_BUDGET - len(fence(briefing.card())) - _RULES_FRAME)
    _count_as_shown(memory, fitting, session)
    left_out = {"rules": len(ordered) - len(fitting)} if len(fitting) < len(ordered) else {}
    return replace(
        briefing,
        rules=[one_line(rule.text, _LONGEST_RULE) for rule in fitting],
        recorded_by_agent=[one_line(rule.text, _LONGEST_RULE) for rule in fitting if rule.is_agents_record],
        omitted=left_out | briefing.omitted,
    )


def known_projects(store: Store) -> list[str]:
    """The most recently active first."""
    return list(dict.fromkeys([*store.index.last_activity(), *projects.listed(store.root)]))


def _fit(items: Iterable[str], characters: int, most: int) -> list[str]:
    fitting: list[str] = []
    for item in items:
        characters -= len(item) + len("\n- ")
        if characters < 0 or len(fitting) == most:
            break
        fitting.append(item)
    return fitting


def _fit_rules(rules: list[Rule], characters: int) -> list[Rule]:
    """As many as fit, taken in the order given. The pinned come first, then those that nothing enforces."""
    fitting = []
    for rule in rules:
        size = len(f"\n- {one_line(rule.text, _LONGEST_RULE)}{_AGENTS_MARK * rule.is_agents_record}")
        if size <= characters:
            characters -= size
            fitting.append(rule)
    return sorted(fitting, key=lambda rule: (not rule.is_pinned, rule.is_enforced))


def _identity(memory: Memory) -> str:
    record = memory.store.storage.read(layout.identity(memory.project))
    return one_line(redact(" ".join(part.text for part in sections(record.body))), 160) if record else ""


def _phase(memory: Memory) -> str:
    active = memory.store.index.latest(under=f"{paths.pipeline(memory.project)}/", status="active")
    if not active:
        return ""
    phase = max(active, key=lambda entry: entry.path)
    record = memory.store.storage.read(phase.path)
    goal = files.section(record, "goal") if record else ""
    return one_line(": ".join(filter(None, [phase.title, goal])), _LONGEST_PHASE)


def _cross_project(memory: Memory, situation: str) -> dict[str, str]:
    """A line for each insight and promoted rule of another project that matches, by its path."""
    index = memory.store.index
    wanted = keywords(situation[:1000])[:32]
    promoted = {entry.path for entry in page.promoted_rules(memory.store)} if wanted else set()
    matches = {}
    for passage, _ in index.search(wanted, Query(situation, kinds=["insight", "correction"], limit=20)):
        if passage.kind != "insight" and passage.path not in promoted:
            continue
        for entry in index.latest(path=passage.path):
            origin = entry.project or entry.origin
            if origin not in (memory.project, layout.GLOBAL):
                matches[entry.path] = f"{one_line(entry.title, _LONGEST_INSIGHT)} ({one_line(origin, 30)})"
    return dict(list(matches.items())[: _MAX_ITEMS["cross_project"]])


def _count_as_shown(memory: Memory, rules: list[Rule], session: str) -> None:
    events = [Event.of("shown", rule.id, memory.project, session, session) for rule in rules]
    try:
        if events:
            memory.store.log([*events, Event.of("started", SESSIONS, memory.project, session, session)])
    except StoreError as error:  # A read-only store can still brief.
        failures.record(memory.store.root, "counting", error)
