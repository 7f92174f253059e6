"""What `agent-recall-rules` registers. Hooks load this module, so each part is imported on first use."""

from agent_recall_core.plugins import hookimpl


@hookimpl
def operations() -> dict[str, str]:
    from agent_recall_rules.api import NAMES

    return NAMES
