"""Sends an event to its handler, importing that handler alone."""

import os

from agent_recall_core.loop.messages import HookEvent, Reply
from agent_recall_core.loop.session import Session
from agent_recall_core.store import layout
from agent_recall_core.text.private import without_private

_MAX_PATH = 4096
_HANDLERS = {
    "prompt": ("agent_recall_rules.handlers.prompts", "on_prompt"),
    "pre_tool": ("agent_recall_rules.handlers.before_call", "check"),
    "post_tool": ("agent_recall_rules.handlers.after_call", "judge"),
    "task_end": ("agent_recall_rules.handlers.after_call", "end_task"),
    "reply": ("agent_recall_rules.handlers.turn_end", "on_reply"),
    "stop": ("agent_recall_rules.handlers.turn_end", "on_stop"),
    "session_end": ("agent_recall_core.loop.closing", "end_session"),
}


def respond(event: HookEvent, root: str | None = None, project: str | None = None) -> Reply:
    event = event._replace(cwd=_as_path(event.cwd), workspace=_as_path(event.workspace))
    event = event._replace(prompt=without_private(event.prompt))
    session = Session(event, layout.find_root(root), project)
    if event.kind in ("session_start", "subagent_start"):
        from agent_recall_core.index.lookahead import Lookahead

        lookahead = Lookahead(session.root)
        from agent_recall_core.loop import opening

        return opening.brief(session, lookahead)
    module, function = _HANDLERS[event.kind]
    # `importlib` would add to every hook's start-up.
    reply: Reply = getattr(__import__(module, fromlist=[function]), function)(session)
    return reply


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
