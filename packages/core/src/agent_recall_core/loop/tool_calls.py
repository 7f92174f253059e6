"""Before a tool call, the guards; after it, the evidence."""

import json
import os

from agent_recall_core.corrections.enforcement import action_of, broken_by, decide, followed_by
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.call import FileEffect, ToolCall
from agent_recall_core.loop import wording
from agent_recall_core.loop.messages import HookEvent, Reply
from agent_recall_core.loop.session import Session, fingerprint
from agent_recall_core.text.fence import fence

_OVERRULES_TO_SOFTEN = 2


def before(session: Session) -> Reply:
    event = session.event
    if session.settings.guards == "off":
        return Reply()
    attempted = _call(session)
    broken = broken_by(session.rules(), attempted)
    broken = [rule for rule in broken if rule.id not in _lifted(session)]
    decision = decide(broken, session.settings.guards)
    if not decision:
        limit = attempted.limit_passed
        return Reply(notice=limit and f"AgentRecall checked only part of this command, since it {limit}.")
    if decision == "warn":
        return Reply() if event.warns_after else _warning(broken)

    broken = sorted(
        (rule for rule in broken if action_of(rule) != "warn"), key=lambda rule: action_of(rule) == "ask"
    )
    rule_ids, rules = [rule.id for rule in broken], wording.own_words(broken)
    undo = wording.undoing(broken)
    call, occasion = _identity(event), _occasion(event)
    # One event that is delivered twice is not the agent insisting.
    insists = any(denied == call and other != occasion for denied, other in session.notes("denied"))
    if event.can_ask and (decision == "ask" or insists):
        session.note("asked", [call, occasion, rule_ids])
        return Reply(decision="ask", reason=f"AgentRecall: this call touches your rule {rules}. {undo}")
    is_noted = session.note("denied", [call, occasion])
    session.log("prevented", rule_ids, occasion)
    repeat_asks = event.can_ask and is_noted and (event.call_id or not event.turn)
    way_out = "Repeating the same call asks the user." if repeat_asks else "Only the user can lift it."
    return Reply(
        decision="deny",
        reason=f"AgentRecall stopped this call. It breaks a standing rule from the user: {rules}. {way_out}",
        notice=f"AgentRecall stopped a call that breaks {wording.quote(broken[0], 120)}. {undo}",
    )


def after(session: Session) -> Reply:
    from agent_recall_core.loop import skill_hints

    call = _call(session)
    reply = _judge(session, call)
    return reply._replace(
        context="\n".join(filter(None, [reply.context, skill_hints.for_call(session, call)]))
    )


def _judge(session: Session, call: ToolCall) -> Reply:
    rules, occasion = session.rules(), _occasion(session.event)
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
        if rule.id in _lifted(session) or (was_asked and action_of(rule) == "ask"):
            session.log("permitted", [rule.id], occasion)
        elif occasion not in session.notes("answered") or was_asked:
            session.log("recurred", [rule.id], occasion)
            if was_asked:
                notices.append(_overrule(session, rule, occasion))
    unlifted = [rule for rule in broken if rule.id not in _lifted(session)]
    if session.event.warns_after and decide(unlifted, session.settings.guards) == "warn":
        return _warning(unlifted)
    return Reply(notice="\n".join(filter(None, notices)))


def _warning(broken: list[Rule]) -> Reply:
    return Reply(
        context=fence(f"This call goes against a standing rule from the user: {wording.own_words(broken)}"),
        notice=f"AgentRecall warned the agent: {wording.quote(broken[0], 120)}",
    )


def close_turn(session: Session) -> None:
    """A call that was put to the human and never ran was prevented. What the prompt lifted holds again."""
    for _, occasion, rule_ids in session.notes("asked"):
        if occasion not in session.notes("answered"):
            session.log("prevented", rule_ids, occasion)
            session.note("answered", occasion)
    if session.last_note("lifted", ()):
        session.note("lifted", [])


def _lifted(session: Session) -> list[str]:
    """What the prompt of this very turn asked for. A turn that was interrupted is never closed."""
    turn = session.event.turn
    is_over = turn and session.last_note("turn", "") not in ("", turn)
    return [] if is_over else list(session.last_note("lifted", ()))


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
    event = session.event
    call = ToolCall(event.tool, event.arguments, event.cwd, session.place.top)
    if event.changes:
        call.files = [
            FileEffect(kind, call.locate(path), *texts) for kind, path, *texts in event.changes if path
        ]
    return call


def _identity(event: HookEvent) -> str:
    """The same for the same call by the same agent, however it is described."""
    essence = event.arguments.get("command") or event.arguments
    return fingerprint(json.dumps([event.agent, event.tool, essence], sort_keys=True))


def _occasion(event: HookEvent) -> str:
    """The same for two deliveries of one event, where the client gives the call or the turn an id."""
    known = event.call_id or event.turn
    return fingerprint(known + _identity(event)) if known else os.urandom(8).hex()
