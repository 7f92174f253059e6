"""Sends an event to the handlers that want it, importing those alone, and joins their answers."""

import os

from agent_recall_core.loader.hook_table import FAILURES
from agent_recall_core.loader.manager import Plugins
from agent_recall_core.loop.session import Session
from agent_recall_core.store import layout
from agent_recall_core.types.events import HookEvent, Reply

_MAX_PATH = 4096
_DECISIONS = {"pre_tool": ("deny", "ask"), "stop": ("block",)}


def respond(
    event: HookEvent, root: str | None = None, project: str | None = None, *, plugins: Plugins | None = None
) -> Reply:
    """The answer of all handlers. One that fails is reported, and the others still answer."""
    event = event._replace(cwd=_as_path(event.cwd), workspace=_as_path(event.workspace))
    session = Session(event, layout.find_root(root), project, plugins)
    if "<" in event.prompt:
        from agent_recall_core.loop.private import hide_private

        hide_private(session)
    reply = Reply()
    for handler in session.plugins.implementations("handle_event"):
        if handler.events and event.kind not in handler.events:
            continue
        try:
            reply = reply.plus(_checked(session.plugins.call(handler, {"session": session}), event))
        except FAILURES as error:
            session.plugins.report(f"plugin {handler.plugin} (hook {event.kind})", error)
    if not reply.recalled:
        return reply
    from agent_recall_core.text.fence import fence

    return Reply(context=fence(reply.recalled)).plus(reply._replace(recalled=""))


def _checked(answer: object, event: HookEvent) -> Reply:
    if answer is None:
        return Reply()
    if not isinstance(answer, Reply) or not all(isinstance(field, str) for field in answer):
        raise TypeError(f"a handler returns None or a Reply of strings, not {answer!r}")
    if answer.decision not in ("", *_DECISIONS.get(event.kind, ())):
        raise ValueError(f"{answer.decision!r} is no decision on a {event.kind} event")
    return answer


def _as_path(text: str) -> str:
    """What no system would take for a path counts as absent, so that the guards still run."""
    try:
        return text if len(text) <= _MAX_PATH and b"\0" not in os.fsencode(text) else ""
    except UnicodeError:
        return ""


def record_failure(root: str | None, source: str, error: BaseException | str) -> None:
    """Keep a hook's failure for `doctor` and the next briefing. Never raises."""
    from agent_recall_core.store import failures

    failures.record(layout.find_root(root), source, error)
