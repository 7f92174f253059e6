"""Enters the rules that were detected in one text. Loaded only when there are some."""

from collections.abc import Iterator, Mapping
from typing import Any

from agent_recall_core.capture.signals import Detection
from agent_recall_core.corrections import ledger, rulefile
from agent_recall_core.guards.request import is_requested
from agent_recall_core.loop import wording
from agent_recall_core.loop.session import Session
from agent_recall_core.text.redact import redact

_SUBJECTS = ("command", "paths", "imports", "code", "text", "tool")


def save(session: Session, detections: list[Detection], text: str, source: str) -> list[ledger.Outcome]:
    outcomes: dict[str, ledger.Outcome] = {}
    groups = _by_subject(sorted(detections, key=lambda found: text.find(found.rule)))
    for group in groups:
        rule = " ".join(found.rule for found in group)
        clear = any(found.clear for found in group) and not _asks_for_an_exception(session, rule)
        evidence = text
        for other in detections:  # Forgetting one rule must not leave its words in another's file.
            evidence = evidence if other in group else evidence.replace(other.rule, "…")
        statement = ledger.Statement(redact(rule), source, clear, evidence, session=session.event.session)
        outcome = ledger.state(session.memory, statement, besides=outcomes)
        outcomes.setdefault(outcome.rule.id, outcome)
    return list(outcomes.values())


def notices(session: Session, outcomes: list[ledger.Outcome]) -> Iterator[str]:
    """One line for the user about each rule that binds from now on."""
    for rule, change, replaced, _ in outcomes:
        if rule.status != "active" or change == "unchanged":
            continue
        verb = "already has this rule, and counted the repeat" if change == "repeated" else "saved a rule"
        line = f"AgentRecall {verb}: {wording.quote(rule, 160)}"
        if rule.guard:
            line += f" ({rule.guard.describe()})"
        if replaced:
            line += f", in place of {wording.quote(replaced[0], 80)}"
        if change != "repeated" and ledger.twins_elsewhere(session.memory.store, rule):
            line += (
                f". Other projects have it too; to make it global: agent-recall corrections promote {rule.id}"
            )
        yield f"{line}. Undo: {wording.retraction(rule)}"


def _by_subject(detections: list[Detection]) -> list[list[Detection]]:
    """Sentences that forbid the same thing are one rule, as in "Don't use npm. Always use pnpm."."""
    groups: list[tuple[set[str], list[Detection]]] = []
    for found in detections:
        forbidden = _forbidden_by(found.rule) if len(detections) > 1 else set()
        if group := next((group for subjects, group in groups if subjects & forbidden), None):
            group.append(found)
        else:
            groups.append((forbidden, [found]))
    return [group for _, group in groups]


def _forbidden_by(sentence: str) -> set[str]:
    guard = rulefile.compile_from(sentence)
    checks: list[Mapping[str, Any]] = [*guard.checks] if guard else []
    return {f"{key} {name}" for check in checks for key in _SUBJECTS for name in check.get(key, ())}


def _asks_for_an_exception(session: Session, sentence: str) -> bool:
    """An urgent request for what a guard forbids sounds like a rule, but only an opposite replaces one."""
    lifted = [rule for rule in session.rules() if rule.guard and is_requested(rule.guard, sentence)]
    return bool(lifted) and not ledger.related(lifted, sentence, rulefile.compile_from(sentence), "opposite")
