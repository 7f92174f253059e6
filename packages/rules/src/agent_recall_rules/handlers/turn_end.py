"""The end of a turn: the guards that are checked there, and holding the turn for one that is broken."""

from agent_recall_core.loop.notes import BRIEFING, TURN
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.events import Reply
from agent_recall_rules.guards import triggers
from agent_recall_rules.handlers import calls, feedback, questions, turn, wording
from agent_recall_rules.handlers.calls import Violation
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import notices
from agent_recall_rules.ledger.enforcement import action_of
from agent_recall_rules.ledger.rule import Rule

_MAX_HOLDS = 2
_MAX_RULES_NAMED = 6
_REPLY_KEPT = 600


def on_stop(session: Session) -> Reply:
    """Never returns context: on this event it would keep the agent going."""
    event = session.event
    holds = turn.notes(session, "held")
    state = [len(event.reply), fingerprint(event.reply), session.activity.size()]
    is_delivered_twice = bool(holds) and not event.was_held and holds[-1] == state
    # Another hook has kept going a turn that we let go.
    if is_delivered_twice or (event.was_held and turn.is_over(session) and not holds):
        return Reply()
    changes = session.agents_changes()
    if _is_waiting(session):
        return Reply(notice="\n".join(changes))

    findings = feedback.read(session)
    told = Reply(notice="\n".join([*findings.notices, *changes]))
    reply = _new_reply(session, holds)
    views = calls.views(session, turn.notes(session, "elsewhere"))
    broken, heeded = ([], []) if session.is_paused else _verdicts(session, views, reply)
    if event.can_hold and len(set(map(str, holds))) < _MAX_HOLDS and not session.is_paused:
        due = findings.questions + _ignored_questions(session, views[0])
        if held := _hold(session, broken, due, reply, state):
            return told.plus(held)
    return told.plus(_let_go(session, broken, heeded, reply))


def on_reply(session: Session) -> Reply:
    """For a client that sends the agent's message ahead of the turn's end."""
    if session.settings.capture or any(rule.guard and rule.guard.checks_the_turn for rule in session.rules()):
        session.note("replied", True)
        turn.keep_reply(session, session.event.reply)
    return Reply()


def _is_waiting(session: Session) -> bool:
    """A command that has been running since an earlier turn is a server, and nobody waits for it."""
    running = session.event.background
    if not running:
        return False
    in_this_turn = session.notes.all("background", since=(TURN,))
    earlier = [task for task in session.notes.all("background") if task not in in_this_turn]
    for task, _ in running:
        if task not in earlier and task not in in_this_turn:
            session.note("background", task)
    return any(kind != "shell" or task not in earlier for task, kind in running)


def _new_reply(session: Session, holds: list[list[object]]) -> str:
    event = session.event
    if not event.reply and turn.notes(session, "replied")[-1:] == [True]:
        session.note("replied", False)
        return turn.last_reply(session)
    if event.reply_grows and holds and isinstance(length := holds[-1][0], int):
        return event.reply[length:] if fingerprint(event.reply[:length]) == holds[-1][1] else event.reply
    return event.reply


def _verdicts(session: Session, views: list[calls.View], reply: str) -> tuple[list[Violation], list[Rule]]:
    """What the turn breaks, and the rules that it heeds, apart from those that its prompt lifted."""
    broken, heeded, lifted = {}, {}, turn.lifted(session)
    for view in views:
        for rule in view.rules_triggered(triggers.TURN_END):
            if not rule.guard or not rule.guard.checks_the_turn or rule.id in lifted:
                continue
            is_broken = rule.guard.verdict_at_stop(reply, view.call, view.progress_of)
            if is_broken:
                broken[rule.id] = Violation(rule, view)
            elif is_broken is not None:
                heeded[rule.id] = rule
    return [*broken.values()], [rule for rule in heeded.values() if rule.id not in broken]


