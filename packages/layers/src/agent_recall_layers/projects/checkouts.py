"""What this machine has seen of its checkouts, and what git can tell of their history."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from agent_recall_core.projects import Project
from agent_recall_core.store import files, git, layout
from agent_recall_core.store.repository import Repository, normalise, plain_folder, repository_at
from agent_recall_rules import git_commands

_HASH = re.compile(r"[0-9a-f]{40,64}")
_ROOTS_KEPT = 3
_MARKS_READ = 200
_WALK_TIMEOUT = 2


class Seen(NamedTuple):
    """A checkout as it was at its last session or write here."""

    remote: str = ""
    head: str = ""
    """Its commit; or, in a folder without git, the mark of its oldest file."""


def last_seen(root: str, checkout_id: str) -> Seen | None:
    try:
        return Seen(*files.read_json(_note(root, layout.LOCAL, checkout_id)))
    except (OSError, ValueError, TypeError):
        return None


def seen_now(repository: Repository) -> Seen:
    if not repository.git:
        return Seen(head=min(marks_in(repository.top), default=""))
    return Seen(repository.remote, head(repository))


def remember(root: str, repository: Repository) -> None:
    note = json.dumps(seen_now(repository)).encode()
    files.write(_note(root, layout.LOCAL, repository.id), note, durable=False)


def marks_in(folder: str) -> list[str]:
    """A mark for each file, which a move keeps. A new folder may get a deleted one's inode, but not these."""
    with suppress(OSError), os.scandir(folder) as entries:
        found = (entry for entry in islice(entries, _MARKS_READ) if entry.is_file(follow_symlinks=False))
        return [f"{entry.stat().st_mtime_ns}-{entry.inode()}" for entry in found]
    return []


def head(repository: Repository) -> str:
    """The commit that the working tree is at; empty before the first."""
    name = git.read(os.path.join(git.folder_at(repository.top), "HEAD")).strip().removeprefix("ref: ")
    if not name.startswith("refs/"):
        return name if _HASH.fullmatch(name) else ""
    if os.path.isdir(os.path.join(repository.git, "reftable")):
        return "".join(git_commands.words(repository.top, "rev-parse", "--verify", "HEAD"))
    if loose := git.read(os.path.join(repository.git, name)).strip():
        return loose
    packed, found, _ = git.read(os.path.join(repository.git, "packed-refs")).partition(f" {name}\n")
    return packed.rpartition("\n")[2] if found else ""


def landmarks(repository: Repository) -> list[str]:
    """The first commits, which every full clone has, and the latest, which a shallow one may have."""
    if not (repository.git and (latest := head(repository))):
        return []
    roots = (
        git_commands.run(repository.top, "rev-list", "--max-parents=0", "HEAD", timeout=_WALK_TIMEOUT) or b""
    )
    return list(dict.fromkeys([*roots.decode().split()[-_ROOTS_KEPT:], latest]))


def commits_in(root: str, repository: Repository, commits: Iterable[str]) -> set[str]:
    """Which of these commits the repository has. The answer is kept, since a hook may ask at every call."""
    wanted = sorted({commit for commit in commits if _HASH.fullmatch(commit)})
    if not (wanted and repository.git and (latest := head(repository))):
        return set()
    path, question = _note(root, layout.INDEX, repository.id), f"{latest} {is_shallow(repository)}"
    known: dict[str, bool] = {}
    with suppress(OSError, ValueError, TypeError, KeyError):
        known = dict(files.read_json(path)[question])
    if unknown := [commit for commit in wanted if commit not in known]:
        options = ("--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin")
        found = git_commands.run(repository.top, "rev-list", *options, stdin="\n".join(unknown)) or b""
        known |= {commit: commit.encode() in found for commit in unknown}
        with suppress(OSError):
            files.write(path, json.dumps({question: known}).encode(), durable=False)
    return {commit for commit in wanted if known[commit]}


def is_shallow(repository: Repository) -> bool:
    return os.path.exists(os.path.join(repository.git, "shallow"))


def cloned_from(repository: Repository) -> str:
    """The remote that it was cloned from, for as long as git's log keeps that; or empty."""
    log = git.read(os.path.join(repository.git, "logs", "HEAD")) if repository.git else ""
    return normalise(log.partition("\n")[0].partition("\tclone: from ")[2])


def _note(root: str, folder: str, checkout_id: str) -> str:
    # An id may come from a synced file.
    return os.path.join(root, folder, "checkouts", re.sub(r"\W", "-", checkout_id) + ".json")


def checkout_of(project: Project) -> Repository:
    return repository_at(project.top) or plain_folder(project.top)
