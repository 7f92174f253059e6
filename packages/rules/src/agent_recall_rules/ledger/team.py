"""A repository's rules as they bind one person, from a cache that a hook can check in a few `stat` calls."""

import json
import os
from collections.abc import Sequence

from agent_recall_core.store import files, git
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import snapshot
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.ledger.team_layout import FOLDER, trust_file

_GUARD = Rule._fields.index("guard")


def beside(personal: Sequence[Rule], root: str, project: str, top: str) -> list[Rule]:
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
    from agent_recall_rules.ledger import trust

    standing = trust.standing(root, project, top)
    state[0] = _stamp(trust_file(root, project))
    # A file that waits may reach the default branch without changing here.
    cached = [state, _branches(top) if standing.waiting or standing.removed else None, standing.rules]
    try:
        files.write(path, json.dumps(cached, default=Guard.to_data).encode(), durable=False)
    except OSError:
        return standing.rules  # A read-only store works without it, only slower.
    return standing.rules


def _rule_of(row: list[object]) -> Rule:
    rule = Rule._make(row)
    return rule._replace(guard=Guard.trusted(guard)) if isinstance(guard := row[_GUARD], dict) else rule


def _branches(top: str) -> list[object]:
    common = git.common_folder(git.folder_at(top))
    return [files.scan(common, "refs"), _stamp(os.path.join(common, "packed-refs"))]


def _stamp(path: str) -> int:
    return files.stamp(os.stat(path)) if os.path.exists(path) else 0