def _ignored_questions(session: Session, view: calls.View) -> list[str]:
    """About the rules of this turn that still have no guard, though the agent was asked for one."""
    fresh = set(session.notes.all("unguarded")) - set(session.notes.all("asked_again"))
    if not fresh or view.mode != "enforce":
        return []
    ignored = [rule for rule in view.rules if rule.id in fresh and not rule.guard and not rule.reviewed]
    for rule in ignored[:_MAX_RULES_NAMED]:
        session.note("asked_again", rule.id)
    return [questions.to_guard(rule) for rule in ignored[:_MAX_RULES_NAMED]]


def _hold(
    session: Session, broken: list[Violation], due: list[str], reply: str, state: list[object]
) -> Reply | None:
    held_before = {stop.rule for stop in turn.unsettled_stops(session) if stop.kind == "held"}
    broken = [each for each in broken if each.rule.id not in held_before]
    reminded = [rule_id for _, rule_id in session.notes.all("reminded", since=(BRIEFING,))] if broken else []
    stopping = [each for each in broken if each.action in ("deny", "ask")][:_MAX_RULES_NAMED]
    reminding = [each.rule for each in broken if each.action == "remind" and each.rule.id not in reminded]
    # A hold that the session cannot remember could be repeated for ever.
    if not (stopping or reminding or due) or not session.note("held", state):
        return None

    lines = [_reason(each, reply) for each in stopping]
    for rule in reminding[:_MAX_RULES_NAMED]:
        session.note("reminded", ["", rule.id])
        session.log("shown", [rule.id])
        lines.append(f"Before you finish, check your work against this. {wording.standing_rule(rule)}")
    notice = ""
    if stopping:
        stop_id = fingerprint(f"{session.event.session} {session.event.turn} {state}")
        held = [turn.Stop(stop_id, each.rule.id, "held", "") for each in stopping]
        turn.record_stops(session, held, "the end of a turn")
        rules = [each.rule for each in stopping]
        named = " and ".join(notices.quote(rule, 120) for rule in rules)
        notice = f"AgentRecall held the turn for {named}. {wording.undoing(rules)}"
    reason = questions.fenced(["AgentRecall held the end of this turn.", *lines, *dict.fromkeys(due)])
    return Reply(decision="block", reason=reason, notice=notice)


def _reason(violation: Violation, reply: str) -> str:
    opening = f"It breaks a standing rule from the user: {wording.own_words([violation.rule])}."
    return f"{opening} {wording.remedy(violation, reply)} If you cannot comply, say why."


def _let_go(session: Session, violations: list[Violation], heeded: list[Rule], reply: str) -> Reply:
    """A reminder decides nothing, so it is neither broken nor heeded."""
    broken = {each.rule.id: each for each in violations if action_of(each.rule) != "remind"}
    held = [stop for stop in turn.unsettled_stops(session) if stop.kind == "held"]
    turn.settle(session, [stop for stop in held if stop.rule in broken], "recurred")
    turn.settle(session, [stop for stop in held if stop.rule not in broken], "prevented")
    turn.settle_questions(session)
    occasion = fingerprint(f"{session.event.turn or len(session.notes.all(TURN))} {reply}")
    session.log("recurred", broken.keys() - {stop.rule for stop in held}, occasion)
    session.log("heeded", [rule.id for rule in heeded if action_of(rule) != "remind"], occasion)
    # With capture off, only what a yes could answer is kept.
    if reply.strip() and (
        session.settings.capture or (turn.stops_since_prompt(session) or "?" in reply[-_REPLY_KEPT:])
    ):
        turn.keep_reply(session, reply, ending=_REPLY_KEPT)
    turn.end(session)
    session.final_reply = reply
    lines = [
        f"AgentRecall: the agent ended its turn against your rule {notices.quote(each.rule, 120)}."
        for each in broken.values()
        if each.action
    ]
    return Reply(notice="\n".join(lines[:_MAX_RULES_NAMED]))
