"""A project's rules, parsed and compiled, in one file that the pre-tool hook can read in a millisecond."""

from __future__ import annotations

import marshal
import os
import zlib
from typing import TYPE_CHECKING, Any

from agent_recall_core.store import files, layout
from agent_recall_rules.ledger import VOCABULARY, rule_folder

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from agent_recall_rules.guards.triggers import Trigger
    from agent_recall_rules.ledger.rule import Rule

# Raise the number whenever Rule, the triggers, the tokenizer or the guard compiler changes.
_FOLDER = "rules-11"
_ALWAYS = ()


class Snapshot:
    """The rules of every status, oldest first. Each is unpacked when it is first asked for."""

    def __init__(
        self, stamps: dict[str, int], rows: list[bytes], by_trigger: dict[Trigger, list[int]]
    ) -> None:
        self.stamps = stamps
        """Those of the files that the rules were read from, by path and in the same order."""
        self.rows = rows
        self.by_trigger = by_trigger
        self._rules: dict[int, Rule] = {}

    @classmethod
    def of(cls, rules: list[Rule], stamps: dict[str, int], earlier: Snapshot | None = None) -> Snapshot:
        """A rule that comes from the `earlier` snapshot is not packed again."""
        snapshot = cls({rule.path: stamps[rule.path] for rule in rules}, [], {})
        snapshot._rules = dict(enumerate(rules))
        known = earlier._unchanged(stamps) if earlier else {}
        for number, rule in enumerate(rules):
            row, its_triggers = known.get(rule.path) or (_row(rule), _triggers(rule))
            snapshot.rows.append(row)
            for trigger in its_triggers:
                snapshot.by_trigger.setdefault(trigger, []).append(number)
        return snapshot

    def is_current(self, present: dict[str, int]) -> bool:
        """Files that are no records do not count."""
        if present == self.stamps:
            return True
        has_new_record = any(map(layout.is_record, present.keys() - self.stamps.keys()))
        return not has_new_record and self.stamps.items() <= present.items()

    def rules(self) -> list[Rule]:
        return self._unpack(range(len(self.rows)))

    def triggered(self, is_present: Callable[[Trigger], bool]) -> list[Rule]:
        """The rules that have one of these triggers, and those that limit other rules."""
        present = [trigger for trigger in self.by_trigger if trigger == _ALWAYS or is_present(trigger)]
        numbers = {number for trigger in present for number in self.by_trigger[trigger]}
        return self._unpack(sorted(numbers)) if numbers else []

    def _unchanged(self, present: dict[str, int]) -> dict[str, tuple[bytes, set[Trigger]]]:
        """The row and the triggers of each rule whose file is as it was, by its path."""
        by_number: list[set[Trigger]] = [set() for _ in self.rows]
        for trigger, numbers in self.by_trigger.items():
            for number in numbers:
                by_number[number].add(trigger)
        entries = zip(self.stamps.items(), self.rows, by_number, strict=True)
        return {path: (row, own) for (path, stamp), row, own in entries if present.get(path) == stamp}

    def _unpack(self, numbers: Sequence[int]) -> list[Rule]:
        # Most calls trigger no rule, and so do without these.
        from agent_recall_rules.guards.guard import Guard
        from agent_recall_rules.ledger.rule import Rule

        at = Rule._fields.index("guard")
        for number in numbers:
            if number not in self._rules:
                fields = marshal.loads(self.rows[number])
                fields[at] = fields[at] and Guard(fields[at])
                self._rules[number] = Rule._make(fields)
        return [self._rules[number] for number in numbers]


_last_used: dict[str, tuple[int, object, Snapshot]] = {}
"""By its file's path, with the stamps of that file and of the vocabulary. Saving a rule asks many times."""


def stamps(scan: Callable[[str], dict[str, int]], project: str) -> dict[str, int]:
    """The stamps of all files in the folders whose rules hold in a project."""
    found: dict[str, int] = {}
    for each in dict.fromkeys([rule_folder(project), rule_folder(layout.GLOBAL)]):
        found |= scan(each)
    return found


def read(root: str, project: str) -> Snapshot | None:
    path = _path(root, project)
    try:
        stamp, known = files.stamp(os.stat(path)), _last_used.get(path)
        if known is None or known[0] != stamp:
            vocabulary, *parts = _unpacked(files.read(path) or b"")
            known = _keep(path, stamp, vocabulary, Snapshot(*parts))
    except (OSError, ValueError, TypeError, EOFError):
        return None
    return known[2] if known[1] == _vocabulary(root) else None


def write(root: str, project: str, snapshot: Snapshot) -> None:
    path, vocabulary = _path(root, project), _vocabulary(root)
    try:
        data = _packed([vocabulary, snapshot.stamps, snapshot.rows, snapshot.by_trigger])
        files.write(path, data, durable=False)
        _keep(path, files.stamp(os.stat(path)), vocabulary, snapshot)
    except OSError:
        return  # A read-only store works without it, only slower.


def discard_all(root: str) -> None:
    for name in files.names_in(folder(root)):
        files.remove(os.path.join(folder(root), name))


def folder(root: str) -> str:
    return os.path.join(root, layout.INDEX, _FOLDER)


def _row(rule: Rule) -> bytes:
    fields: list[Any] = list(rule)
    fields[rule._fields.index("guard")] = rule.guard and rule.guard.to_data()
    return marshal.dumps(fields)


def _triggers(rule: Rule) -> set[Trigger]:
    if rule.status != "active":
        return set()
    from agent_recall_rules.guards import triggers

    if rule.overrides or rule.exempts:
        return {_ALWAYS}
    return triggers.of(rule.guard) if rule.guard else set()


def _packed(value: Any) -> bytes:
    """Not JSON, which takes three times as long. `marshal` trusts its input, so a checksum comes first."""
    data = marshal.dumps(value)
    return zlib.crc32(data).to_bytes(4) + data


def _unpacked(packed: bytes) -> Any:
    data = memoryview(packed)[4:]
    if packed[:4] != zlib.crc32(data).to_bytes(4):
        raise ValueError("The snapshot is damaged.")
    return marshal.loads(data)


def _keep(path: str, stamp: int, vocabulary: object, snapshot: Snapshot) -> tuple[int, object, Snapshot]:
    _last_used.clear()
    _last_used[path] = known = (stamp, vocabulary, snapshot)
    return known


def _vocabulary(root: str) -> dict[str, int]:
    """The stamps of the user's vocabulary, on which the guard of a hand-written rule depends."""
    return files.scan(root, VOCABULARY)


def _path(root: str, project: str) -> str:
    return os.path.join(folder(root), f"for-{project}.{marshal.version}")
