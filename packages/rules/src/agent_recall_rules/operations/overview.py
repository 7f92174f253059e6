"""How a project's rules stand at a glance, and which of them wait for the user."""

from dataclasses import dataclass

from agent_recall_core import clock
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules import settings
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.operations import unsettled
from agent_recall_rules.operations.results import local_time_of
from agent_recall_rules.operations.stops import Stop, corrections_log
from agent_recall_rules.team import trust

_WEEK = 7
_ALL_STOPS = 10_000


@dataclass(frozen=True)
class Attention:
    message: str
    command: str
    """What to type after `agent-recall` about it."""


@dataclass(frozen=True)
class RulesOverview(Result):
    project: str
    active: int
    guarded: int
    """The active rules that a guard checks."""
    stops_this_week: int
    last_stop: Stop | None
    attention: list[Attention]

    def card(self, *more: tuple[str, str | None]) -> str:
        """`more` are further rows, each a label and a value."""
        rules = f"{self.active} active, {self.guarded} with a guard" if self.active else "none yet"
        last = self.last_stop
        lines = rows(
            ("Rules", rules),
            ("Stops", f"{self.stops_this_week} in the last {_WEEK} days" if self.active or last else ""),
            ("Last stop", last and f"{local_time_of(last.at)}  {one_line(last.call, 48)}"),
            *more,
        )
        return "\n".join([f"Project {self.project}", *lines])


def corrections_overview(memory: Memory) -> RulesOverview:
    """Count this project's rules and recent stops, and name what waits for the user."""
    rules = rulebook.in_scope(memory)
    active = in_force(rules)
    stops = corrections_log(memory, limit=_ALL_STOPS).stops
    week_ago = clock.now(-_WEEK)
    return RulesOverview(
        project=memory.project,
        active=len(active),
        guarded=sum(rule.guard is not None for rule in active),
        stops_this_week=sum(stop.at >= week_ago for stop in stops),
        last_stop=stops[0] if stops else None,
        attention=[*_switched_off(memory), *_waiting(memory, rules, active)],
    )


def untrusted_count(memory: Memory) -> int:
    """How many of the repository's rules wait for the user's trust."""
    top = memory.place.top
    return len(trust.of_checkout(memory.store.root, memory.project, top).waiting) if top else 0


def _switched_off(memory: Memory) -> list[Attention]:
    found, chosen = [], settings.of(memory)
    if minutes := settings.minutes_paused(memory.store.root, memory.project):
        found.append(
            Attention(f"Guards and capture are paused for {count(minutes, 'minute')}.", "pause --off")
        )
    if chosen.guards != "enforce":
        message = "Guards are off." if chosen.guards == "off" else "Guards only warn."
        found.append(Attention(message, "config guards enforce"))
    if not chosen.capture:
        found.append(Attention("Corrections are not captured.", "config capture on"))
    return found


def _waiting(memory: Memory, rules: list[Rule], active: list[Rule]) -> list[Attention]:
    candidates = sum(rule.status == "candidate" and rule.is_live for rule in rules)
    reasons = [unsettled.reason(memory.store, rule) for rule in active]
    untrusted = untrusted_count(memory)
    kinds = (
        (candidates + reasons.count("unconfirmed"), "rule", "to confirm or turn down", "corrections review"),
        (untrusted, "team rule", "that you have not trusted yet", "corrections trust"),
        (reasons.count("old_guard"), "guard", "from an earlier version to check", "corrections unsettled"),
    )
    return [Attention(f"{count(n, noun)} {what}.", command) for n, noun, what, command in kinds if n]
