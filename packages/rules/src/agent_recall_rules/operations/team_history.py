"""What changed in a repository's rules, and taking back a person's own dealings with them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.store import files, git
from agent_recall_rules.team import FOLDER, rule_files, trust

_DECISIONS = ("is_given", "digests", "muted")


@dataclass(frozen=True)
class FileVersion:
    rule: str
    guard_summary: str


@dataclass(frozen=True)
class FileChange:
    name: str
    before: FileVersion | None
    after: FileVersion | None


@dataclass(frozen=True)
class TeamChange:
    at: str
    """Empty for what is not committed yet, as are the author and the subject."""
    author: str
    subject: str
    files: list[FileChange]


@dataclass(frozen=True)
class TeamState:
    trust: trust.Trust
    files: dict[str, bytes]


def team_changes(memory: Memory, limit: int = 10) -> list[TeamChange]:
    """The changes to this checkout's rule files, newest first."""
    top, most = memory.place.top, arguments.positive("limit", limit)
    if not top:
        return []
    log = ("log", "--first-parent", f"--max-count={most + 1}", "-z", "--format=%H%n%cI%n%an%n%s")
    commits = [entry.split("\n", 3) for entry in git.paths(top, *log, "--", FOLDER)]
    versions = [rule_files.in_checkout(top), *(rule_files.at_commit(top, each[0]) for each in commits), {}]
    labels = [("", "", ""), *((at, author, subject) for _, at, author, subject in commits[:most])]
    changes = [
        TeamChange(*label, files=_differences(before=versions[place + 1], after=versions[place]))
        for place, label in enumerate(labels)
    ]
    return [change for change in changes if change.files]


def team_state(memory: Memory) -> TeamState:
    """What `corrections share`, `trust` and `mute` can change."""
    top = memory.place.top
    return TeamState(
        trust.read(memory.store.root, memory.project), rule_files.in_checkout(top) if top else {}
    )


def restore_team_state(memory: Memory, *, before: TeamState, after: TeamState) -> None:
    """Take back what lies between two states, unless any of it has been changed or committed since."""
    top = memory.place.top
    decisions = [name for name in _DECISIONS if getattr(before.trust, name) != getattr(after.trust, name)]
    written = [name for name, content in after.files.items() if before.files.get(name) != content]
    with memory.writing():
        now, committed = team_state(memory), rule_files.at_commit(top, "HEAD")
        if any(getattr(now.trust, name) != getattr(after.trust, name) for name in decisions):
            raise InputError("You have trusted, shared or muted other rules since. Nothing was changed.")
        for name in written:
            if now.files.get(name) != after.files[name]:
                raise InputError(f"{FOLDER}/{name} has been changed since. Nothing was changed.")
            if name in committed and rule_files.digest(committed[name]) == rule_files.digest(now.files[name]):
                raise InputError(f"{FOLDER}/{name} is committed by now, so take it back with git.")
        for name in written:
            _put_back(os.path.join(top, FOLDER, name), before.files.get(name))
        earlier = {name: getattr(before.trust, name) for name in decisions}
        trust.save(memory.store.root, memory.project, now.trust._replace(**earlier))


def _put_back(path: str, content: bytes | None) -> None:
    try:
        if content is None:
            os.remove(path)
        else:
            files.write(path, content, mode=0o644)
    except OSError as error:
        raise InputError(f"Cannot change {path}: {error.strerror}.") from None


def _differences(*, before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[FileChange]:
    old, new = ({name: rule_files.digest(data) for name, data in each.items()} for each in (before, after))
    return [
        FileChange(name, _version(name, before), _version(name, after))
        for name in sorted(old.keys() | new.keys())
        if old.get(name) != new.get(name)
    ]


def _version(name: str, contents: Mapping[str, bytes]) -> FileVersion | None:
    if name not in contents:
        return None
    file = rule_files.parse(name, contents[name])
    return FileVersion(file.text or name, file.guard.describe() if file.guard else "")
