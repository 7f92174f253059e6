"""`status`, `project_status` and `project_pick`: the board of all projects, and choosing one from it."""

import os
from dataclasses import dataclass

from agent_recall_core import arguments, projects
from agent_recall_core.api import Briefing, InputError, Memory, Result, session_start
from agent_recall_core.results import rows
from agent_recall_core.store import config, layout
from agent_recall_core.store.files import make_folder
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.journal import files
from agent_recall_layers.palace.pipeline import pipeline_current
from agent_recall_layers.palace.salience import ranked_rooms
from agent_recall_layers.projects.listing import known_projects
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import in_force

# In the order of the board.
_MARKS = {"blocked": "⚠", "active": "●", "complete": "✓"}
_COMPLETE = frozenset({"complete", "completed", "done", "finished", "完成", "已完成"})
_RECENT_ENTRIES = 3
_CHOICES = (
    "Pick with `agent-recall status CHOICE`: a number, N for a new project with memory, "
    "or X for a clean slate."
)


@dataclass(frozen=True)
class ProjectLine:
    number: int
    project: str
    state: str
    """`blocked`, `active` or `complete`."""
    next: str | None
    blocked: str | None
    last_activity: str | None
    summary: str | None


@dataclass(frozen=True)
class Board(Result):
    projects: list[ProjectLine]

    def card(self) -> str:
        if not self.projects:
            return "No projects yet. `agent-recall remember TEXT` in a repository starts one."
        lines = []
        for line in self.projects:
            state = "" if line.state == "active" else f"  {line.state}"
            day = line.last_activity or "nothing saved"
            lines.append(f"{line.number}. {_MARKS[line.state]} {line.project}  {day}{state}")
            last = None if line.next or line.blocked else line.summary
            details = (("Blocked", line.blocked), ("Next", line.next), ("Last", last))
            lines += [f"   {label}: {text}" for label, text in details if text]
        return "\n".join([*lines, "", _CHOICES])


@dataclass(frozen=True)
class RoomHealth:
    room: str
    memories: int
    salience: float


@dataclass(frozen=True)
class ProjectStatus(Result):
    project: str
    state: str
    next: str | None
    blocked: str | None
    last_activity: str | None
    phase: str | None
    recent: list[str]
    """A line for each of the newest journal entries."""
    rooms: list[RoomHealth]
    rules: int

    def card(self) -> str:
        rooms = (f"{each.room} ({each.memories}, salience {each.salience:.2f})" for each in self.rooms)
        lines = rows(
            ("Last activity", self.last_activity or "nothing saved"),
            ("Blocked", self.blocked),
            ("Next", self.next),
            ("Phase", self.phase),
            *(("Journal", line) for line in self.recent),
            ("Rooms", ", ".join(rooms)),
            ("Rules", self.rules and f"{count(self.rules, 'rule')} in force"),
        )
        return "\n".join([f"{self.project}: {self.state}", *lines])


@dataclass(frozen=True)
class Picked(Result):
    project: str | None
    clean_slate: bool
    briefing: Briefing | None
    """None for a clean slate."""

    def card(self) -> str:
        if self.briefing:
            return self.briefing.card()
        if not self.project:
            return "Clean slate: nothing was loaded. Work from the task alone."
        return f"Clean slate: {self.project} starts empty, and is shown nothing from other projects."


def status(memory: Memory) -> Board:
    """Number every project, with its next step and blockers: the blocked first, then by last activity."""
    store = memory.store
    store.index.refresh()
    activity = store.index.last_activity()
    listed = [(slug, files.latest(store, slug)) for slug in known_projects(store)]
    listed.sort(key=lambda pair: list(_MARKS).index(_state(pair[1])))
    lines = [
        ProjectLine(
            number=number,
            project=slug,
            state=_state(latest),
            next=_line(latest.next),
            blocked=_line(latest.blocked),
            last_activity=activity.get(slug),
            summary=_line(latest.summary),
        )
        for number, (slug, latest) in enumerate(listed, 1)
    ]
    return Board(lines)


def project_status(memory: Memory, choice: str | int | None = None) -> ProjectStatus:
    """Show one project in depth: this one, or the `choice` of a name or a number from the board."""
    store = memory.store
    store.index.refresh()
    memory = memory if choice in (None, "") else _on_board(memory, str(choice))
    latest, phase = files.latest(store, memory.project), pipeline_current(memory).phase
    newest = store.index.latest(_RECENT_ENTRIES, kind="journal", project=memory.project)
    return ProjectStatus(
        project=memory.project,
        state=_state(latest),
        next=_line(latest.next),
        blocked=_line(latest.blocked),
        last_activity=store.index.last_activity().get(memory.project),
        phase=phase.name if phase else None,
        recent=[
            f"{entry.date} {one_line(files.summary(record), 160)}"
            for entry in newest
            if (record := store.storage.read(entry.path))
        ],
        rooms=[RoomHealth(room.slug, room.memories, room.salience) for room in ranked_rooms(memory)],
        rules=len(in_force(rulebook.load(store, memory.project))),
    )


def project_pick(memory: Memory, choice: str | int, name: str | None = None) -> Picked:
    """Answer the board: a number or a name loads that project's briefing.

    N starts the project `name` with all that was learned elsewhere. X loads nothing, and a project that
    it starts is shown nothing from the others.
    """
    answer = arguments.text("choice", str(choice))
    if answer not in ("N", "n", "X", "x") or (answer in known_projects(memory.store) and not name):
        if name:
            raise InputError("A name goes only with the choices N and X, which start a new project.")
        chosen = _on_board(memory, answer)
        return Picked(chosen.project, clean_slate=False, briefing=session_start(chosen))
    is_clean = answer.upper() == "X"
    if is_clean and not name:
        return Picked(None, clean_slate=True, briefing=None)
    new = Memory(memory.store, arguments.text("new project's name", name), memory.cwd)
    if new.project in known_projects(memory.store):
        raise InputError(
            f"There is a project {new.project} already. Pick it by number, or give another name."
        )
    with new.writing():
        make_folder(os.path.join(new.store.root, layout.project_folder(new.project)))
        if is_clean:
            config.save_value(new.store.root, new.project, "clean_slate", True)
    return Picked(new.project, clean_slate=is_clean, briefing=None if is_clean else session_start(new))


def _on_board(memory: Memory, choice: str) -> Memory:
    names = [line.project for line in status(memory).projects]
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    slug = numbered.get(choice) or projects.named(memory.store.root, choice)
    if slug not in names:
        numbers = f"a number from 1 to {len(names)} or a project's name" if names else "N or X"
        raise InputError(f"{choice!r} is not on the board. Give {numbers}; `agent-recall status` shows it.")
    return Memory(memory.store, projects.Project(slug), memory.cwd)


def _state(latest: files.Latest) -> str:
    if latest.blocked:
        return "blocked"
    said = (latest.next or latest.status).lower().strip(" .!。")
    return "complete" if said in _COMPLETE else "active"


def _line(text: str) -> str | None:
    return one_line(text, 300) or None
