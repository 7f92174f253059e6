"""The briefing at the start of a session or a subagent, and again after compaction."""

from functools import partial

from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.loop.session import Session
from agent_recall_core.operations.briefing import compose
from agent_recall_core.records import new_id
from agent_recall_core.text.fence import fence
from agent_recall_core.types.events import Reply


def brief(session: Session) -> Reply:
    memory = session.memory
    # It may be composed twice. What it counts for a session, it counts once.
    ask, index = partial(compose, memory, session=session.event.session or new_id()), memory.store.index
    briefing = index.answer_quickly(memory.project, ask) if session.plugins.keeps_files else ask()
    if session.event.kind == "subagent_start":
        briefing = briefing.rules_only()
    elif session.notes:
        session.note(BRIEFING, True)
    if briefing.is_empty:
        return Reply()
    # The user hears of failures directly: a memory that is silently dead is worse than none.
    return Reply(
        context=fence(briefing.card()),
        notice=f"AgentRecall: {briefing.health}" if briefing.is_failing else "",
    )
