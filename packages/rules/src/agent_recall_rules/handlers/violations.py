"""The answer to a call that a guard matches: a denial, a question, a warning or a reminder."""

from agent_recall_core.loop.notes import BRIEFING
from agent_recall_core.text.fence import fence
from agent_recall_core.types.events import Reply
from agent_recall_rules.guards.guard import STRICTEST_FIRST
from agent_recall_rules.handlers import calls, turn, wording
from agent_recall_rules.handlers.calls import Violation
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger.notices import quote
from agent_recall_rules.ledger.rule import Rule


def answer(session: Session, violations: list[Violation]) -> Reply:
    lifted = turn.lifted(session)
    by_rule = {each.rule.id: each for each in violations if each.rule.id not in lifted}
    ordered = sorted(by_rule.values(), key=lambda each: STRICTEST_FIRST.index(each.action))
    if stopping := [each for each in ordered if each.action in ("deny", "ask")]:
        return _stop(session, stopping)
    return Reply() if session.event.warns_after else advise(session, ordered)


def advise(session: Session, violations: list[Violation]) -> Reply:
    """The warnings, and the reminders that this agent has not had."""
    reply = Reply()
    if warned := [each.rule for each in violations if each.action == "warn"]:
        reply = Reply(
            context=fence(
                f"This call goes against a standing rule from the user: {wording.own_words(warned)}"
            ),
            notice=f"AgentRecall warned the agent: {quote(warned[0], 120)}",
        )
    return reply.plus(
        show_once(session, [each.rule for each in violations if each.action == "remind"], "reminded")
    )


def show_once(session: Session, rules: list[Rule], how: str) -> Reply:
    """Once for each agent, and again after its context was compacted."""
    agent, earlier = session.event.agent, session.notes.all(how, since=(BRIEFING,)) if rules else []
    due = [rule for rule in rules if [agent, rule.id] not in earlier][: wording.MAX_QUOTED]
    if not due:
        return Reply()
    for rule in due:
        session.note(how, [agent, rule.id])
    session.log("shown", [rule.id for rule in due])
    return Reply(context=fence("\n".join(map(wording.standing_rule, due))))


def _stop(session: Session, violations: list[Violation]) -> Reply:
    event, rules = session.event, [each.rule for each in violations]
    call, occasion = calls.identity(event), calls.occasion(event)
    shown = wording.in_brief(session.call)
    undo = wording.undoing(rules)
    # One event that is delivered twice is not the agent insisting.
    denied = {
        stop.rule for stop in turn.stops_since_prompt(session) if stop.call == call and stop.id != occasion
    }
    if event.can_ask and all(each.action == "ask" or each.rule.id in denied for each in violations):
        asking = [
            turn.Stop(occasion, each.rule.id, "asked", call) for each in violations if each.action == "ask"
        ]
        turn.record_stops(session, asking, shown)
        session.note("asked", call)
        # Where nobody is there to be asked, the agent is given the reason.
        reason = f"AgentRecall: this call touches your rule {wording.own_words(rules)}."
        return Reply(decision="ask", reason=reason, notice=undo)

    is_noted = turn.record_stops(
        session, [turn.Stop(occasion, rule.id, "denied", call) for rule in rules], shown
    )
    repeat_asks = event.can_ask and is_noted and (event.call_id or not event.turn)
    way_out = (
        "Repeating the same call asks the user." if repeat_asks else "Only the user can lift it: ask them."
    )
    remedies = [wording.remedy(each) for each in violations[: wording.MAX_QUOTED]]
    opening = (
        f"AgentRecall stopped this call. It breaks a standing rule from the user: {wording.own_words(rules)}."
    )
    return Reply(
        decision="deny",
        reason=" ".join(filter(None, [opening, *remedies, way_out])),
        notice=f"AgentRecall stopped a call that breaks {quote(rules[0], 120)}. {undo}",
    )
