"""A hook's session, with the rules that bind it and the record of what the agent has done."""

from __future__ import annotations

import os
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from agent_recall_core import loop
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules.ledger import snapshot, team_rules
from agent_recall_rules.ledger.rule import Rule, in_force

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_core.memory import Memory
    from agent_recall_core.store.projects import Project
    from agent_recall_rules.guards.history import ProgressOf
    from agent_recall_rules.ledger.activity import Activity

_MOST_CHANGES = 20


class Session:
    """Get it with `session.shared(Session)`, so that later handlers see what the earlier ones found."""

    def __init__(self, session: loop.Session) -> None:
        self._session = session
        self.event = session.event
        self.root = session.root
        self.plugins = session.plugins
        self.settings = session.settings
        self.is_paused = session.is_paused
        self.file = session.file
        self.note = session.note
        self.report = session.report
        self._rules: dict[tuple[str, str], list[Rule]] = {}
        self.users_words: str | None = None
        """After the prompt's handler: what the user may have typed. None for a machine's prompt."""
        self.is_corrected = False
        """After the prompt's handler: whether the prompt states or repeats a rule."""
        self.final_reply: str | None = None
        """After the stop's handler: the agent's last message, if this event has ended the turn."""

    @property
    def place(self) -> Project:
        return self._session.place

    @place.setter
    def place(self, place: Project) -> None:
        self._session.place = place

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
        from agent_recall_core.loop import withheld

        return self._session.shared(withheld.in_session)(text)

    def progress_in(self, top: str) -> ProgressOf:
        """What the session has changed and run in a repository. It is read only if a guard asks."""
        return lambda check: self.activity.progress_of(check, top)

    def rules(self) -> list[Rule]:
        """The rules in force here."""
        return in_force(self.all_rules())

    def all_rules(self) -> list[Rule]:
        """Of every status."""
        return self.rules_of(self.place.slug, self.place.top)

    def rules_of(self, project: str, top: str) -> list[Rule]:
        """The user's rules for a project, with the team's that its checkout at `top` holds."""
        if (project, top) not in self._rules:
            self._rules[project, top] = team_rules.merged_with(
                self._personal(project), self.root, project, top
            )
        return self._rules[project, top]

    def note_rules_changed(self) -> None:
        """The rules are read once for an event, unless its handler says this."""
        self._rules.clear()

    def _personal(self, slug: str) -> list[Rule]:
        """From the snapshot, while no rule file has changed."""
        if not os.path.isdir(self.root) and len(self.plugins.implementations("open_storage")) == 1:
            return []
        scan = cache(partial(files.scan, self.root))
        known, present = snapshot.read(self.root, slug), snapshot.stamps(scan, slug)
        # Only a plugin can read rules in JSON, so the snapshot holds once the plugins have agreed with it.
        foreign = [
            item
            for each in layout.rule_folders(slug)
            for item in scan(each).items()
            if item[0].endswith(".json")
        ]
        state = partial(_state_of_rules, [*present.items(), *foreign])
        if (
            known is not None
            and self.plugins.keeps_files
            and (state(known) in self.notes.all("rules") if foreign else snapshot.is_current(known, present))
        ):
            return [rule for _, rule in known.values()]
        from agent_recall_rules.ledger import rulebook

        rules = rulebook.load(self.memory.store, slug)
        if foreign:
            self.note("rules", state(snapshot.read(self.root, slug) or {}))
        return rules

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


def _state_of_rules(on_disk: list[tuple[str, int]], known: snapshot.Snapshot) -> str:
    return fingerprint(repr([sorted(on_disk), [stamp for stamp, _ in known.values()]]))
