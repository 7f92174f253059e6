"""One hook's view of the store and of its session."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING

from agent_recall_core import projects
from agent_recall_core.loader.manager import Plugins
from agent_recall_core.loop.notes import Notes
from agent_recall_core.store import layout, pulls, version
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.events import HookEvent

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from agent_recall_core.memory import Memory, Store
    from agent_recall_core.records import Event

    Shared = TypeVar("Shared")

_PATIENCE = 5
_INDEXING_BUDGET = 0.5


class Session:
    """What a handler is given: the `event`, the store's `root` and the project's `place`."""

    def __init__(
        self, event: HookEvent, root: str, project: str | None = None, plugins: Plugins | None = None
    ) -> None:
        version.check(root)
        self.event = event
        self.root = root
        self.plugins = plugins.for_store(root) if plugins else Plugins(root)
        if pulls.has_news(root):  # First, since it may change which project this is.
            store = _open(root, self.plugins)
            store.catch_up()
            store.close()
        self.place = _project_of(event, self.plugins, project)
        self._shared: dict[object, Any] = {}

    @cached_property
    def memory(self) -> Memory:
        """The whole application. Opening it takes longer than all else that a tool call's hook does."""
        from agent_recall_core.memory import Memory

        return Memory(_open(self.root, self.plugins), self.place, self.event.cwd)

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.file(".jsonl"))

    def shared(self, make: Callable[[Session], Shared]) -> Shared:
        """What `make` gives for this session, made once for all the handlers of this event."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: Shared = self._shared[make]
        return made

    def file(self, suffix: str) -> str:
        """The path of a file that belongs to this session, and is deleted with its notes."""
        return os.path.join(self.root, layout.SESSIONS, fingerprint(self.event.session) + suffix)

    def append(self, new: list[Event]) -> None:
        """A count that cannot be written changes no answer."""
        from agent_recall_core.errors import StoreError
        from agent_recall_core.store import events

        try:
            if self.plugins.keeps_files:
                events.append(self.root, new)
            else:
                self.memory.store.log(new)
        except (OSError, StoreError) as error:
            self.report("counting", error)

    def note(self, name: str, value: object) -> bool:
        """Whether it was kept. Notes hold ids and fingerprints, and no text."""
        try:
            version.initialise(self.root)
            self.notes.add(name, value)
        except OSError as error:
            self.report("keeping session notes", error)
            return False
        return True

    def report(self, task: str, error: BaseException) -> None:
        self.plugins.report(task, error)


def _open(root: str, plugins: Plugins) -> Store:
    from agent_recall_core.memory import Store

    return Store(root, plugins, patience=_PATIENCE, indexing_budget=_INDEXING_BUDGET)


def _project_of(event: HookEvent, plugins: Plugins, name: str | None) -> projects.Project:
    """That of the working directory, unless the agent has only stepped into a repository inside its own."""
    inner = projects.resolve(plugins, name, event.cwd)
    if not event.workspace or event.workspace == inner.top:
        return inner
    workspace = os.path.realpath(event.workspace)
    if inner.top.startswith(workspace + os.sep) and os.path.exists(os.path.join(workspace, ".git")):
        outer = projects.resolve(plugins, name, workspace)
        # A worktree is the same project, and keeps its own top.
        if outer.top == workspace and outer.slug != inner.slug:
            return outer
    return inner
