"""A hook's tool call as the guards see it: once for each repository that it acts in, with its rules."""

from __future__ import annotations

import json
import os
from functools import cached_property
from typing import TYPE_CHECKING

from agent_recall_core import projects
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.events import HookEvent
from agent_recall_rules import settings
from agent_recall_rules.guards import triggers
from agent_recall_rules.handlers.session import Session

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.history import Progress
    from agent_recall_rules.ledger.rule import Rule

_MAX_REPOSITORIES = 8


class View:
    """The event as one repository sees it."""

    def __init__(self, session: Session, project: str, top: str) -> None:
        self._session = session
        self._project = project
        self.top = top
        self.call = session.call_in(top, confined=True)
        is_own = project == session.place.slug or session.is_paused
        self.mode = (session.settings if is_own else settings.in_force(session.root, project)).guards
        """That project's `guards` setting."""

    @cached_property
    def rules(self) -> list[Rule]:
        return self._session.rules_of(self._project, self.top)

    def rules_triggered(self, also: triggers.Trigger | None = None) -> list[Rule]:
        """At least those that the call triggers, and those that have the trigger `also`."""
        return self._session.rules_of(
            self._project, self.top, lambda trigger: trigger == also or triggers.is_in(self.call, trigger)
        )

    def violations(self) -> list[Violation]:
        if not (rules := self.rules_triggered()):
            return []
        from agent_recall_rules.ledger.enforcement import broken_by

        return [Violation(rule, self) for rule in broken_by(rules, self.call, self.progress_of)]

    def progress_of(self, check: Check) -> Progress:
        """What the session has changed and run here. It is read only if a guard asks."""
        return self._session.activity.progress_of(check, self.top)


class Violation:
    def __init__(self, rule: Rule, view: View) -> None:
        from agent_recall_rules.ledger.enforcement import decide

        self.rule = rule
        self.view = view
        self.action = decide([rule], view.mode)
        """The guard's, under its project's `guards` setting."""


def views(session: Session, others: Iterable[str] = ()) -> list[View]:
    """The session's own repository comes first. `others` are more, beside those that the call reaches."""
    place = session.place
    own = View(session, place.slug, place.top or session.event.cwd)
    reached = own.call.repositories if session.event.tool else []
    tops = list(dict.fromkeys([*reached, *others]))[:_MAX_REPOSITORIES]
    name = place.slug if place.is_named else None
    return [own, *(View(session, projects.resolve(session.plugins, name, top).slug, top) for top in tops)]


def identity(event: HookEvent) -> str:
    """The same for the same call by the same agent, however it is described."""
    essence = event.arguments.get("command") or event.arguments
    return fingerprint(json.dumps([event.agent, event.tool, essence], sort_keys=True))


def occasion(event: HookEvent) -> str:
    """The same for two deliveries of one event, where the client gives the call or the turn an id."""
    known = event.call_id or event.turn
    return fingerprint(known + identity(event)) if known else os.urandom(8).hex()
