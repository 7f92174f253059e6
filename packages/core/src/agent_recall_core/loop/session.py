"""One hook's view of the store and of its session."""

from __future__ import annotations

import os
from functools import cache, cached_property, partial

from agent_recall_core.loop.messages import HookEvent
from agent_recall_core.loop.notes import Notes
from agent_recall_core.quick_typing import TYPE_CHECKING
from agent_recall_core.store import files, layout, projects, pulls, settings, version
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules.ledger import pause, snapshot
from agent_recall_rules.ledger.rule import Rule, in_force

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_core.memory import Memory, Store
    from agent_recall_core.records import Event
    from agent_recall_rules.guards.history import ProgressOf
    from agent_recall_rules.ledger.activity import Activity

_PATIENCE = 5
_MOST_CHANGES = 20
_INDEXING_BUDGET = 0.5


class Session:
    def __init__(self, event: HookEvent, root: str, project: str | None) -> None:
        version.check(root)
        self.event = event
        self.root = root
        if pulls.has_news(root):  # First, since it may change which project this is.
            store = _open(root)
            store.catch_up()
            store.close()
        self.place = _project_of(event, root, project)
        self.is_paused = pause.minutes_left(root, self.place.slug) > 0
        self.settings = settings_in_force(root, self.place.slug)
        # While the rules are plain files, so are the events, and a hook can append them itself.
        self._needed_the_storage = False

    @cached_property
    def memory(self) -> Memory:
        """The whole application. Opening it loads the plugins, which a tool call's hook has no time for."""
        from agent_recall_core.memory import Memory

        return Memory(_open(self.root), self.place, self.event.cwd)

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.file(".jsonl"))

    @cached_property
    def activity(self) -> Activity:
        from agent_recall_rules.ledger.activity import Activity

        return Activity(self.root, self.event.session)

    def file(self, suffix: str) -> str:
        return os.path.join(self.root, layout.SESSIONS, fingerprint(self.event.session) + suffix)

    def progress_in(self, top: str) -> ProgressOf:
        """What the session has changed and run in a repository. It is read only if a guard asks."""
        return lambda check: self.activity.progress_of(check, top)

    def rules(self, project: str = "") -> list[Rule]:
        """The rules in force, in this project or another."""
        return in_force(self.all_rules(project))

    def all_rules(self, project: str = "") -> list[Rule]:
        """Of every status; from the snapshot, while no rule file has changed."""
        if not os.path.isdir(self.root):
            return []
        slug, scan = project or self.place.slug, cache(partial(files.scan, self.root))
        known, present = snapshot.read(self.root, slug), snapshot.stamps(scan, slug)
        # Only a plugin can read rules in JSON, so the snapshot holds once the plugins have agreed with it.
        foreign = [
            item
            for each in layout.rule_folders(slug)
            for item in scan(each).items()
            if item[0].endswith(".json")
        ]
        state = partial(_state_of_rules, [*present.items(), *foreign])
        if known is not None and (
            state(known) in self.notes.all("rules") if foreign else snapshot.is_current(known, present)
        ):
            return [rule for _, rule in known.values()]
        from agent_recall_rules.ledger import rulebook

        self._needed_the_storage = True
        rules = rulebook.load(self.memory.store, slug)
        if foreign:
            self.note("rules", state(snapshot.read(self.root, slug) or {}))
        return rules

    def log(self, event_type: str, rule_ids: Iterable[str], occasion: str = "") -> None:
        """Count something once per session and occasion."""
        from agent_recall_core.records import Event

        session, slug = self.event.session, self.place.slug
        self.append(
            [Event.of(event_type, rule_id, slug, session, session + occasion) for rule_id in rule_ids]
        )

    def append(self, new: list[Event]) -> None:
        """A count that cannot be written changes no answer."""
        from agent_recall_core.errors import StoreError
        from agent_recall_core.store import events

        try:
            if self._needed_the_storage:
                self.memory.store.log(new)
            else:
                events.append(self.root, new)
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

    def agents_changes(self) -> list[str]:
        """A line for the user about each change that an agent has made to the rules since the last look."""
        from agent_recall_rules.ledger import notices

        changes = notices.collect(self.root, self.place.slug)
        if changes:
            self.note("recent", [rule_id for rule_id, _ in reversed(changes)])
        lines, more = [line for _, line in changes[:_MOST_CHANGES]], len(changes) - _MOST_CHANGES
        return [*lines, f"And {more} more: agent-recall corrections list"] if more > 0 else lines

    def report(self, task: str, error: BaseException) -> None:
        from agent_recall_core.store import failures

        failures.record(self.root, task, error)


def settings_in_force(root: str, project: str) -> settings.Settings:
    chosen = settings.load(root, project)
    return chosen._replace(guards="off", capture=False) if pause.minutes_left(root, project) else chosen


def _open(root: str) -> Store:
    from agent_recall_core.memory import Store

    return Store(root, patience=_PATIENCE, indexing_budget=_INDEXING_BUDGET)


def _state_of_rules(on_disk: list[tuple[str, int]], known: snapshot.Snapshot) -> str:
    return fingerprint(repr([sorted(on_disk), [stamp for stamp, _ in known.values()]]))


def _project_of(event: HookEvent, root: str, name: str | None) -> projects.Project:
    """That of the working directory, unless the agent has only stepped into a repository inside its own."""
    inner = projects.resolve(root, name, event.cwd)
    if not event.workspace or event.workspace == inner.top:
        return inner
    workspace = os.path.realpath(event.workspace)
    if inner.top.startswith(workspace + os.sep) and os.path.exists(os.path.join(workspace, ".git")):
        outer = projects.resolve(root, name, workspace)
        # A worktree is the same project, and keeps its own top.
        if outer.top == workspace and outer.slug != inner.slug:
            return outer
    return inner
