"""The tools. Each translates its arguments and calls core; the server adds `project` to all of them.

Their docstrings are in every request that the agent makes, so they are short.
"""

import json
from typing import Annotated

from pydantic import Field

from agent_recall_core import api
from agent_recall_core.plugins import Tool
from agent_recall_mcp.arguments import Confidence, Flag, Insights, Kind, Limit, Text, Texts

Guard = Annotated[Text, Field(description=api.GUARD_SYNTAX)]


def session_start(memory: api.Memory, context: Text = "") -> api.Result:
    """Load the user's rules, insights and last session. `context` is the task at hand."""
    return api.session_start(memory, context)


def remember(
    memory: api.Memory,
    content: Text,
    type: Kind = "auto",
    tags: Texts = (),
    guard: Guard = "",
    confirms: Text = "",
    context: Text = "",
) -> api.Result:
    """Save something for later sessions.

    Type `correction` makes a standing rule: only for what the user said, in one line. `confirms` is a
    candidate rule's id.
    """
    kind = None if type == "auto" else type
    return api.remember(memory, content, kind, context=context, tags=tags, guard=guard, confirms=confirms)


def recall(
    memory: api.Memory, query: Text, limit: Limit = 10, all_projects: Flag = False, since: Text = ""
) -> api.Result:
    """Search rules, decisions, fixes, insights and journals, in plain words. `since` is YYYY-MM-DD."""
    return api.recall(memory, query, limit, all_projects=all_projects, since=since)


def check(
    memory: api.Memory,
    goal: Text = "",
    confidence: Confidence = "medium",
    assumptions: Texts = (),
    human_correction: Text = "",
    delta: Text = "",
) -> api.Result:
    """Before uncertain work, record the goal as you understand it and get past corrections to watch for.

    If the user then corrects you, pass their words as `human_correction` and the difference as `delta`.
    """
    return api.check(
        memory, goal, confidence or "medium", assumptions, human_correction=human_correction, delta=delta
    )


def session_end(
    memory: api.Memory, summary: Text, insights: Insights = (), trajectory: Text = "", blockers: Text = ""
) -> api.Result:
    """Save the session: what was done, lessons for any project, and the next step as `trajectory`."""
    return api.session_end(memory, summary, insights, trajectory, blockers=blockers)


def check_action(
    memory: api.Memory,
    action_description: Text = "",
    tool_name: Text = "Bash",
    tool_input: Text = "",
    min_overlap: int = 2,
) -> api.Result:
    """Ask whether a shell command, or a tool call with `tool_input` as JSON, would break a rule."""
    try:
        given = json.loads(tool_input) if tool_input else None
    except ValueError as error:
        raise api.InputError(f"tool_input must be a JSON object ({error}).") from None
    return api.check_action(
        memory, action_description, tool_name=tool_name or "Bash", tool_input=given, min_overlap=min_overlap
    )


def corrections_list(memory: api.Memory, all: Flag = False) -> api.Result:
    """List active rules and candidates with their ids; with `all`, ended ones too."""
    return api.corrections_list(memory, all=all)


def corrections_retract(memory: api.Memory, id: Text, reason: Text = "") -> api.Result:
    """End a rule, only when the user asks for that."""
    return api.corrections_retract(memory, id, reason)


def stats(memory: api.Memory, all_projects: Flag = False) -> api.Result:
    """How often each rule was shown, heeded, prevented and broken."""
    return api.stats(memory, all_projects=all_projects)


def reflect(memory: api.Memory, failure_class: Text = "", rule: Text = "", guard: Text = "") -> api.Result:
    """List classes of mistake that recur. If the user agrees, write one broader global `rule` for a class."""
    return api.reflect(memory, failure_class, rule, guard=guard)


DEFAULT = (
    Tool("session_start", session_start, read_only=True),
    Tool("remember", remember),
    Tool("recall", recall, read_only=True),
    Tool("check", check),
    Tool("session_end", session_end),
)
FULL = (
    Tool("check_action", check_action, read_only=True),
    Tool("corrections_list", corrections_list, read_only=True),
    Tool("corrections_retract", corrections_retract),
    Tool("stats", stats, read_only=True),
    Tool("reflect", reflect),
)
