"""`session_start`: what an agent should know first."""

from collections import Counter
from dataclasses import dataclass, field, replace

from agent_recall_core import arguments
from agent_recall_core.layer.briefing import card, is_empty
from agent_recall_core.memory import Memory
from agent_recall_core.operations.briefing import compose
from agent_recall_core.records import new_id
from agent_recall_core.results import Result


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
        return is_empty(vars(self))

    def lite(self) -> "Briefing":
        dropped = Counter({name: len(getattr(self, name)) for name in ("insights", "rooms", "cross_project")})
        omitted = dict(Counter(self.omitted) + dropped)
        return replace(self, insights=[], rooms=[], last_session="", cross_project=[], omitted=omitted)

    def card(self) -> str:
        return card(vars(self))


def session_start(memory: Memory, context: str | None = None, *, mode: str = "full") -> Briefing:
    """Brief an agent: rules, insights, rooms and the last session. `context` is the task at hand.

    The `mode` "lite" gives only the rules and where the work stands.
    """
    is_lite = arguments.choice("mode", mode, ("full", "lite")) == "lite"
    task = arguments.text("context", context, required=False)
    memory.store.session = new_id()
    briefing = Briefing(**compose(memory, task, memory.store.session))
    return briefing.lite() if is_lite else briefing
