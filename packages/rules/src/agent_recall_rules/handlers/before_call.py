"""Before a tool call: the guards."""

from agent_recall_core.types.events import HookEvent, Reply
from agent_recall_rules.handlers import calls
from agent_recall_rules.handlers.session import Session

# A call without one of these cannot change the rules, and is spared a closer look.
_SIGNS_OF_A_RULE_CHANGE = (
    "correct",
    "forget",
    "undo",
    "pause",
    "config",
    "reflect",
    "projects",
    "set",
    "--yes",
)


def check(session: Session) -> Reply:
    event = session.event
    if isinstance(event.arguments.get("prompt"), str):
        from agent_recall_rules.handlers import authorship

        authorship.note_agents_prompt(session)
    if _may_change_rules(event, session.root):
        from agent_recall_rules.handlers import rule_changes

        if (reply := rule_changes.check(session)).decision:
            return reply
    views = calls.views(session)
    if found := [violation for view in views if view.mode != "off" for violation in view.violations()]:
        from agent_recall_rules.handlers import violations

        return violations.answer(session, found)
    limit = views[0].call.limit_passed
    if not limit or not any(rule.guard for rule in views[0].rules):
        return Reply()
    return Reply(notice=f"AgentRecall checked only part of this command, since it {limit}.")


def _may_change_rules(event: HookEvent, root: str) -> bool:
    arguments = event.arguments
    paths = [path for _, path, *_ in event.changes]
    named = [arguments.get(key) for key in ("command", "patch", "file_path", "path", "notebook_path")]
    said = " ".join([event.tool, *paths, *(value for value in named if isinstance(value, str))])
    store = root.replace("\\", "/").rpartition("/")[2]
    signs = (*_SIGNS_OF_A_RULE_CHANGE, store, "AGENT_RECALL_ROOT", ".agent-r")
    return event.cwd.startswith(root) or any(sign in said + event.cwd.rpartition("/")[2] for sign in signs)
