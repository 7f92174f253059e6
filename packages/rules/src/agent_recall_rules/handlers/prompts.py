"""On each prompt: look for corrections, lift the guards that it asks to, and show the relevant rules."""

from agent_recall_core.loop.notes import TURN
from agent_recall_core.types.events import Reply
from agent_recall_rules import reactions
from agent_recall_rules.capture.blocks import without_blocks
from agent_recall_rules.capture.prose import own_words, possibly_own_words
from agent_recall_rules.handlers import authorship, corrections, feedback, turn, wording
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import relevance
from agent_recall_rules.ledger.notices import quote
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.requests import is_requested

_MAX_RULES_SHOWN = 3


def on_prompt(session: Session) -> Reply:
    event = session.event
    if not without_blocks(event.prompt).strip() or authorship.is_written_by_a_machine(session):
        return Reply()
    findings = feedback.read(session)
    corrections.process(session, findings, event.prompt, None, event.session + event.turn + event.prompt)

    rules = session.rules()
    if event.notices_wait:
        findings.notices += _stopped_in_last_turn(session, rules)
    liftable = [rule for rule in rules if rule.id not in findings.stated]
    lifted = _begin_turn(session, liftable, own_words(event.prompt))
    words = possibly_own_words(event.prompt)
    named = {*lifted, *findings.rule_ids}
    others = [rule for rule in rules if rule.needs_showing and rule.id not in named]
    if relevant := relevance.for_prompt(others, words)[:_MAX_RULES_SHOWN]:
        findings.facts += map(wording.standing_rule, relevant)
        session.log("shown", [rule.id for rule in relevant])
        for rule in relevant:
            session.note("shown", ["", rule.id])
    session.users_words, session.is_corrected = words, findings.is_a_correction
    findings.notices += session.agents_changes()
    return findings.reply()


def _stopped_in_last_turn(session: Session, rules: list[Rule]) -> list[str]:
    stopping = {stop.rule for stop in turn.stops_since_prompt(session)}
    named = [rule for rule in rules if rule.id in stopping]
    return [
        f"AgentRecall stopped the agent for {quote(rule, 120)}. {wording.undoing([rule])}" for rule in named
    ]


def _begin_turn(session: Session, rules: list[Rule], words: str) -> list[str]:
    """Returns the ids of the rules that the words lift, by a request or by a yes."""
    guarded = [rule for rule in rules if rule.guard and rule.guard.action != "remind"]
    turn.settle_questions(session)
    earlier, question = turn.unsettled_stops(session), turn.last_reply(session)
    stopped = [stop.rule for stop in turn.stops_since_prompt(session)]
    lifted = [rule.id for rule in guarded if rule.guard and is_requested(rule.guard, words)]
    lifted += [rule.id for rule in reactions.consented(guarded, words, question, stopped)]
    if "agent-recall " in words or session.notes.all("refused", since=(TURN,)):
        from agent_recall_rules.handlers import rule_changes

        if rule_changes.is_wanted(session, words):
            lifted.append(rule_changes.LIFT)
    turn.begin(session)
    if lifted:
        session.note("lifted", lifted)
    # If the call now runs, the user has overruled these.
    if disputed := [stop for stop in earlier if stop.rule in lifted and stop.kind == "denied"]:
        session.note("stops", disputed)
    return lifted
