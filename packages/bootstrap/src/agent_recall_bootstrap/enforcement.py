"""The offer to enforce what the instruction files say: which rules, the question, and turning them on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from agent_recall_bootstrap.intake import offers, trial
from agent_recall_bootstrap.intake.offers import Offer
from agent_recall_bootstrap.intake.saving import Intake
from agent_recall_bootstrap.intake.trial import Enforceable
from agent_recall_core.memory import Memory
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.api import Guard, corrections_confirm
from agent_recall_rules.ledger import changes


def enforceable(memory: Memory, intake: Intake, waiting: Sequence[Offer]) -> list[Enforceable]:
    """The rules among these that have a guard and are not on yet. Global ones are tried in this project."""
    by_top: defaultdict[str, list[tuple[Offer, Guard]]] = defaultdict(list)
    for offer in waiting:
        if guard := intake.guard_if_waiting(offer):
            by_top[offer.place.top or memory.place.top].append((offer, guard))
    return [rule for top, guarded in by_top.items() for rule in trial.try_guards(memory.store, guarded, top)]


def turn_on(memory: Memory, rules: Sequence[Enforceable], found: Sequence[Offer]) -> list[Enforceable]:
    """As one change, which `undo` takes back. A nested file's rule comes after those that it limits."""
    by_id = {offer.id: offer for offer in reversed(found)}
    offered = [rule for rule in rules if rule.state == "offered"]
    claimed = offers.with_claimed_projects(memory.store, [by_id[rule.id] for rule in offered])
    intake, turned_on = Intake(memory.store), {}
    with changes.recording(memory):
        for rule, offer in zip(offered, claimed, strict=True):
            if intake.state_of(offer) == "new":
                intake.save(offer)
            if intake.is_saved(offer):
                confirmed = corrections_confirm(memory, offer.id)
                turned_on[rule.id] = replace(rule, state="on", id=confirmed.id, project=confirmed.project)
    return [turned_on.get(rule.id, rule) for rule in rules]


def question(rules: Sequence[Enforceable]) -> str:
    return "\n".join([*listing(rules), "Turn them on?"])


def listing(rules: Sequence[Enforceable]) -> list[str]:
    headings = {
        "held_back": "Held back, {} of your instruction files:",
        "offered": "{} of your instruction files can be enforced:",
        "on": "Turned on {} of your instruction files (`agent-recall undo` takes that back):",
    }
    lines = []
    for state, heading in headings.items():
        group = [rule for rule in rules if rule.state == state]
        if group:
            lines.append(heading.format(count(len(group), "rule")))
        for rule in group:
            lines += [
                f"  {one_line(rule.rule, 200)} ({rule.project or 'every project'})",
                f"    {_effect(rule)}",
            ]
    return lines


def _effect(rule: Enforceable) -> str:
    if rule.reason or not rule.commits_tried:
        return rule.reason or rule.guard_summary
    return f"{rule.guard_summary}; it passes the last {count(rule.commits_tried, 'commit')}"
