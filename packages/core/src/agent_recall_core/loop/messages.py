"""What a client adapter hands to the loop, and gets back."""

from collections.abc import Mapping, Sequence

from agent_recall_core.quick_typing import Any, NamedTuple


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
    warns_after: bool = False
    """Whether the client drops context that comes before a call, so that a warning has to follow it."""
    changes: Sequence[tuple[str, str, str, str]] = ()
    """For a call on several files: (`write`, `edit` or `delete`, path, new text, old text) for each."""
    workspace: str = ""
    """The folder that the session was opened in, while `cwd` follows the agent."""


class Reply(NamedTuple):
    context: str = ""
    """For the model."""
    notice: str = ""
    """For the human."""
    decision: str = ""
    """`deny`, `ask`, or empty for no objection. There is no `allow`: it would skip the human's own prompt."""
    reason: str = ""
