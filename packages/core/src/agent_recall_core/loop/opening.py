"""The briefing at the start of a session or a subagent, and again after compaction."""

from agent_recall_core.index.lookahead import Lookahead
from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.loop.session import Session
from agent_recall_core.operations.briefing import compose
from agent_recall_core.records import new_id
from agent_recall_core.text.fence import fence
from agent_recall_core.types.events import Reply


def brief(session: Session, lookahead: Lookahead) -> Reply:
    memory, occasion = session.memory, session.event.session or new_id()
    briefing = None
    if lookahead.is_running:
        # Composed meanwhile, on the bet that no file has changed. What it counts, it counts once.
        memory.store.index.count_as_scanned()
        briefing = compose(memory, session=occasion)
    if briefing is None or not lookahead.finds_no_change():
        memory.store.index.refresh(force=True)
        briefing = compose(memory, session=occasion)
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
