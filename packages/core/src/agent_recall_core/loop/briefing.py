"""The briefing at the start of a session or a subagent, and again after compaction."""

from functools import partial

from agent_recall_core.layer.briefing import card, is_empty
from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.loop.session import Session
from agent_recall_core.operations.briefing import compose
from agent_recall_core.records import new_id
from agent_recall_core.text.fence import fence
from agent_recall_core.types.events import Reply

_FOR_SUBAGENTS = ("project", "rules", "recorded_by_agent")


def brief(session: Session) -> Reply:
    memory = session.memory
    # It may be composed twice. What it counts for a session, it counts once.
    ask, index = partial(compose, memory, session=session.event.session or new_id()), memory.store.index
    parts = index.rescans.answer_quickly(memory.project, ask) if session.plugins.keeps_files else ask()
    if session.event.kind == "subagent_start":
        omitted = {name: left for name, left in parts["omitted"].items() if name == "rules"}
        parts = {name: parts[name] for name in _FOR_SUBAGENTS if name in parts} | {"omitted": omitted}
    elif session.notes:
        session.note(BRIEFING, True)
    if is_empty(parts):
        return Reply()
    # The user hears of failures directly: a memory that is silently dead is worse than none.
    notice = f"AgentRecall: {parts['health']}" if parts.get("is_failing") else ""
    return Reply(context=fence(card(parts)), notice=notice)
