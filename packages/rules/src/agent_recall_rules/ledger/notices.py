"""The one line in which the user sees each change to the rules, with its scope and how to undo it.

An agent makes its changes through the MCP server, which cannot reach the user. Their lines wait here for
the next hook.
"""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from agent_recall_core.store import files, layout
from agent_recall_core.text.fence import defuse
from agent_recall_core.text.lines import one_line
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from agent_recall_rules.ledger.writer import Outcome


def quote(rule: Rule, limit: int = 400) -> str:
    return f'"{one_line(defuse(rule.text), limit)}"'


def command(verb: str, rule: Rule) -> str:
    return f"agent-recall corrections {verb} {one_line(defuse(rule.id), 80)}"


def line(outcome: Outcome, *, by_agent: bool = False) -> str:
    """Empty for what changed nothing that binds."""
    rule, change = outcome.rule, outcome.change
    if change == "waiting":
        ended = " and ".join(quote(old, 80) for old in outcome.replaced[:2])
        return (
            f"AgentRecall: the agent proposes to change your rule {ended}, which still holds. "
            f"Its proposal: {quote(rule, 120)}. To accept: {command('confirm', rule)}"
        )
    if change == "unchanged" or (rule.status != "active" and change != "retracted"):
        return ""
    scope = f"for {rule.project}" if rule.project else "for all your projects"
    action = {
        "repeated": f"already has this rule {scope}, and counted the repeat",
        "settled": f"changed a rule {scope}",
        "retracted": f"ended a rule {scope}",
    }.get(change, f"saved a rule {scope}")
    who = "AgentRecall: the agent" if by_agent and change != "repeated" else "AgentRecall"
    text = f"{who} {action}: {quote(rule, 160)}"
    if change != "retracted":
        text += f" ({one_line(rule.guard_summary, 240) or 'no guard'})"
    for words, others in (
        ("in place of", outcome.replaced),
        ("as an exception to", outcome.excepted),
        ("which may clash with", outcome.clashes),
    ):
        if others:
            text += f", {words} {' and '.join(quote(other, 80) for other in others[:3])}"
    undo = "agent-recall undo" if change in ("settled", "retracted") else command("retract", rule)
    notes = () if by_agent else outcome.notes[:1]
    return " ".join([f"{text}.", *notes, f"Undo: {undo}"])


def leave(root: str, project: str, rule_id: str, text: str) -> None:
    row = json.dumps({"rule": rule_id, "notice": text}, ensure_ascii=False)
    files.append_lines(_path(root, project), [row], durable=False)


def collect(root: str, project: str) -> list[tuple[str, str]]:
    """The lines that nobody has been shown, each with its rule's id. Each is returned once."""
    path = _path(root, project)
    taken = f"{path}.{os.getpid()}"
    try:
        os.rename(path, taken)
    except OSError:
        return []
    rows = files.json_lines(files.read(taken))
    files.remove(taken)
    return [(str(row.get("rule")), str(row.get("notice"))) for row in rows]


def _path(root: str, project: str) -> str:
    return os.path.join(root, layout.LOCAL, "changes", f"unseen-{project}.jsonl")
