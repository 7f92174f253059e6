"""What a client adapter hands to the loop, and gets back."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class HookEvent(NamedTuple):
    kind: str
    """`session_start`, `subagent_start`, `prompt`, `pre_tool`, `post_tool`, `stop` or `session_end`."""
    client: str
    session: str = ""
    cwd: str = ""
    transcript: str = ""
    turn: str = ""
    """The client's id for the prompt being answered."""
    agent: str = ""
    """The subagent's id, inside one."""
    prompt: str = ""
    tool: str = ""
    """In Claude Code's vocabulary, as are the `arguments`."""
    arguments: Mapping[str, Any] = {}
    call_id: str = ""
    can_ask: bool = True
    """Whether the client can put a question to the human before a tool call."""


class Reply(NamedTuple):
    context: str = ""
    """For the model."""
    notice: str = ""
    """For the human."""
    decision: str = ""
    """`deny`, `ask`, or empty for no objection. There is no `allow`: it would skip the human's own prompt."""
    reason: str = ""
