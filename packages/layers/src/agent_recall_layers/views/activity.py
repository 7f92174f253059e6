"""`activity`: how much happened on each day."""

from collections import Counter
from dataclasses import dataclass

from agent_recall_core import arguments, clock
from agent_recall_core.memory import Memory
from agent_recall_core.operations.health import SESSIONS
from agent_recall_core.operations.scope import local_day, memories_in_view
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count


@dataclass(frozen=True)
class ActiveDay:
    date: str
    memories: int
    sessions: int
    """Those whose briefing held a rule. No other leaves an event."""


@dataclass(frozen=True)
class Activity(Result):
    days: list[ActiveDay]
    """Oldest first, without those on which nothing happened."""

    def card(self) -> str:
        lines = (f"{day.date}  {day.memories} saved, {count(day.sessions, 'session')}" for day in self.days)
        return "\n".join(lines) or "No activity."


def activity(memory: Memory, days: int = 371, *, all_projects: bool = False) -> Activity:
    """Count the memories saved and the sessions started on each of the last `days` days."""
    index, today = memory.store.index, clock.today()
    first = local_day(clock.now(1 - arguments.positive("number of days", days)))
    index.refresh()
    saved = Counter(index.count_memories("date", **memories_in_view(memory, all_projects) | {"since": first}))
    started = Counter(
        local_day(event.at)
        for event in index.events([SESSIONS], ["started"])
        if all_projects or event.project == memory.project
    )
    dates = sorted(day for day in saved | started if first <= day <= today)
    return Activity([ActiveDay(day, saved[day], started[day]) for day in dates])
