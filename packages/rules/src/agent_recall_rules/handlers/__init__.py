"""What the rules do on each event of an agent's session. An event imports only its own handler."""

from agent_recall_core import loop
from agent_recall_rules.handlers.session import Session

_HANDLERS = {
    "session_start": ("lifecycle", "on_start"),
    "subagent_start": ("lifecycle", "on_start"),
    "prompt": ("prompts", "on_prompt"),
    "pre_tool": ("before_call", "check"),
    "post_tool": ("after_call", "on_result"),
    "task_end": ("after_call", "end_task"),
    "reply": ("turn_end", "on_reply"),
    "stop": ("turn_end", "on_stop"),
    "session_end": ("lifecycle", "on_end"),
}


def handle(session: loop.Session) -> loop.Reply:
    module, function = _HANDLERS[session.event.kind]
    # `importlib` would add to every hook's start-up.
    handler = getattr(__import__(f"{__name__}.{module}", fromlist=[function]), function)
    reply: loop.Reply = handler(session.shared(Session))
    return reply
