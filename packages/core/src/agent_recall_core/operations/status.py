"""`status`: the board of all projects."""

from dataclasses import dataclass

from agent_recall_core import journal
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.store import projects
from agent_recall_core.text.lines import one_line


@dataclass(frozen=True)
class ProjectLine:
    project: str
    next: str | None
    blocked: str | None
    last_activity: str | None


@dataclass(frozen=True)
class Board(Result):
    projects: list[ProjectLine]

    def card(self) -> str:
        lines = []
        for number, line in enumerate(self.projects, 1):
            lines.append(f"{number}. {line.project}  {line.last_activity or 'nothing saved'}")
            lines += [
                f"   {label}: {text}"
                for label, text in (("Blocked", line.blocked), ("Next", line.next))
                if text
            ]
        return "\n".join(lines) or "No projects yet. `agent-recall remember TEXT` in a repository starts one."


def status(memory: Memory) -> Board:
    """List every project with its next step and blockers, the most recently active first."""
    store = memory.store
    store.index.refresh()
    activity = store.index.last_activity()
    lines = []
    for slug in dict.fromkeys([*activity, *projects.all_slugs(store.root)]):
        latest = journal.latest(store, slug)
        step, blocked = one_line(latest.next, 300), one_line(latest.blocked, 300)
        lines.append(ProjectLine(slug, step or None, blocked or None, activity.get(slug)))
    return Board(lines)
