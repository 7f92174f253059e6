"""The one line in a briefing that says what needs attention."""

import os
from collections.abc import Callable

from agent_recall_core.memory import Memory
from agent_recall_core.store import failures
from agent_recall_core.text.lines import count, one_line

_LONGEST = 260
_QUOTED = 65
"""Characters that a question may quote at a time, so that the line still has room for its command."""


class Health:
    """What the line is made of. Layers add to these lists, which it shows in this order."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.alerts: list[str] = []
        """Failures, of which the user hears directly."""
        self.states: list[str] = []
        """What is switched off for now."""
        self.damaged = {problem.path for problem in memory.store.index.problems()}
        """The paths of files with a problem."""
        self.questions: list[Callable[[int], str]] = []
        """What only the user can answer. Each is told how many characters it may quote."""
        self.reminders: list[str] = []

    @property
    def is_failing(self) -> bool:
        return bool(self.alerts or failures.recent(self._memory.store.root))

    def line(self) -> str:
        """Empty when all is well."""
        faults = self._faults()
        notes = [*self.alerts, *self.states]
        if faults:
            notes.append(f"{', '.join(faults)} (`agent-recall doctor`)")
        questions = [ask(_QUOTED // 3 if faults else _QUOTED) for ask in self.questions]
        notes += questions[:1]  # Two would not fit.
        if len(questions) > 1:
            notes.append(f"{len(questions) - 1} more in `agent-recall doctor`")
        notes += self.reminders
        if not self._memory.store.index.is_complete:
            notes.append("the index is still being built")
        return one_line("; ".join(notes), _LONGEST)

    def _faults(self) -> list[str]:
        root, faults = self._memory.store.root, []
        if failed := failures.recent(root):
            last = one_line(failed[-1].source, 40)
            faults.append(f"{count(len(failed), 'failure')} this week, the last in {last}")
        if self.damaged:
            faults.append(f"{count(len(self.damaged), 'file')} with a problem")
        if os.path.isdir(root) and not os.access(root, os.W_OK):
            faults.append("the store is read-only, so nothing is saved")
        return faults
