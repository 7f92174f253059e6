"""On each prompt: capture its rules, show what bears on it, and lift the guards that it asks to."""

from agent_recall_core.capture.prose import own_words
from agent_recall_core.corrections import relevance
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.guard import GUARD_SYNTAX
from agent_recall_core.guards.request import is_requested
from agent_recall_core.loop import listening, wording
from agent_recall_core.loop.messages import Reply
from agent_recall_core.loop.session import Session
from agent_recall_core.loop.shortcut import has_nothing_to_capture
from agent_recall_core.text.fence import fence

_MAX_RULES_SHOWN = 3


def hear(session: Session) -> Reply:
    event = session.event
    words = own_words(event.prompt)
    if not words.strip():  # A notification or our own text: not the human, and no new turn.
        return Reply()
    heard = listening.Heard([], [])
    if session.settings.capture and not has_nothing_to_capture(
        event.prompt, event.transcript, listening.PROMPT_LOOKBACK
    ):
        context = listening.catch_up(session, heard, listening.PROMPT_LOOKBACK)
        listening.capture(session, heard, event.prompt, context, event.session + event.turn + words)

    rules = session.rules()
    stated = {outcome.rule.id for outcome in heard.outcomes if outcome.rule.status == "active"}
    lifted = [
        rule.id for rule in rules if rule.guard and rule.id not in stated and is_requested(rule.guard, words)
    ]
    _lift(session, lifted)

    relevant = relevance.bearing_on((rule for rule in rules if rule.id not in {*lifted, *stated}), words)
    relevant = relevant[:_MAX_RULES_SHOWN]
    lines = [f"The user's standing rule: {wording.quote(rule)}" for rule in relevant]
    if relevant:
        session.log("shown", [rule.id for rule in relevant])
    lines += [_about_new(outcome.rule) for outcome in heard.outcomes]
    if any(outcome.rule.status == "candidate" for outcome in heard.outcomes):
        lines.append(f"A guard is optional. It is {GUARD_SYNTAX}")
    if session.settings.ambient:
        lines += _ambient(session, words, bool(heard.outcomes))
    return Reply(context=fence("\n".join(lines)) if lines else "", notice="\n".join(heard.notices))


def _ambient(session: Session, words: str, states_a_rule: bool) -> list[str]:
    from agent_recall_core.loop import ambient  # It loads SQLite, which is spared when it is turned off.

    try:
        ambient.rate_last_shown(session, words, states_a_rule)
        return ambient.recall(session, words)
    except Exception as error:  # The rules must reach the agent whatever happens here.
        session.report("ambient recall", error)
        return []


def _lift(session: Session, rule_ids: list[str]) -> None:
    """Text typed in mid-turn adds to what the turn's prompt lifted; a new turn starts afresh."""
    earlier = session.last_note("lifted", [])
    if rule_ids or earlier:
        same_turn = session.event.turn and session.event.turn == session.last_note("turn", "")
        session.note("lifted", [*earlier, *rule_ids] if same_turn else rule_ids)
        session.note("turn", session.event.turn)


def _about_new(rule: Rule) -> str:
    if rule.status == "active":
        return f"Saved as a standing rule, with no need to remember it again: {wording.quote(rule)}"
    return (
        f"The user may have stated a standing rule: {wording.quote(rule)}. It binds nobody yet. "
        "If it is meant for future sessions too, the agent-recall tool `remember` confirms it, with the rule "
        f'in one line as content, type "correction", confirms "{rule.id}" and a guard. '
        "If it is about this task alone, it expires."
    )
