"""`sync`: commits the store, merges what other machines have pushed, and pushes the result."""

import os
import shutil
from dataclasses import dataclass, field

from agent_recall_core import arguments
from agent_recall_core.api import AgentRecallError, FileLock, InputError, Memory, Result, Store
from agent_recall_core.store import layout, pulls
from agent_recall_core.store.git import folder_around, folder_at
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.sync import after_pull, checkout, committing, merging
from agent_recall_layers.sync.remote import Remote
from agent_recall_layers.sync.repository import GitError, Repository
from agent_recall_layers.sync.settling import open_conflicts

_ATTEMPTS = 4
_LOCK_TIMEOUT = 60
_MOST_TIDYING_ROUNDS = 30


@dataclass(frozen=True)
class StoreSynced(Result):
    remote: str
    received: int
    """Files that came, changed or went."""
    sent: int
    redacted: list[str]
    """Files with a secret that was written by hand. They were sent without it."""
    copies: list[str]
    """This machine's versions of files that both machines changed, and that could not be merged."""
    conflicts: list[str]

    def card(self) -> str:
        lines = [f"In sync with {self.remote}: {count(self.received, 'file')} received, {self.sent} sent."]
        lines += [f"Sent without its secrets: {one_line(path)}" for path in self.redacted]
        lines += [f"Both machines changed a file. Yours is kept as {one_line(path)}" for path in self.copies]
        return "\n".join([*lines, *(f"The {question}" for question in self.conflicts)])


@dataclass
class _Tally:
    received: set[str] = field(default_factory=set)
    sent: set[str] = field(default_factory=set)
    redacted: list[str] = field(default_factory=list)
    copies: list[str] = field(default_factory=list)


def sync(memory: Memory, url: str | None = None) -> StoreSynced:
    """Commit the whole store, merge what other machines have pushed, and push. A `url` is set up first."""
    store = memory.store
    url = None if url is None else arguments.text("url", url)
    _check_possible(store, url)
    with store.storage.lock():  # Creates the store.
        lock = FileLock(os.path.join(store.root, layout.LOCAL, "sync.lock"), _LOCK_TIMEOUT)
    with lock:
        git = Repository(store.root, lock.descriptor)
        try:
            _prepare(store, git)
            remote = Remote(store.root, url)
            tally = _pull_and_push(store, git, remote)
        except GitError as error:
            raise AgentRecallError(
                f"Git failed in {store.root} ({error}). Nothing is lost. Mend that, then sync again."
            ) from None
        finally:
            checkout.end(git)
    store.index.refresh(force=True)
    return StoreSynced(
        remote=str(remote),
        received=len(tally.received),
        sent=len(tally.sent),
        redacted=tally.redacted,
        copies=tally.copies,
        conflicts=[conflict.question(200) for conflict in open_conflicts(store)],
    )


def _check_possible(store: Store, url: str | None) -> None:
    if not shutil.which("git"):
        raise AgentRecallError("sync needs git, which is not on PATH.")
    if not store.keeps_files:
        raise InputError("A plugin keeps this store somewhere else than in files, so git cannot sync it.")
    if url or folder_at(store.root):
        return
    if around := folder_around(store.root):
        raise InputError(
            f"The store is part of the repository at {os.path.dirname(around)}, which sync leaves alone. "
            "Sync that with git, or give the store a repository of its own: agent-recall sync URL"
        )
    raise InputError("The store is not synced yet. Give an empty private repository: agent-recall sync URL")


def _prepare(store: Store, git: Repository) -> None:
    with store.storage.lock():
        checkout.begin(git)
        merging.discard_scratch(git)
        if not os.path.exists(os.path.join(folder_at(store.root) or os.devnull, "objects")):
            git.run("-c", "init.defaultBranch=main", "init", "--quiet")
    is_merging = os.path.exists(os.path.join(folder_at(store.root), "MERGE_HEAD"))
    if is_merging or not git.text_or_empty("symbolic-ref", "HEAD"):
        raise InputError(
            f"Git is on no branch in {store.root}, or in the middle of a merge or a rebase. "
            "Finish or abort that as `git status` there says, then sync again."
        )


def _pull_and_push(store: Store, git: Repository, remote: Remote) -> _Tally:
    """The store is locked while its files change, and never while the network is waited for."""
    tally = _Tally()
    theirs = remote.fetch()
    for attempt in range(1, _ATTEMPTS + 1):
        with store.storage.lock():
            _pull(store, git, theirs, tally)
        if git.head() == theirs:
            break
        try:
            remote.push()
        except GitError as error:
            before, theirs = theirs, remote.fetch()
            if theirs == before or attempt == _ATTEMPTS:  # Otherwise another machine was quicker.
                raise remote.refusal(error) from None
        else:
            tally.sent.update(git.changed(theirs, "HEAD"))
            break
    return tally


def _pull(store: Store, git: Repository, theirs: str, tally: _Tally) -> None:
    tally.redacted = _tidy_and_commit(store, git)
    if not theirs or git.contains("HEAD", theirs):
        return
    merged = merging.merge(git, theirs)
    tally.received.update(git.changed("HEAD", merged.commit))
    tally.copies += [*merged.copies, *checkout.move_to(git, merged.commit)]
    _tidy_and_commit(store, git)


def _tidy_and_commit(store: Store, git: Repository) -> list[str]:
    """What a merge has mixed is put right before any other machine sees it."""
    for _ in range(_MOST_TIDYING_ROUNDS):
        if not pulls.has_news(store.root):
            break
        after_pull.catch_up(store)
    return committing.commit(git)
