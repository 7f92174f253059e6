"""A hook's tool call as the guards see it: once for each repository that it acts in, with its rules."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, NamedTuple

from agent_recall_core.loop.session import settings_in_force
from agent_recall_core.store import projects
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.events import HookEvent
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.effect import FileEffect
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger.rule import Rule, in_force

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_rules.guards.history import ProgressOf

_MAX_REPOSITORIES = 8
_LONGEST_CALL = 500


class View(NamedTuple):
    call: ToolCall
    rules: list[Rule]
    mode: str
    """That project's `guards` setting."""
    progress_of: ProgressOf


def views(session: Session, others: Iterable[str] = ()) -> list[View]:
    """The session's own repository comes first. `others` are more, beside those that the call reaches."""
    own = _view(session, session.place.top or session.event.cwd, session.place.slug)
    tops = list(dict.fromkeys([*own.call.repositories, *others]))[:_MAX_REPOSITORIES]
    return [
        own,
        *(_view(session, top, projects.resolve(session.root, _name(session), top).slug) for top in tops),
    ]


def whole(session: Session) -> ToolCall:
    """The call, wherever it acts."""
    return _call(session.event, session.place.top, confined=False)


def identity(event: HookEvent) -> str:
    """The same for the same call by the same agent, however it is described."""
    essence = event.arguments.get("command") or event.arguments
    return fingerprint(json.dumps([event.agent, event.tool, essence], sort_keys=True))


def occasion(event: HookEvent) -> str:
    """The same for two deliveries of one event, where the client gives the call or the turn an id."""
    known = event.call_id or event.turn
    return fingerprint(known + identity(event)) if known else os.urandom(8).hex()


def as_example(call: ToolCall) -> str | dict[str, str]:
    """The call in brief and without secrets, in the form of a guard's example."""
    from agent_recall_core.text.redact import redact

    command = call.arguments.get("command")
    if call.commands and isinstance(command, str):
        # Cut with a wide margin first, so that the cut cannot leave half a secret unrecognised.
        return redact(command[: 20 * _LONGEST_CALL])[:_LONGEST_CALL]
    if not call.files:
        return {"tool": call.name[:100]}
    path = redact(call.files[0].location.path.removeprefix(f"{call.root}/"))[:_LONGEST_CALL]
    return {"path": path} if call.files[0].kind != "read" else {"tool": call.name, "path": path}


def in_words(example: str | dict[str, str]) -> str:
    if isinstance(example, str):
        return example
    return f"{example.get('tool', 'Edit')} {example.get('path', '')}".strip()


def _name(session: Session) -> str | None:
    return session.place.slug if session.place.is_named else None


def _view(session: Session, top: str, project: str) -> View:
    is_own = project == session.place.slug
    mode = (
        session.settings if is_own or session.is_paused else settings_in_force(session.root, project)
    ).guards
    call = _call(session.event, top, confined=True)
    return View(call, in_force(session.rules_of(project, top)), mode, session.progress_in(top))


def _call(event: HookEvent, top: str, *, confined: bool) -> ToolCall:
    call = ToolCall(event.tool, event.arguments, event.cwd, top, confined=confined, own_name=event.own_tool)
    if event.changes:
        call.files = [
            FileEffect(kind, call.scope.locate(path), *texts) for kind, path, *texts in event.changes if path
        ]
    return call
