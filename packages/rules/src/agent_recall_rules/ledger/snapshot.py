"""A project's rules, parsed and compiled, in one file that the pre-tool hook can read in a millisecond."""

import json
import os
from collections.abc import Callable, Mapping

from agent_recall_core.store import files, layout
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger.rule import Rule

# Raise the number whenever Rule, the tokenizer or the guard compiler changes.
_FOLDER = "rules-6"
_GUARD = Rule._fields.index("guard")

Snapshot = dict[str, tuple[int, Rule]]
"""Each rule file's stamp and rule, by path."""


def stamps(scan: Callable[[str], dict[str, int]], project: str) -> dict[str, int]:
    """The stamps of the rule files that a project's snapshot covers."""
    found = (item for each in layout.rule_folders(project) for item in scan(each).items())
    return {path: stamp for path, stamp in found if layout.is_record(path)}


def is_current(snapshot: Snapshot, present: Mapping[str, int]) -> bool:
    return present == {path: stamp for path, (stamp, _) in snapshot.items()}


def read(root: str, project: str) -> Snapshot | None:
    snapshot = {}
    try:
        vocabulary, *rows = files.read_json(_path(root, project))
        if vocabulary != _vocabulary(root):
            return None
        for stamp, *fields in rows:
            fields[_GUARD] = fields[_GUARD] and Guard.trusted(fields[_GUARD])
            rule = Rule(*fields)
            snapshot[rule.path] = (stamp, rule)
    except (OSError, ValueError, TypeError, IndexError):
        return None
    return snapshot


def write(root: str, project: str, snapshot: Snapshot) -> None:
    rows = [_vocabulary(root), *([stamp, *rule] for stamp, rule in snapshot.values())]
    try:
        files.write(_path(root, project), json.dumps(rows, default=Guard.to_data).encode(), durable=False)
    except OSError:
        return  # A read-only store works without it, only slower.


def discard_all(root: str) -> None:
    for name in files.names_in(folder(root)):
        files.remove(os.path.join(folder(root), name))


def folder(root: str) -> str:
    return os.path.join(root, layout.INDEX, _FOLDER)


def _vocabulary(root: str) -> dict[str, int]:
    """The stamps of the user's vocabulary, on which the guard of a hand-written rule depends."""
    return files.scan(root, layout.VOCABULARY)


def _path(root: str, project: str) -> str:
    return os.path.join(folder(root), f"for-{project}.json")
