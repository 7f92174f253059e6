"""`session_start`: what an agent should know first, within a fixed budget whatever the store holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from agent_recall_core.errors import StoreError
from agent_recall_core.index.passages import sections
from agent_recall_core.memory import READERS_WAIT, Memory, Store
from agent_recall_core.operations.health import Health
from agent_recall_core.records import new_id
from agent_recall_core.results import Result
from agent_recall_core.store import layout, projects
from agent_recall_core.text.fence import fence
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

BRIEFING_BUDGET = 4000
"""The most characters that a briefing takes, with its fence."""
_LONGEST_SECTION, _MOST_LINES = 300, 5
AGENTS_MARK = " (recorded by an agent)"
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
    last_reply: str = ""
    """What the agent said last in this project, which nobody has verified."""
    cross_project: list[str] = field(default_factory=list)
    projects: list[str] = field(default_factory=list)
    omitted: dict[str, int] = field(default_factory=dict)
    """How many items of each list did not fit."""
    health: str = ""
    recorded_by_agent: list[str] = field(default_factory=list)
    """Those of the rules that an agent recorded, and that the user has not confirmed."""
    unsettled: str = ""
    """Which rules lack a guard."""
    sections: dict[str, list[str]] = field(default_factory=dict)
    """What other layers have added, by heading."""
    is_failing: bool = False
    """Whether `health` tells of a failure, of which the user should hear directly."""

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
                rule + AGENTS_MARK * (rule in self.recorded_by_agent) for rule in self.rules
            ],
            "Insights": self.insights,
            "Rooms": ", ".join(self.rooms),
            "Phase": self.phase,
            "Last session": self.last_session,
            "Next": self.next,
            "Blocked": self.blocked,
            "Where the work stands, as the agent said in a session (unverified)": self.last_reply,
            **self.sections,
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


class BriefingDraft:
    """A briefing while the layers add to it."""

    def __init__(self, memory: Memory, *, task: str, session: str) -> None:
        self.task = task
        """What the agent is about to do, if it has said so."""
        self.session = session
        self.health = Health(memory)
        self.briefing = Briefing(memory.project if memory.place.found else None, identity=_identity(memory))

    def add_section(self, heading: str, lines: Sequence[str]) -> None:
        """Add the first few lines under a heading. The briefing counts those that do not fit."""
        heading = one_line(heading, 40)
        short = (one_line(redact(line[:1000]), 120) for line in lines)
        room = min(_LONGEST_SECTION, self.room() - BRIEFING_BUDGET // 3)
        if shown := fitting(short, characters=room, most=_MOST_LINES):
            self.update(sections={**self.briefing.sections, heading: shown})
        self.leave_out(heading, len(lines) - len(shown))

    def add_list(
        self, name: str, items: Sequence[str], *, characters: int, most: int, total: int = 0
    ) -> None:
        """Fill a list with the first items that fit, and count the rest of them or of `total`."""
        shown = fitting(items, characters=characters, most=most)
        self.update(**{name: shown})
        self.leave_out(name, max(total, len(items)) - len(shown))

    def update(self, **fields: Any) -> None:
        self.briefing = replace(self.briefing, **fields)

    def leave_out(self, name: str, number: int) -> None:
        if number > 0:
            self.update(omitted={**self.briefing.omitted, name: number})

    def room(self) -> int:
        """How many characters of the budget are left."""
        return BRIEFING_BUDGET - len(fence(self.finish().card()))

    def finish(self) -> Briefing:
        return replace(self.briefing, health=self.health.line(), is_failing=self.health.is_failing)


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
    store = memory.store
    store.catch_up()
    if projects.has_changed(store.root, memory.place):
        # Writing notes where the checkout is now, so that a session that saves nothing counts too.
        with suppress(StoreError), memory.writing():
            pass
    store.index.refresh(within=READERS_WAIT)
    draft = BriefingDraft(memory, task=context, session=session)
    if not memory.place.found:
        draft.add_list("projects", known_projects(store), characters=200, most=12)
    store.ask_layers(lambda layer: layer.brief(memory, draft), reverse=True)
    return draft.finish()


def fitting(items: Iterable[str], *, characters: int, most: int) -> list[str]:
    """The first items that fit, each on a line of its own."""
    kept: list[str] = []
    for item in items:
        characters -= len(item) + len("\n- ")
        if characters < 0 or len(kept) == most:
            break
        kept.append(item)
    return kept


def known_projects(store: Store) -> list[str]:
    """The most recently active first."""
    return list(dict.fromkeys([*store.index.last_activity(), *projects.listed(store.root)]))


def _identity(memory: Memory) -> str:
    record = memory.store.storage.read(layout.identity(memory.project))
    return one_line(redact(" ".join(part.text for part in sections(record.body))), 160) if record else ""
