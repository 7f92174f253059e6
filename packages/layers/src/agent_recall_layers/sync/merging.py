"""Merges another machine's commit in a scratch clone, so that the store never holds a conflict."""

import os
import posixpath
import shutil
from collections import defaultdict
from typing import NamedTuple

from agent_recall_core.store import files, layout
from agent_recall_layers.sync.repository import GitError, Repository

_SCRATCH = f"{layout.LOCAL}/merging"
_OURS, _THEIRS = "2", "3"


class Merged(NamedTuple):
    commit: str
    copies: list[str]
    """This machine's versions of the files that could not be merged. Each lies beside the other's."""


def merge(git: Repository, theirs: str) -> Merged:
    ours = git.head()
    if git.contains(theirs, ours):
        return Merged(theirs, [])
    scratch = Repository(os.path.join(git.folder, _SCRATCH), git.lock)
    discard_scratch(git)
    try:
        git.run("clone", "--quiet", "--shared", "--template=", "--", git.folder, scratch.folder)
        scratch.run("config", "core.hooksPath", os.devnull)
        files.write(os.path.join(scratch.folder, ".git", "info", "attributes"), b".git* merge=union\n")
        copies = _merge_in(scratch, theirs)
        git.run("fetch", "--quiet", "--no-tags", "--", scratch.folder, "HEAD")
        return Merged(scratch.head(), copies)
    finally:
        discard_scratch(git)


def discard_scratch(git: Repository) -> None:
    shutil.rmtree(os.path.join(git.folder, _SCRATCH), ignore_errors=True)


def _merge_in(scratch: Repository, theirs: str) -> list[str]:
    try:
        scratch.run("merge", "--quiet", "--no-ff", "--no-commit", "--allow-unrelated-histories", theirs)
    except GitError:
        if not scratch.fields("ls-files", "--unmerged", "-z"):
            raise
    copies = _keep_every_version(scratch)
    scratch.run("commit", "--quiet", "--message", "Merge another machine's memories")
    return copies


def _keep_every_version(scratch: Repository) -> list[str]:
    """A file that one side deleted stays too. If it was forgotten, `after_pull` deletes it again."""
    sides: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for entry in scratch.fields("ls-files", "--unmerged", "-z"):
        details, _, path = entry.partition("\t")
        _, blob, side = details.split()
        sides[path][side] = blob
    copies = []
    for path, blobs in sides.items():
        scratch.run("update-index", "--force-remove", "--", path)
        if kept := blobs.get(_THEIRS) or blobs.get(_OURS):
            scratch.stage(path, kept)
        if (ours := blobs.get(_OURS)) and ours != kept:
            stem, extension = posixpath.splitext(path)
            copies.append(f"{stem}.conflict-{ours[:6]}{extension}")
            scratch.stage(copies[-1], ours)
    return copies
