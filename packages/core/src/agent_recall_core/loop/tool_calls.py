"""Before a tool call, the guards; after it, the evidence."""

import json
import os

from agent_recall_core.corrections.enforcement import action_of, broken_by, decide, followed_by
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.call import ToolCall
from agent_recall_core.loop import wording
from agent_recall_core.loop.messages import HookEvent, Reply
from agent_recall_core.loop.session import Session, fingerprint
from agent_recall_core.text.fence import fence

_OVERRULES_TO_SOFTEN = 2


def before(session: Session) -> Reply:
    event = session.event
    if session.settings.guards == "off":
        return Reply()
    broken = broken_by(session.rules(), _call(session))
    broken = [rule for rule in broken if rule.id not in session.last_note("lifted", ())]
    decision = decide(broken, session.settings.guards)
    if not decision:
        return Reply()
    if decision == "warn":
        warning = f"This call goes against a standing rule from the user: {wording.own_words(broken)}"
        return Reply(
            context=fence(warning), notice=f"AgentRecall warned the agent: {wording.quote(broken[0], 120)}"
        )

    broken = sorted(
        (rule for rule in broken if action_of(rule) != "warn"), key=lambda rule: action_of(rule) == "ask"
    )
    rule_ids, rules = [rule.id for rule in broken], wording.own_words(broken)
    undo = f"To undo the rule: {wording.retraction(broken[0])}"
    call, occasion = _identity(event), _occasion(event)
    # One event that is delivered twice is not the agent insisting.
    insists = any(denied == call and other != occasion for denied, other in session.notes("denied"))
    if event.can_ask and (decision == "ask" or insists):
        session.note("asked", [call, occasion, rule_ids])
        return Reply(decision="ask", reason=f"AgentRecall: this call touches your rule {rules}. {undo}")
    session.note("denied", [call, occasion])
    session.log("prevented", rule_ids, occasion)
    way_out = "Repeating the same call asks the user." if event.can_ask else "Only the user can lift it."
    return Reply(
        decision="deny",
        reason=f"AgentRecall stopped this call. It breaks a standing rule from the user: {rules}. {way_out}",
        notice=f"AgentRecall stopped a call that breaks {wording.quote(broken[0], 120)}. {undo}",
    )


def after(session: Session) -> Reply:
    rules, call, occasion = session.rules(), _call(session), _occasion(session.event)
    if followed := followed_by(rules, call):
        session.log("heeded", [rule.id for rule in followed], occasion)
    broken = broken_by(rules, call)
    if not broken:
        return Reply()

    question = _open_questions(session).get(_identity(session.event))
    if question:
        session.note("answered", question[0])
    notices = []
    for rule in broken:
        was_asked = question is not None and rule.id in question[1]
        if rule.id in session.last_note("lifted", ()) or (was_asked and action_of(rule) == "ask"):
            session.log("permitted", [rule.id], occasion)
        elif occasion not in session.notes("answered") or was_asked:
            session.log("recurred", [rule.id], occasion)
            if was_asked:
                notices.append(_overrule(session, rule, occasion))
    return Reply(notice="\n".join(filter(None, notices)))


def close_turn(session: Session) -> None:
    """A call that was put to the human and never ran was prevented. What the prompt lifted holds again."""
    for _, occasion, rule_ids in session.notes("asked"):
        if occasion not in session.notes("answered"):
            session.log("prevented", rule_ids, occasion)
            session.note("answered", occasion)
    if session.last_note("lifted", ()):
        session.note("lifted", [])


def _open_questions(session: Session) -> dict[str, tuple[str, list[str]]]:
    answered = session.notes("answered")
    return {
        call: (occasion, ids) for call, occasion, ids in session.notes("asked") if occasion not in answered
    }


def _overrule(session: Session, rule: Rule, occasion: str) -> str:
    from agent_recall_core.corrections import ledger, rulebook

    store = session.memory.store
    session.log("overruled", [rule.id], occasion)
    # Counted in pairs, so that a guard which the user arms again gets two more chances.
    if not rule.guard or rulebook.counts(store, [rule])[rule.id]["overruled"] % _OVERRULES_TO_SOFTEN:
        return ""
    ledger.reword(store, rule, guard=rule.guard.with_action("warn"))
    return (
        f"AgentRecall: you overruled {wording.quote(rule, 120)} twice, so its guard now only warns. "
        f"Undo: agent-recall corrections edit {rule.id} --action deny"
    )


def _call(session: Session) -> ToolCall:
    return ToolCall(session.event.tool, session.event.arguments, session.event.cwd, session.place.top)


def _identity(event: HookEvent) -> str:
    """The same for the same call by the same agent, however it is described."""
    essence = event.arguments.get("command") or event.arguments
    return fingerprint(json.dumps([event.agent, event.tool, essence], sort_keys=True))


def _occasion(event: HookEvent) -> str:
    """The same for two deliveries of one event, where the client gives calls an id."""
    return fingerprint(event.call_id + _identity(event)) if event.call_id else os.urandom(8).hex()
