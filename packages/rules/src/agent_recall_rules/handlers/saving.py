"""Enters what was detected in one text: an unmistakable rule as active, and all else as a candidate."""

import os
from collections.abc import Mapping
from typing import Any

from agent_recall_core.records import Record
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint, one_line
from agent_recall_core.text.redact import redact
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.detection import Detection, PromptContext
from agent_recall_rules import reactions
from agent_recall_rules.capture.prose import own_words
from agent_recall_rules.capture.scope import with_folders
from agent_recall_rules.handlers import questions
from agent_recall_rules.handlers.questions import Findings
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import notices, permissions, rulefile, writer

_SUBJECTS = ("command", "paths", "imports", "code", "text", "tool")
_NOTICED = f"{layout.LOCAL}/noticed"
_REMEMBERED_BYTES = 100_000


def save(
    session: Session,
    findings: Findings,
    detections: list[Detection],
    text: str,
    context: PromptContext,
    reply: str,
) -> None:
    """`reply` is the agent's last message, which the words may answer."""
    source = "feedback" if context.rejected_tool else "prompt"
    action = one_line(redact(context.last_action), 200)
    clear = [each for each in detections if each.clear and not _asks_for_an_exception(session, each.rule)]
    clear = [each for each in clear if not _is_recanted(session, each.rule, text, detections)]
    for group in _by_subject(session, sorted(clear, key=lambda found: text.find(found.rule))):
        evidence = text
        for other in detections:  # Forgetting one rule must not leave its words in another's file.
            evidence = evidence if other in group else evidence.replace(other.rule, "…")
        if any(other.rule not in text for other in detections):  # A list's item, which took on its lead-in.
            evidence = " ".join(found.rule for found in group)
        _state(session, findings, _statement(session, group, source)._replace(evidence=evidence), action)

    noticed = []
    for found in (each for each in detections if each not in clear):
        statement = _statement(session, [found], source)
        evidence = f"{statement.text} (after `{action}`)" if action else statement.text
        project = layout.GLOBAL if statement.everywhere else session.memory.project
        statement = statement._replace(clear=False, evidence=evidence)
        lifetime = session.event.session or "unknown"
        noticed.append(writer.create(session.memory.store, project, statement, None, session=lifetime))
    if noticed:
        first, ending = noticed[0], reply.strip().rpartition("\n")[2]
        times = _times_noticed(session, first.text)
        findings.questions.append(
            questions.to_settle(first, call=action, reply=ending, times=times, others=len(noticed) - 1)
        )


def _statement(session: Session, group: list[Detection], source: str) -> writer.Statement:
    words = redact(" ".join(found.rule for found in group))[: rulefile.MAX_RULE]
    return writer.Statement(
        text=with_folders(words, session.place.top),
        source=source,
        # In the home folder there is no project that it could be for.
        everywhere=any(found.everywhere for found in group) or not session.place.found,
        session=session.event.session,
    )


def _state(session: Session, findings: Findings, statement: writer.Statement, action: str) -> None:
    from agent_recall_rules.ledger import statements

    outcome = statements.state(session.memory, statement, besides=findings.stated)
    rule, root, project = outcome.rule, session.root, session.memory.project
    if outcome.change == "unchanged":
        return
    findings.rule_ids.update(
        each.id for each in (rule, *outcome.replaced, *outcome.excepted, *outcome.clashes)
    )
    findings.stated.add(rule.id)
    session.note("recent", [rule.id])
    if outcome.change != "repeated" and statements.copies_elsewhere(session.memory.store, rule):
        offer = f"Other projects have it too; to make it global: {notices.command('promote', rule)}."
        outcome = outcome._replace(notes=[offer])
    findings.notices.append(notices.line(outcome))
    permissions.grant(root, project, rule.id, permissions.TIGHTEN)
    if outcome.change == "repeated":
        findings.questions.append(questions.to_tighten(rule, action))
    elif rule.lacks_a_guard:
        findings.questions.append(questions.to_guard(rule))
        session.note("unguarded", rule.id)
    else:
        findings.facts.append(
            f"Saved as a standing rule, with no need to remember it again: {notices.quote(rule)}"
        )
    for other in outcome.clashes[:3]:
        permissions.grant(root, project, other.id, permissions.CHANGE)
    if outcome.clashes:
        findings.questions.append(questions.to_take_back(outcome.clashes[:3]))


def _times_noticed(session: Session, text: str) -> int:
    """Counted by a fingerprint, since the words themselves go with their session."""
    path = os.path.join(session.root, _NOTICED)
    mark = fingerprint(f"{session.memory.project} {sorted(keywords(text)) or text}")
    files.append_lines(path, [mark], durable=False)
    return files.read_from(path, -_REMEMBERED_BYTES).count(mark.encode())


def _by_subject(session: Session, detections: list[Detection]) -> list[list[Detection]]:
    """Sentences that forbid the same thing are one rule, as in "Don't use npm. Always use pnpm."."""
    groups: list[tuple[set[str], list[Detection]]] = []
    for found in detections:
        forbidden = _forbidden_by(session, found.rule) if len(detections) > 1 else set()
        if group := next((group for subjects, group in groups if subjects & forbidden), None):
            group.append(found)
        else:
            groups.append((forbidden, [found]))
    rules = []
    for _, group in groups:
        # If together they would have no guard, they stay apart and each keeps its own.
        is_one_rule = len(group) == 1 or _forbidden_by(session, " ".join(each.rule for each in group))
        rules += [group] if is_one_rule else [[found] for found in group]
    return rules


def _forbidden_by(session: Session, sentence: str) -> set[str]:
    guard = rulefile.compile_from(sentence, session.memory.store)
    checks: list[Mapping[str, Any]] = [*guard.checks] if guard and not guard.history_checks else []
    return {
        f"{key} {name} {check.get('within')} {check.get('branch')}"
        for check in checks
        for key in _SUBJECTS
        for name in check.get(key, ())
    }


def _asks_for_an_exception(session: Session, sentence: str) -> bool:
    """An urgent request for what a guard forbids sounds like a rule, but only an opposite replaces one."""
    from agent_recall_rules.ledger import clashes
    from agent_recall_rules.requests import is_requested

    lifted = [rule for rule in session.rules() if rule.guard and is_requested(rule.guard, sentence)]
    guard = rulefile.compile_from(sentence, session.memory.store) if lifted else None
    relations = {clashes.relation_of(rule, sentence, guard) for rule in lifted}
    return bool(lifted) and relations.isdisjoint(("opposite", "exception"))


def _is_recanted(session: Session, sentence: str, text: str, detections: list[Detection]) -> bool:
    """Whether the user goes on to take it back, or to make an exception that only the agent can word."""
    rest = own_words(text).partition(sentence)[2]
    for other in (each for each in detections if each.clear):
        rest = rest.replace(other.rule, "")
    if not any(map(str.isalpha, rest)):
        return False
    rule = rulefile.parse(Record("corrections/said.md", sentence, {}), session.memory.store)
    return bool(reactions.may_take_back([rule], rest, [rule.id]))
