"""What a client adapter hands to the loop, and gets back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class HookEvent(NamedTuple):
    kind: str
    """`session_start`, `subagent_start`, `prompt`, `pre_tool`, `post_tool`, `stop` or `session_end`; `reply`
    where the agent's message comes apart from `stop`; `task_end` when a call in the background has ended."""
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
    """In Claude Code's vocabulary, as are the `arguments`. `standard_call` turns other tools into it."""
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
    status: str = ""
    """After a call: `ok`, `failed`, `running` in the background, or empty if the client does not say."""
    output: str = ""
    """After a call: what it printed, or the error of one that failed."""
    reply: str = ""
    """The agent's last message of the turn."""
    reply_grows: bool = False
    """Whether the reply of a turn that was held begins with the reply before."""
    can_hold: bool = False
    """Whether the client lets us keep the agent going at the end of a turn."""
    was_held: bool = False
    """Whether a hook has already kept this turn going."""
    background: Sequence[tuple[str, str]] = ()
    """At the end of a turn: the id and the kind, `shell` or another, of each task that is still running."""
    is_headless: bool = False
    """Whether the client shows that no person is there."""
    task_follows: bool = False
    """For `subagent_start`: whether the subagent's task comes next, as a prompt like any other."""
    feedback_signs: Sequence[bytes] | None = None
    """One of these stands in the transcript wherever the user turned down a call and said why. With None,
    all that is new in the transcript is given to its reader."""
    own_tool: str = ""
    """The client's own name for the tool, which a guard may use as well."""
    own_event: str = ""
    """The client's own name for this event."""
    notices_wait: bool = False
    """Whether the client can show the user a notice only with their next prompt."""


class Reply(NamedTuple):
    context: str = ""
    """For the model."""
    notice: str = ""
    """For the human."""
    decision: str = ""
    """`deny` or `ask` before a call, `block` at the end of a turn, or empty for no objection. There is no
    `allow`: it would skip the human's own prompt."""
    reason: str = ""
    recalled: str = ""
    """Stored text for the model. That of all handlers is fenced as data, and put ahead of the `context`."""

    def plus(self, other: "Reply") -> "Reply":
        """Both answers in one. The stricter decision holds, and of two alike both reasons are given."""
        deciding = other if not self.decision or (self.decision, other.decision) == ("ask", "deny") else self
        is_shared = self.decision == other.decision and self.reason != other.reason
        return Reply(
            context=_joined(self.context, other.context),
            notice=_joined(self.notice, other.notice),
            decision=deciding.decision,
            reason=_joined(self.reason, other.reason) if is_shared else deciding.reason,
            recalled=_joined(self.recalled, other.recalled),
        )


def _joined(first: str, second: str) -> str:
    return "\n".join(filter(None, (first, second)))
