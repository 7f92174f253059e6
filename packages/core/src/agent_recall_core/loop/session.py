"""One hook's view of the store, and the notes that the hooks of a session leave for each other."""

from __future__ import annotations

import json
import os
import zlib
from functools import cache, cached_property, partial

from agent_recall_core.corrections import snapshot
from agent_recall_core.corrections.rule import Rule, in_force
from agent_recall_core.loop.messages import HookEvent
from agent_recall_core.quick_typing import TYPE_CHECKING, Any
from agent_recall_core.store import files, layout, projects, pulls, settings, version

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_core.memory import Memory, Store
    from agent_recall_core.records import Event

NOTES = f"{layout.LOCAL}/sessions"
_PATIENCE = 5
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
        self.settings = settings.load(root, self.place.slug)
        # While the rules are plain files, so are the events, and a hook can append them itself.
        self._needed_the_storage = False
        self._notes_file = os.path.join(root, NOTES, f"{fingerprint(event.session)}.jsonl")

    @cached_property
    def memory(self) -> Memory:
        """The whole application. Opening it loads the plugins, which a tool call's hook has no time for."""
        from agent_recall_core.memory import Memory

        return Memory(_open(self.root), self.place, self.event.cwd)

    def rules(self) -> list[Rule]:
        """The rules in force, from the snapshot while no rule file has changed."""
        if not os.path.isdir(self.root):
            return []
        slug, scan = self.place.slug, cache(partial(files.scan, self.root))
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
            state(known) in self.notes("rules") if foreign else snapshot.is_current(known, present)
        ):
            return in_force(rule for _, rule in known.values())
        from agent_recall_core.corrections import rulebook

        self._needed_the_storage = True
        rules = rulebook.load(self.memory.store, slug)
        if foreign:
            self.note("rules", state(snapshot.read(self.root, slug) or {}))
        return in_force(rules)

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

    def notes(self, name: str) -> list[Any]:
        """The values noted under a name, oldest first."""
        return [row[name] for row in self._notes if name in row]

    def last_note(self, name: str, default: Any) -> Any:
        return next(reversed(self.notes(name)), default)

    def note(self, name: str, value: object) -> bool:
        """Append, so that parallel hooks lose nothing, and say whether it was kept. Notes hold no text."""
        self._notes.append({name: value})
        try:
            version.initialise(self.root)
            files.append_lines(self._notes_file, [json.dumps({name: value})], durable=False)
        except OSError as error:
            self.report("keeping session notes", error)
            return False
        return True

    def report(self, task: str, error: BaseException) -> None:
        from agent_recall_core.store import failures

        failures.record(self.root, task, error)

    @cached_property
    def _notes(self) -> list[dict[str, Any]]:
        return files.json_lines(files.read(self._notes_file))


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


def fingerprint(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
