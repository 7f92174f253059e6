"""The merges in a store's git history, and the files as each side had them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from agent_recall_core.store import git
from agent_recall_rules import git_commands


class Merge(NamedTuple):
    """Two commits and what became of them, by a merge, a rebase or a fast-forward."""

    root: str
    first: str
    second: str
    result: str

    @property
    def is_fast_forward(self) -> bool:
        return self.second == self.result

    def base(self) -> str:
        return "".join(git_commands.words(self.root, "merge-base", self.first, self.second))

    def merged_files(self) -> list[str]:
        """The files that came out as neither side had them. Of a fast-forward, those that it changed."""
        changed = self._changed_since(self.first)
        return sorted(changed if self.is_fast_forward else changed & self._changed_since(self.second))

    def revived(self) -> list[str]:
        """The files that one side deleted, and that are in the result all the same."""
        if self.is_fast_forward:
            return []
        added = self._changed_since(self.first, "A") | self._changed_since(self.second, "A")
        base = self.base() if added else ""
        return sorted(added - self._changed_since(base, "A")) if base else []

    def read(self, commit: str, path: str) -> bytes | None:
        return git_commands.run(self.root, "cat-file", "blob", f"{commit}:./{path}") if commit else None

    def files(self, commit: str, folder: str) -> set[str]:
        return set(
            git_commands.paths(self.root, "ls-tree", "-r", "-z", "--name-only", commit, "--", f"./{folder}/")
        )

    def _changed_since(self, commit: str, how: str = "M") -> set[str]:
        options = ("-r", "-z", "--name-only", "--relative", "--no-renames", f"--diff-filter={how}")
        return set(git_commands.paths(self.root, "diff-tree", *options, commit, self.result))


def head(root: str) -> str:
    return "".join(git_commands.words(root, "rev-parse", "--verify", "HEAD"))


def is_busy(root: str) -> bool:
    """Whether git is in the middle of changing the files."""
    folder = git.folder_around(root)
    return any(os.path.exists(os.path.join(folder, name)) for name in ("index.lock", "rebase-merge"))


def merges(root: str, *, after: str, since: float) -> list[Merge]:
    """The merges after a commit, then the rebases and fast-forwards of this copy since a time."""
    options = ("--merges", "--parents", "--topo-order", "--reverse", "--ignore-missing")
    listed = (
        git_commands.run(root, "rev-list", *options, "HEAD", *([f"^{after}"] if after else []), "--") or b""
    )
    commits = [line.split() for line in listed.decode().splitlines()]
    found = [Merge(root, first, second, result) for result, first, second, *_ in commits]
    return found + sorted(_without_a_commit(root, since), key=lambda merge: merge.is_fast_forward)


def _without_a_commit(root: str, since: float) -> Iterator[Merge]:
    """Rebases and fast-forwards, which only this copy's reflog knows of."""
    ours = theirs = ""
    for line in git.read(os.path.join(git.folder_around(root), "logs", "HEAD")).split("\n"):
        entry, _, message = line.partition("\t")
        if len(words := entry.split()) < 4 or not words[-2].isdecimal():
            continue
        old, new, action, is_recent = *words[:2], message.partition(": ")[0], int(words[-2]) >= int(since)
        if action.endswith("(start)"):
            ours, theirs = old, new
        elif is_recent and action.endswith("(finish)") and ours:
            yield Merge(root, ours, new, new) if new == theirs else Merge(root, theirs, ours, new)
        elif is_recent and message.lower().endswith(": fast-forward"):
            yield Merge(root, old, new, new)
