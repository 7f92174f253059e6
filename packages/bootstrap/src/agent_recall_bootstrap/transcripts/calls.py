"""Makes the turn for a tool call, in the same kinds of tool that hooks hand to the guards."""

from collections.abc import Mapping

from agent_recall_bootstrap.lenient import json_object, mapping, text
from agent_recall_core.plugins import Turn
from agent_recall_core.types.transcripts import ToolCall
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, SEARCH, WRITE, standard_call

# The names that clients have for these kinds. A command or a patch is known by its arguments.
_KINDS: Mapping[str, str] = {
    **dict.fromkeys(("read_file", "read", "view"), READ),
    **dict.fromkeys(("grep_search", "grep", "rg"), SEARCH),
    **dict.fromkeys(("web_fetch", "webfetch", "fetch_webpage"), FETCH),
    **dict.fromkeys(("task", "agent", "invoke_agent", "spawn_agent", "runSubagent"), DELEGATE),
    **dict.fromkeys(("write_file", "write", "create", "create_file"), WRITE),
    **dict.fromkeys(("replace", "edit", "StrReplace", "patch"), EDIT),
}
_FEEDBACK_FOLLOWS = "the following feedback: "


def call_turn(base: Turn, call_id: object, name: object, arguments: object) -> Turn:
    """The arguments may be an object, its JSON, or free text such as a patch."""
    given = (
        (json_object(arguments) or {"input": arguments}) if isinstance(arguments, str) else mapping(arguments)
    )
    tool, standard = standard_call(text(name), given, _KINDS, base.cwd)
    return base._replace(kind="call", id=text(call_id) or base.id, call=ToolCall(tool, standard, base.cwd))


def feedback_in(error: str, opening: str) -> str:
    """What the user typed when rejecting a call. A tool's own error can quote that, but does not open so."""
    return (
        error.rpartition(_FEEDBACK_FOLLOWS)[2]
        if error.startswith(opening) and _FEEDBACK_FOLLOWS in error
        else ""
    )
