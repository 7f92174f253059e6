"""`pause`: no guards and no capture in a project for a while."""

from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count
from agent_recall_rules import settings

_LONGEST_PAUSE = 7 * 24 * 60


@dataclass(frozen=True)
class Pause(Result):
    project: str
    minutes: int
    """How long the pause lasts; 0 once it has ended."""

    def card(self) -> str:
        if not self.minutes:
            return f"Guards and capture are no longer paused in {self.project}."
        return (
            f"No guards and no capture in {self.project} for {count(self.minutes, 'minute')}. "
            "To end that sooner: agent-recall pause --off"
        )


def pause(memory: Memory, minutes: int = 60, *, off: bool = False) -> Pause:
    """Check no guard and capture nothing in this project for a while; or with `off`, end that."""
    if off:
        settings.resume(memory.store.root, memory.project)
        return Pause(memory.project, 0)
    if arguments.positive("number of minutes", minutes) > _LONGEST_PAUSE:
        raise InputError("A pause lasts a week at most. For longer, use `agent-recall config guards off`.")
    with memory.writing():
        settings.pause(memory.store.root, memory.project, minutes)
    return Pause(memory.project, minutes)
