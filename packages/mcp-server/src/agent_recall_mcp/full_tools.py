"""The tools that `--full` adds."""

import json
from collections.abc import Sequence

from agent_recall_core import api
from agent_recall_core.plugins import Tool
from agent_recall_layers import api as layers_api
from agent_recall_mcp.arguments import DigestAction, Insights
from agent_recall_rules import api as rules_api


def digest(
    memory: api.Memory,
    action: DigestAction,
    title: str = "",
    scope: str = "",
    content: str = "",
    source_files: Sequence[str] = (),
    source_agent: str = "",
    source_query: str = "",
    ttl_hours: float = 168,
    global_: bool = False,
    query: str = "",
    include_stale: bool = False,
    include_global: bool = True,
    limit: int = 5,
    digest_id: str = "",
    reason: str = "",
) -> api.Result:
    """A cache for long analyses. `recall` by `query` before making one, and `read` a match by `digest_id`.

    `store` a new one with `title`, `scope` and `content`; it goes stale when one of its `source_files`
    changes, or after `ttl_hours` (0 for never). `invalidate` one that is wrong.
    """
    match action:
        case "store":
            return layers_api.digest_store(
                memory,
                title,
                content,
                scope,
                source_files=source_files,
                source_agent=source_agent,
                source_query=source_query,
                ttl_hours=ttl_hours,
                is_global=global_,
            )
        case "recall":
            return layers_api.digest_recall(
                memory, query, limit, include_stale=include_stale, include_global=include_global
            )
        case "read":
            return layers_api.digest_read(memory, digest_id)
        case "invalidate":
            return layers_api.digest_invalidate(memory, digest_id=digest_id, reason=reason)
    raise api.InputError(f"The action cannot be {action!r}. Use one of: store, recall, read, invalidate.")


def saveall(memory: api.Memory, insights: Insights = (), dry_run: bool = False) -> api.Result:
    """Journal all of today's parallel sessions, join them by project, and merge their insights."""
    return layers_api.saveall(memory, insights, dry_run=dry_run)


def register_rule(memory: api.Memory, name: str, when: str, do: str) -> api.Result:
    """Save a standing rule that the user stated as: `when` this is the case, `do` that."""
    if not (name.strip() and when.strip() and do.strip()):
        raise api.InputError("A rule needs a name, a `when` and a `do`.")
    situation = when.strip().removeprefix("when ").removeprefix("When ").rstrip(".,")
    return api.remember(memory, f"{name.strip()}: when {situation}, {do.strip()}", "correction")


def check_action(
    memory: api.Memory,
    action_description: str = "",
    tool_name: str = "Bash",
    tool_input: str = "",
    min_overlap: int = 2,
) -> api.Result:
    """Ask whether a shell command, or a tool call with `tool_input` as JSON, would break a rule."""
    try:
        given = json.loads(tool_input) if tool_input else None
    except ValueError as error:
        raise api.InputError(f"tool_input must be a JSON object ({error}).") from None
    return rules_api.check_action(
        memory, action_description, tool_name=tool_name or "Bash", tool_input=given, min_overlap=min_overlap
    )


def corrections_list(memory: api.Memory, all: bool = False) -> api.Result:
    """List active rules and candidates with their ids; with `all`, ended ones too."""
    return rules_api.corrections_list(memory, all=all)


def corrections_retract(memory: api.Memory, id: str, reason: str = "") -> api.Result:
    """End a rule, only when the user asks for that."""
    return rules_api.corrections_retract(memory, id, reason)


def stats(memory: api.Memory, all_projects: bool = False) -> api.Result:
    """How often each rule was shown, heeded, prevented and broken."""
    return rules_api.stats(memory, all_projects=all_projects)


def reflect(memory: api.Memory, failure_class: str = "", rule: str = "", guard: str = "") -> api.Result:
    """List classes of mistake that recur. If the user agrees, write one broader global `rule` for a class."""
    return rules_api.reflect(memory, failure_class, rule, guard=guard)


FULL = (
    Tool("digest", digest),
    Tool("project_board", layers_api.status, read_only=True),
    Tool("project_status", layers_api.project_status, read_only=True),
    Tool("project_pick", layers_api.project_pick),
    Tool("saveall", saveall),
    Tool("pipeline_open", layers_api.pipeline_open),
    Tool("pipeline_close", layers_api.pipeline_close),
    Tool("pipeline_list", layers_api.pipeline_list, read_only=True),
    Tool("pipeline_current", layers_api.pipeline_current, read_only=True),
    Tool("pipeline_show", layers_api.pipeline_show, read_only=True),
    Tool("skill_write", layers_api.skill_write),
    Tool("skill_recall", layers_api.skill_recall, read_only=True),
    Tool("skill_list", layers_api.skill_list, read_only=True),
    Tool("skill_confirm", layers_api.skill_confirm),
    Tool("skill_penalise", layers_api.skill_penalise),
    Tool("register_rule", register_rule),
    Tool("check_action", check_action, read_only=True),
    Tool("corrections_list", corrections_list, read_only=True),
    Tool("corrections_retract", corrections_retract),
    Tool("stats", stats, read_only=True),
    Tool("reflect", reflect),
)
