"""A hook's session, with the rules that bind it and the record of what the agent has done."""

from __future__ import annotations

import os
from functools import cached_property, partial
from typing import TYPE_CHECKING

from agent_recall_core import loop
from agent_recall_core.store import files
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules import settings
from agent_recall_rules.ledger import snapshot
from agent_recall_rules.team import trust_file

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from agent_recall_core.memory import Memory
    from agent_recall_core.projects import Project
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.triggers import Trigger
    from agent_recall_rules.ledger.activity import Activity
    from agent_recall_rules.ledger.rule import Rule

_MOST_CHANGES = 20


class Session:
    """Get it with `session.shared(Session)`, so that later handlers see what the earlier ones found."""

    def __init__(self, session: loop.Session) -> None:
        self._session = session
        self.event = session.event
        self.root = session.root
        self.plugins = session.plugins
        self.settings = settings.in_session(session)
        self.is_paused = settings.minutes_paused(session.root, session.place.slug) > 0
        self.file = session.file
        self.note = session.note
        self.report = session.report
        self._snapshots: dict[str, snapshot.Snapshot] = {}
        self._in_force: list[Rule] | None = None
        self.users_words: str | None = None
        """After the prompt's handler: what the user may have typed. None for a machine's prompt."""
        self.is_corrected = False
        """After the prompt's handler: whether the prompt states or repeats a rule."""
        self.final_reply: str | None = None
        """After the stop's handler: the agent's last message, if this event has ended the turn."""

    @property
    def place(self) -> Project:
        return self._session.place

    @property
    def memory(self) -> Memory:
        return self._session.memory

    @property
    def notes(self) -> loop.Notes:
        return self._session.notes

    @cached_property
    def activity(self) -> Activity:
        from agent_recall_rules.ledger.activity import Activity

        return Activity(self.root, self.event.session)

    def mask(self, text: str) -> str:
        """As `withhold`, for what is logged at every call: it costs nothing until something is private."""
        return self.withhold(text) if self.notes.all("private") else text

    def withhold(self, text: str) -> str:
        """The text without the words that the user has forgotten or has called private."""
        from agent_recall_rules.handlers import withheld

        return self._session.shared(withheld.in_session)(text)

    @cached_property
    def call(self) -> ToolCall:
        """The event's tool call, wherever it acts."""
        return self.call_in(self.place.top, confined=False)

    def call_in(self, top: str, *, confined: bool) -> ToolCall:
        from agent_recall_rules.guards.call import ToolCall

        event = self.event
        call = ToolCall(
            event.tool, event.arguments, event.cwd, top, confined=confined, own_name=event.own_tool
        )
        if event.changes:
            from agent_recall_rules.guards.effect import FileEffect

            locate = call.scope.locate
            call.files = [
                FileEffect(kind, locate(path), *texts) for kind, path, *texts in event.changes if path
            ]
        return call

    def rules(self) -> list[Rule]:
        """The rules in force here."""
        if self._in_force is None:
            self._in_force = self.rules_of(self.place.slug, self.place.top)
        return self._in_force

    def rules_of(
        self, project: str, top: str, triggers: Callable[[Trigger], bool] | None = None
    ) -> list[Rule]:
        """The user's rules in force in a project, with the team's that its checkout at `top` holds.

        With `triggers`, rules whose guards have none of them may be left out.
        """
        personal = self.snapshot_of(project)
        if os.path.exists(trust_file(self.root, project)):
            from agent_recall_rules.ledger import team_rules

            rules = team_rules.merged_with(personal.rules(), self.root, project, top)
        else:
            rules = personal.triggered(triggers) if triggers else personal.rules()
        if not rules:
            return []
        from agent_recall_rules.ledger.rule import in_force

        return in_force(rules)

    def snapshot_of(self, project: str) -> snapshot.Snapshot:
        if project not in self._snapshots:
            self._snapshots[project] = self._read_snapshot(project)
        return self._snapshots[project]

    def reload_rules(self) -> None:
        """After a rule was saved, which may also have given the project its folder."""
        from agent_recall_rules.ledger import rulebook

        self._session.place, self._in_force = self.memory.place, None
        self._snapshots = {self.place.slug: rulebook.current_snapshot(self.memory.store, self.place.slug)}

    def _read_snapshot(self, project: str) -> snapshot.Snapshot:
        """Without opening the storage, while no rule file has changed."""
        if not os.path.isdir(self.root) and len(self.plugins.implementations("open_storage")) == 1:
            return snapshot.Snapshot.of([], {})
        known = snapshot.read(self.root, project)
        present = snapshot.stamps(partial(files.scan, self.root), project)
        # Only a plugin can read rules in JSON, so the snapshot holds once the plugins have agreed with it.
        has_json = any(path.endswith(".json") for path in present.keys() - (known.stamps if known else ()))
        if known and self.plugins.keeps_files:
            if has_json and _state(present, known) in self.notes.all("rules"):
                return known
            if not has_json and known.is_current(present):
                return known
        from agent_recall_rules.ledger import rulebook

        known = rulebook.current_snapshot(self.memory.store, project)
        if has_json:
            self.note("rules", _state(present, known))
        return known

    def log(self, event_type: str, rule_ids: Iterable[str], occasion: str = "") -> None:
        """Count something once per session and occasion."""
        from agent_recall_core.records import Event

        session, slug = self.event.session, self.place.slug
        self._session.append(
            [Event.of(event_type, rule_id, slug, session, session + occasion) for rule_id in rule_ids]
        )

    def agents_changes(self) -> list[str]:
        """A line for the user about each change that an agent has made to the rules since the last look."""
        from agent_recall_rules.ledger import notices

        changes = notices.collect(self.root, self.place.slug)
        if changes:
            self.note("recent", [rule_id for rule_id, _ in reversed(changes)])
        lines, more = [line for _, line in changes[:_MOST_CHANGES]], len(changes) - _MOST_CHANGES
        return [*lines, f"And {more} more: agent-recall corrections list"] if more > 0 else lines


def _state(on_disk: dict[str, int], known: snapshot.Snapshot) -> str:
    return fingerprint(repr([sorted(on_disk.items()), sorted(known.stamps.items())]))
