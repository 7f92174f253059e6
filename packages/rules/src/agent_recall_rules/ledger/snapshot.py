"""A project's rules, parsed and compiled, in one file that the pre-tool hook can read in a millisecond."""

import marshal
import os
import zlib
from collections.abc import Callable, Mapping
from typing import Any

from agent_recall_core.store import files, layout
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger.rule import Rule

# Raise the number whenever Rule, the tokenizer or the guard compiler changes.
_FOLDER = "rules-7"
_GUARD = Rule._fields.index("guard")

Snapshot = dict[str, tuple[int, Rule]]
"""Each rule file's stamp and rule, by path."""

_last_used: dict[str, tuple[int, object, Snapshot]] = {}
"""By its file's path, with the stamps of that file and of the vocabulary. Saving a rule asks many times."""


def stamps(scan: Callable[[str], dict[str, int]], project: str) -> dict[str, int]:
    """The stamps of the rule files that a project's snapshot covers."""
    found = (item for each in layout.rule_folders(project) for item in scan(each).items())
    return {path: stamp for path, stamp in found if layout.is_record(path)}


def is_current(snapshot: Snapshot, present: Mapping[str, int]) -> bool:
    return present == {path: stamp for path, (stamp, _) in snapshot.items()}


def read(root: str, project: str) -> Snapshot | None:
    path = _path(root, project)
    try:
        stamp, known = files.stamp(os.stat(path)), _last_used.get(path)
        if known is None or known[0] != stamp:
            vocabulary, *rows = _unpacked(files.read(path) or b"")
            known = _keep(path, stamp, vocabulary, _parsed(rows))
    except (OSError, ValueError, TypeError, IndexError, EOFError):
        return None
    return known[2] if known[1] == _vocabulary(root) else None


def write(root: str, project: str, snapshot: Snapshot) -> None:
    path, vocabulary = _path(root, project), _vocabulary(root)
    rows = [
        (stamp, *rule[:_GUARD], rule.guard and rule.guard.to_data(), *rule[_GUARD + 1 :])
        for stamp, rule in snapshot.values()
    ]
    try:
        files.write(path, _packed([vocabulary, *rows]), durable=False)
        _keep(path, files.stamp(os.stat(path)), vocabulary, snapshot)
    except OSError:
        return  # A read-only store works without it, only slower.


def discard_all(root: str) -> None:
    for name in files.names_in(folder(root)):
        files.remove(os.path.join(folder(root), name))


def folder(root: str) -> str:
    return os.path.join(root, layout.INDEX, _FOLDER)


def _packed(value: Any) -> bytes:
    """Not JSON, which takes three times as long. `marshal` trusts its input, so a checksum comes first."""
    data = marshal.dumps(value)
    return zlib.crc32(data).to_bytes(4) + data


def _unpacked(packed: bytes) -> Any:
    data = memoryview(packed)[4:]
    if packed[:4] != zlib.crc32(data).to_bytes(4):
        raise ValueError("The snapshot is damaged.")
    return marshal.loads(data)


def _parsed(rows: list[list[Any]]) -> Snapshot:
    snapshot = {}
    for stamp, *fields in rows:
        fields[_GUARD] = fields[_GUARD] and Guard(fields[_GUARD])
        rule = Rule(*fields)
        snapshot[rule.path] = (stamp, rule)
    return snapshot


def _keep(path: str, stamp: int, vocabulary: object, snapshot: Snapshot) -> tuple[int, object, Snapshot]:
    _last_used.clear()
    _last_used[path] = known = (stamp, vocabulary, snapshot)
    return known


def _vocabulary(root: str) -> dict[str, int]:
    """The stamps of the user's vocabulary, on which the guard of a hand-written rule depends."""
    return files.scan(root, layout.VOCABULARY)


def _path(root: str, project: str) -> str:
    return os.path.join(folder(root), f"for-{project}.{marshal.version}")
