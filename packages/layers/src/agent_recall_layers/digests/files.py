"""Digests: cached analyses, which go stale with time or when the files that they describe change.

The sources are the files given, and any word of the scope that is a file's path. The front matter keeps a
hash of each, which is compared in the checkout that asks, so undoing a change makes the digest fresh again.
"""

import hashlib
import os
from collections.abc import Iterable

from agent_recall_core import clock
from agent_recall_core.api import InputError, Memory, Record, Store
from agent_recall_core.index.passages import status_of
from agent_recall_core.store import layout
from agent_recall_core.store.repository import repository_at

KIND = "digest"


def folder(project: str) -> str:
    return f"{layout.PROJECTS}/{project}/digest" if project else "digest"


def of_project(store: Store, project: str) -> list[Record]:
    """The digests of one project, or the global ones, newest first. Those in the archive are left out."""
    paths = (entry.path for entry in store.index.latest(kind=KIND, project=project))
    return list(store.read_all(path for path in paths if not path.startswith(_archive(project))))


def archive(store: Store, record: Record) -> None:
    """Take a digest out of lists and recall. Its id still reads it. Hold the lock."""
    path = _archive(layout.project_of(record.path)) + record.path.rpartition("/")[2]
    store.save_as(record.with_meta(status="stale", stale_reason="archived to make room"), path)
    store.delete(record.path)


def _archive(project: str) -> str:
    return f"{folder(project)}/archive/"


def checkout(memory: Memory) -> str:
    """The folder that the paths of source files start from."""
    return os.path.realpath(memory.place.top or memory.cwd)


def describe_sources(memory: Memory, names: Iterable[str], scope: str) -> list[dict[str, str]]:
    """The path and fingerprint of each named file, and of each file that the scope names."""
    top = checkout(memory)
    in_scope = [
        word for word in scope.replace(",", " ").split() if _fingerprint(os.path.join(memory.cwd, word))
    ]
    sources = {}
    for name in [*names, *in_scope]:
        path = os.path.realpath(os.path.join(memory.cwd, os.path.expanduser(name)))
        if not (fingerprint := _fingerprint(path)):
            raise InputError(
                f"The source {name!r} is not a readable file. Name files, starting from {memory.cwd}."
            )
        sources[path.removeprefix(os.path.join(top, "")).replace(os.sep, "/")] = fingerprint
    return [{"path": path, "fingerprint": fingerprint} for path, fingerprint in sources.items()]


def sources(record: Record) -> dict[str, str]:
    """Each source file's fingerprint when the digest was stored, by its path."""
    listed = record.meta.get("sources")
    return {
        str(source.get("path")): str(source.get("fingerprint"))
        for source in (listed if isinstance(listed, list) else [])
        if isinstance(source, dict)
    }


def why_stale(memory: Memory, record: Record) -> str:
    """Why a digest is stale, or "". It is worked out on each read, so undoing a change revives it."""
    if status_of(record) == "stale":
        return record.field("stale_reason") or "invalidated"
    expires = record.field("expires")
    # If a clock that was far ahead wrote it, nobody knows when its time is up.
    if expires and (expires <= clock.now() or record.field("updated") > clock.now(1)):
        return "expired"
    top = _checkout_to_compare(memory, record)
    for path, stored in sources(record).items():
        if (present := _fingerprint(os.path.join(top, path))) != stored:
            return f"{path} {'has changed' if present else 'is gone'}"
    return ""


def _checkout_to_compare(memory: Memory, record: Record) -> str:
    """The current checkout, unless the digest's own still exists and is another repository."""
    then, now = record.field("checkout"), checkout(memory)
    if not os.path.isdir(then):
        return now
    old, new = repository_at(then), repository_at(now)
    return now if old and new and (old.remote or old.main) == (new.remote or new.main) else then


def _fingerprint(path: str) -> str:
    """A hash of the file's content, since a checkout changes its times. Empty if it cannot be read."""
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return ""
