"""What some words of the user's may do to the rules: state one, say one again, or take one back."""

from __future__ import annotations

import os
from functools import cache
from typing import TYPE_CHECKING

from agent_recall_core.errors import AgentRecallError
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.types.detection import Detection, PromptContext
from agent_recall_rules import reactions
from agent_recall_rules.capture.detector import could_state_a_rule
from agent_recall_rules.capture.prose import own_words
from agent_recall_rules.handlers import authorship, questions, transcript, turn
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import permissions

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent_recall_rules.ledger.rule import Rule

_RECENT = 10


def process(
    session: Session, findings: questions.Findings, text: str, context: PromptContext | None, occasion: str
) -> None:
    """Once, however often its occasion is delivered. Without a `context`, the transcript is asked for it."""
    marker = os.path.join(session.root, layout.SESSIONS, f"{fingerprint(occasion)}.heard")
    if not authorship.may_set_rules(session) or os.path.exists(marker):
        return
    context_now = cache(lambda: context or _context_of_prompt(session))
    rules, words = session.rules(), own_words(text)
    recent = _recent(session, rules)
    taken_back = reactions.may_take_back(rules, words, recent)
    repeated = [] if session.is_paused else reactions.may_repeat(rules, words, recent)

    def is_a_reaction(sentence: str) -> bool:
        return bool(
            reactions.may_take_back(taken_back, sentence, recent)
            or reactions.may_repeat(repeated, sentence, recent)
        )

    detections = [
        each for each in _detect(session, text, context_now) if each.clear or not is_a_reaction(each.rule)
    ]
    findings.is_a_correction |= bool(detections or repeated)
    if detections:
        _save(session, findings, detections, text, context_now(), marker)
    _offer_to_take_back(session, findings, [rule for rule in taken_back if rule.id not in findings.rule_ids])
    for rule in (rule for rule in repeated[:2] if rule.id not in findings.rule_ids):
        if reactions.surely_repeats(rule, words):
            session.log("confirmed", [rule.id], fingerprint(occasion))
            session.log("recurred", [rule.id], fingerprint(occasion))
        if rule.in_repository:  # It changes through review alone.
            continue
        permissions.grant(session.root, session.place.slug, rule.id, permissions.TIGHTEN)
        findings.questions.append(questions.to_tighten(rule, context_now().last_action))
        findings.rule_ids.add(rule.id)


def _recent(session: Session, rules: list[Rule]) -> list[str]:
    """The ids of the rules that were lately saved or enforced in the session, and then the newest."""
    listed = [*reversed(session.notes.all("recent")[-_RECENT:]), [rule.id for rule in rules[-1:]]]
    return list(dict.fromkeys(rule_id for ids in listed for rule_id in ids))


def _detect(session: Session, text: str, context: Callable[[], PromptContext]) -> list[Detection]:
    """Most prompts are spared the reading of the transcript for their context."""
    if not session.settings.capture:
        return []
    is_ours_alone = len(session.plugins.implementations("detect_corrections")) == 1
    is_feedback = text != session.event.prompt
    if is_ours_alone and not is_feedback and not could_state_a_rule(text):
        return []
    found: list[Detection] = session.plugins.first("detect_corrections", prompt=text, context=context())
    return found or []


def _context_of_prompt(session: Session) -> PromptContext:
    from agent_recall_core.text.redact import redact
    from agent_recall_rules.handlers import wording

    context = transcript.before_prompt(session)
    action = redact(context.last_action) or wording.in_words(session.activity.last_call())
    return context._replace(last_action=action[:300])


def _save(
    session: Session,
    findings: questions.Findings,
    detections: list[Detection],
    text: str,
    context: PromptContext,
    marker: str,
) -> None:
    from agent_recall_rules.handlers import saving

    try:
        with session.memory.writing(), session.memory.store.indexing_later():
            if not os.path.exists(marker):
                saving.save(session, findings, detections, text, context, turn.last_reply(session))
                files.write(marker, b"", durable=False)
    except AgentRecallError as error:
        session.report("capture", error)
        if any(each.clear for each in detections):
            findings.notices.append(f"AgentRecall could not save your rule. {error}")
    else:
        session.reload_rules()


def _offer_to_take_back(session: Session, findings: questions.Findings, rules: list[Rule]) -> None:
    for rule in rules:
        permissions.grant(session.root, session.place.slug, rule.id, permissions.CHANGE)
        findings.rule_ids.add(rule.id)
    if rules:
        findings.questions.append(questions.to_take_back(rules))
