"""Brings the store's files to a merged commit, and rolls that back if the process was killed halfway.

Otherwise the next sync would take git's half-written files for this machine's changes, and spread them.
"""

import glob
import os

from agent_recall_core.store import files, layout
from agent_recall_layers.sync.repository import Repository

_JOURNAL = f"{layout.LOCAL}/syncing"
"""Exists while a sync runs, and names the commit that is being checked out."""
_SET_ASIDE = f"{layout.LOCAL}/unsent"


def begin(git: Repository) -> None:
    """Clear up after a sync that did not end. Hold the store's lock."""
    target = files.read(_journal(git))
    if target is not None:
        for pattern in ("*.lock", "refs/**/*.lock"):
            for lock in glob.glob(os.path.join(glob.escape(git.folder), ".git", pattern), recursive=True):
                files.remove(lock)
    if target:
        _roll_back(git, target.decode())
    files.write(_journal(git), b"")


def end(git: Repository) -> None:
    if not files.read(_journal(git)):
        files.remove(_journal(git))


def move_to(git: Repository, target: str) -> list[str]:
    """A file with an uncommitted secret that is in the way is copied aside. Returns those copies."""
    uncommitted = set(git.fields("diff", "-z", "--name-only", "HEAD"))
    in_the_way = sorted(uncommitted.intersection(git.changed("HEAD", target)))
    set_aside = [f"{_SET_ASIDE}/{target[:6]}/{path}" for path in in_the_way]
    for path, copy in zip(in_the_way, set_aside, strict=True):
        files.write(os.path.join(git.folder, copy), files.read(os.path.join(git.folder, path)) or b"")
    files.write(_journal(git), target.encode())
    _restore(git, in_the_way)
    git.run("merge", "--quiet", "--ff-only", "--no-overwrite-ignore", target)
    files.write(_journal(git), b"")
    return set_aside


def _roll_back(git: Repository, target: str) -> None:
    """A file that has been written since is left, to be committed and merged as any other."""
    if git.contains("HEAD", target):
        return
    git.run("read-tree", "HEAD")
    old, new = set(git.changed("", "HEAD")), set(git.changed("", target))
    to_restore = []
    for path in git.changed("HEAD", target):
        data = files.read(os.path.join(git.folder, path))
        written = git.run("cat-file", "blob", f"{target}:{path}") if data and path in new else b""
        if not written.startswith(data or b""):
            continue
        if path in old:
            to_restore.append(path)
        else:
            files.remove(os.path.join(git.folder, path))
    _restore(git, to_restore)


def _restore(git: Repository, paths: list[str]) -> None:
    listed = b"".join(os.fsencode(path) + b"\0" for path in paths)
    git.run("checkout-index", "--force", "--index", "-z", "--stdin", stdin=listed)


def _journal(git: Repository) -> str:
    return os.path.join(git.folder, _JOURNAL)
