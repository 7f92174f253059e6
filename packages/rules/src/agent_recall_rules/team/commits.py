"""Reads commits, and tries guards on a repository's recent ones."""

from collections.abc import Mapping

from agent_recall_core.errors import InputError
from agent_recall_rules import git_commands
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.team import diff
from agent_recall_rules.team.violations import ChangeSet, Commit, is_visible

_RECENT = 30
# Git writes these, and a rebase removes the rest.
_GENERATED = ("fixup! ", "squash! ", "amend! ", "Merge ", 'Revert "')


def listed(top: str, *range_: str) -> list[Commit]:
    """Newest first, without merges."""
    entries = git_commands.paths(top, "log", "--no-merges", "-z", "--format=%H %B", *range_, "--")
    return [Commit(name, message.strip()) for name, _, message in (entry.partition(" ") for entry in entries)]


def is_authored(commit: Commit) -> bool:
    return not commit.message.startswith(_GENERATED)


def stopped_lately(top: str, guards: Mapping[str, Guard]) -> tuple[int, dict[str, list[Commit]]]:
    """How many recent commits were tried, and those that each guard would have stopped, by its key."""
    visible = {key: guard for key, guard in guards.items() if any(map(is_visible, guard.checks))}
    stopped: dict[str, list[Commit]] = {key: [] for key in visible}
    # A first commit adds everything, as does the oldest one of a shallow clone.
    commits = listed(top, f"--max-count={_RECENT}", "--min-parents=1") if visible and top else []
    for commit in commits:
        try:
            changes = diff.read(top, f"{commit.id}^", commit.id)
        except InputError:
            continue
        change_set = ChangeSet(changes, [commit] if is_authored(commit) else [], is_partial=True)
        for key, guard in visible.items():
            if change_set.violations(guard):
                stopped[key].append(commit)
    return len(commits), stopped
