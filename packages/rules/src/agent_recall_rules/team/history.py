"""What has changed in a repository's rule files, by its git history."""

from collections.abc import Mapping
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.memory import Memory
from agent_recall_rules import git_commands
from agent_recall_rules.team import FOLDER, rule_files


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


def team_changes(memory: Memory, limit: int = 10) -> list[TeamChange]:
    """The changes to this checkout's rule files, newest first."""
    top, most = memory.place.top, arguments.positive("limit", limit)
    if not top:
        return []
    log = ("log", "--first-parent", f"--max-count={most + 1}", "-z", "--format=%H%n%cI%n%an%n%s")
    commits = [entry.split("\n", 3) for entry in git_commands.paths(top, *log, "--", FOLDER)]
    versions = [rule_files.in_checkout(top), *(rule_files.at_commit(top, each[0]) for each in commits), {}]
    labels = [("", "", ""), *((at, author, subject) for _, at, author, subject in commits[:most])]
    changes = [
        TeamChange(*label, files=_differences(before=versions[place + 1], after=versions[place]))
        for place, label in enumerate(labels)
    ]
    return [change for change in changes if change.files]


def _differences(*, before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[FileChange]:
    old, new = rule_files.digests(before), rule_files.digests(after)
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
