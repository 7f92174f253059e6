"""A repository's rules as they bind one person, from a cache that a hook can check in a few `stat` calls."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from agent_recall_core.store import files, git
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import snapshot
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.team import FOLDER, trust_file

if TYPE_CHECKING:
    from agent_recall_rules.team.trust import Checkout

_GUARD = Rule._fields.index("guard")


def merged_with(personal: Sequence[Rule], root: str, project: str, top: str) -> list[Rule]:
    """The team's rules, and then a person's. One that is in both is there once, as the person's own."""
    shared = _load(root, project, top) if top else []
    if not shared:
        return list(personal)
    own = {rule.text: rule for rule in in_force(personal)}
    taken, twins, others = {rule.id for rule in personal}, set(), []
    for rule in shared:
        twin = own.get(rule.text)
        if twin and twin.guard == rule.guard:
            twins.add(twin.id)
            continue
        rule_id = rule.id
        while rule_id in taken:
            rule_id = f"team-{rule_id}"
        taken.add(rule_id)
        others.append(rule._replace(id=rule_id))
    return [*others, *(rule._replace(is_shared=True) if rule.id in twins else rule for rule in personal)]


def binding(checkout: "Checkout", project: str, top: str) -> list[Rule]:
    """The rules that bind in a checkout, and the muted ones."""
    rules = {name: parse(name, content, project, top) for name, content in checkout.binding.items()}
    return [rule._replace(status="muted") if name in checkout.muted else rule for name, rule in rules.items()]


def parse(name: str, content: bytes, project: str, top: str) -> Rule:
    """The rule in a team's file. It has none of the fields by which one rule overrides another."""
    from agent_recall_core.records import Record
    from agent_recall_rules.ledger import rulefile
    from agent_recall_rules.team import rule_files

    file = rule_files.parse(name, content)
    problem = file.failure()
    guard = None if problem else file.guard
    meta = {"id": file.id, "guard": guard.to_data() if guard else None, "source": "team", "created": "1970"}
    return rulefile.parse(Record("corrections/team.md", file.text or file.path, meta))._replace(
        path=os.path.join(top, FOLDER, name),
        project=project,
        problem=problem,
        status="active" if file.text else "candidate",
        is_shared=True,
        created="",
    )


def _load(root: str, project: str, top: str) -> list[Rule]:
    if not os.path.exists(trust_file(root, project)):
        return []
    path = os.path.join(snapshot.folder(root), f"team-{fingerprint(top)}.json")
    state = [_stamp(trust_file(root, project)), files.scan(top, FOLDER)]
    try:
        known, branches, rows = files.read_json(path)
        if known == state and branches in (None, _branches(top)):
            return [_rule_of(row) for row in rows]
    except (OSError, ValueError, TypeError, IndexError):
        pass
    from agent_recall_rules.team import trust

    checkout = trust.of_checkout(root, project, top)
    rules = binding(checkout, project, top)
    state[0] = _stamp(trust_file(root, project))
    # A file that waits may reach the default branch without changing here.
    cached = [state, _branches(top) if checkout.waiting or checkout.removed else None, rules]
    # A read-only store works without the cache, only slower.
    with suppress(OSError):
        files.write(path, json.dumps(cached, default=Guard.to_data).encode(), durable=False)
    return rules


def _rule_of(row: list[object]) -> Rule:
    rule = Rule._make(row)
    return rule._replace(guard=Guard(guard)) if isinstance(guard := row[_GUARD], dict) else rule


def _branches(top: str) -> list[object]:
    common = git.common_folder(git.folder_at(top))
    return [files.scan(common, "refs"), _stamp(os.path.join(common, "packed-refs"))]


def _stamp(path: str) -> int:
    return files.stamp(os.stat(path)) if os.path.exists(path) else 0
