"""After a tool call: the evidence, the session's history, and the rules on the call's subject."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.store import version
from agent_recall_core.text.redact import redact
from agent_recall_core.types.events import Reply
from agent_recall_rules.guards import triggers
from agent_recall_rules.guards.history import Step, steps_of
from agent_recall_rules.handlers import calls, feedback, questions, turn, violations, wording
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import call_relevance, permissions
from agent_recall_rules.ledger.enforcement import action_of, followed_by
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from agent_recall_rules.guards.check import Check

_MAX_RELATED = 2


def on_result(session: Session) -> Reply:
    event, views = session.event, calls.views(session)
    if isinstance(event.arguments.get("prompt"), str):
        from agent_recall_rules.handlers import authorship

        authorship.note_agents_prompt(session)
    # A command that fails has still run.
    did_nothing = event.status == "failed" and not session.call.commands
    reply = Reply() if session.is_paused or did_nothing else _count(session, views)
    _record(session, views)
    reply = reply.plus(_show_related(session, views))
    if not event.agent:
        reply = reply.plus(feedback.read(session).reply())
    changes = "\n".join(session.agents_changes())
    return reply.plus(Reply(notice=changes))


def end_task(session: Session) -> Reply:
    """A command that ran in the background counts from its end."""
    if session.event.status == "ok":
        session.activity.release(session.event.call_id)
    return Reply()


def _show_related(session: Session, views: list[calls.View]) -> Reply:
    related: list[Rule] = []
    for view in views:
        related += call_relevance.for_call(view.rules, view.call)[:_MAX_RELATED]
    reminded = [rule_id for _, rule_id in session.notes.all("reminded")] if related else []
    due = [rule for rule in related if rule.needs_showing and rule.id not in reminded]
    return violations.show_once(session, due, "shown")


def _count(session: Session, views: list[calls.View]) -> Reply:
    occasion = calls.occasion(session.event)
    found: dict[str, calls.Violation] = {}
    followed = []
    for view in views:
        followed += followed_by(view.rules_triggered(triggers.ALTERNATIVE), view.call, view.progress_of)
        found |= {each.rule.id: each for each in view.violations()}
    if heeded := [rule.id for rule in followed if rule.id not in found]:
        session.log("heeded", heeded, occasion)
    if not found or occasion in session.notes.all("weighed"):
        return Reply()
    session.note("weighed", occasion)

    lifted, reply = turn.lifted(session), Reply()
    for rule in (each.rule for each in found.values() if action_of(each.rule) != "remind"):
        reply = reply.plus(_count_violation(session, rule, occasion, is_lifted=rule.id in lifted))
    if not session.event.warns_after:
        return reply
    binding = [each for each in found.values() if each.rule.id not in lifted]
    return reply.plus(violations.advise(session, binding))


def _count_violation(session: Session, rule: Rule, occasion: str, *, is_lifted: bool) -> Reply:
    """A call that the user let through is no violation. If it had been stopped, that stop was false."""
    identity = calls.identity(session.event)
    if not is_lifted and identity not in turn.notes(session, "asked"):
        session.log("recurred", [rule.id], occasion)
        return Reply()
    session.log("permitted", [rule.id], occasion)
    earlier = [
        stop
        for stop in turn.unsettled_stops(session)
        if stop.rule == rule.id and (is_lifted or stop.call == identity)
    ]
    if action_of(rule) == "ask":
        turn.settle(session, earlier[-1:], "approved")
        return Reply()
    if not earlier:
        return Reply()
    turn.settle(session, earlier, "overruled")
    if rule.in_repository:
        return Reply()
    permissions.grant(session.root, session.place.slug, rule.id, permissions.NARROW)
    return Reply(context=questions.fenced([questions.to_narrow(rule, wording.in_brief(session.call))]))


def _record(session: Session, views: list[calls.View]) -> None:
    event = session.event
    looking_back = {
        view.top: [check for rule in view.rules if rule.guard for check in rule.guard.history_checks]
        for view in views
    }
    watched = [check for checks in looking_back.values() for check in checks]
    if not session.settings.capture and not watched:
        return
    is_running = event.status == "running"
    steps = steps_of(session.call, "ok" if is_running else event.status, event.output)
    steps = [_redacted(session, step, watched) for step in steps]
    about: dict[str, object] = {"project": session.place.slug}
    if session.settings.capture:
        about |= {"call": _masked(session, wording.as_example(session.call)), "cwd": event.cwd}
    try:
        version.initialise(session.root)
        if is_running:
            about["pending"] = {event.call_id: [step[:3] for step in steps if step.kind == "ran"]}
            steps = [step for step in steps if step.kind != "ran"]
        session.activity.append(steps, **about)
        for top, checks in looking_back.items():
            session.activity.catch_up(checks, top)
    except OSError as error:
        session.report("keeping session notes", error)
    for view in views[1:]:
        if looking_back[view.top] and view.top not in turn.notes(session, "elsewhere"):
            session.note("elsewhere", view.top)


def _redacted(session: Session, step: Step, watched: list[Check]) -> Step:
    if step.kind != "ran":
        return step
    # A command that a rule waits for has to stay recognisable, or the rule could never be satisfied.
    awaited = [
        command
        for check in watched
        for command in (*check.get("command", ()), *check.get("without_running", ()))
    ]
    is_awaited = any(command.split()[0] in step.what for command in awaited)
    return step._replace(what=redact(step.what) if is_awaited else session.mask(redact(step.what)))


def _masked(session: Session, example: str | dict[str, str]) -> str | dict[str, str]:
    if isinstance(example, str):
        return session.mask(example)
    return {key: session.mask(value) for key, value in example.items()}
