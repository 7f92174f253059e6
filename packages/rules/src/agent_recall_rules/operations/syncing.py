"""`corrections sync`: the rules as a block in a file such as AGENTS.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count
from agent_recall_rules.ledger import instruction_files, rulebook
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.scope import require_project
from agent_recall_rules.team import rule_files


@dataclass(frozen=True)
class Synced(Result):
    path: str
    rules: int
    changed: bool
    tracked: bool = False
    """Whether git tracks the file, in which case it gets a personal rule only when that is named."""

    def card(self) -> str:
        line = f"{self.path} {'now has' if self.changed else 'already has'} {count(self.rules, 'rule')}."
        if self.tracked:
            return (
                f"{line} Git tracks it, so it gets the team's rules and keeps those that it had. "
                "To publish one of your own, name its id."
            )
        return f"{line} It holds the words of all that bind here, and nothing else." if self.rules else line


def corrections_sync(
    memory: Memory, to: str | os.PathLike[str] = "AGENTS.md", *, ids: Sequence[str] = (), remove: bool = False
) -> Synced:
    """Write the rules as a marked block into a file, and keep it current from now on; or `remove` it.

    A file that git tracks gets the team's rules, and of your own only those in `ids`.
    """
    store, path = memory.store, os.path.abspath(os.path.join(memory.cwd, os.path.expanduser(to)))
    if not remove:
        require_project(memory)
    named = [rulebook.find(memory, rule_id) for rule_id in arguments.texts("id", ids)]
    for rule in named:
        if rule.status != "active" or rule.project not in ("", memory.project):
            raise InputError(f"Rule {rule.id} does not bind in this project. Nothing was written.")
    with memory.writing():
        try:
            total, changed = (0, instruction_files.put(path, "")) if remove else _write(memory, path, named)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Name another file with --to.") from None
        instruction_files.register(store, path, None if remove else memory.project)
    return Synced(path, total, changed, tracked=not remove and instruction_files.is_tracked(path))


def _write(memory: Memory, path: str, named: list[Rule]) -> tuple[int, bool]:
    contents = rule_files.in_checkout(memory.place.top)
    shared = [file.text for file in starmap(rule_files.parse, contents.items()) if file.text]
    own = [rule for rule in named if not rule.in_repository]
    return instruction_files.write(memory.store, path, memory.project, named=own, shared=shared)
