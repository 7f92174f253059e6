"""Finds the repository around a folder by reading git's files: starting git would double a hook's time."""

import os
from typing import NamedTuple

from agent_recall_core.store import git

# Git writes these when it makes a repository, and not again.
_WRITTEN_ONCE = ("description", "hooks/pre-commit.sample")


class Repository(NamedTuple):
    top: str
    """The top of the working tree that the folder is in."""
    main: str
    """The main checkout, which every worktree shares."""
    url: str = ""
    git: str = ""
    """Git's folder in the main checkout. Empty for a plain folder, which has only a path and an id."""
    id: str = ""
    """Stays the same through a move or a rename on one disk, and differs in a copy or a clone."""
    made: int = 0
    """When git made it, in nanoseconds."""

    @property
    def remote(self) -> str:
        """As `host/owner/name`, the same for SSH and HTTPS and free of credentials; or empty."""
        return normalise(self.url)

    @property
    def name(self) -> str:
        return self.remote.rpartition("/")[2] or os.path.basename(self.main).removesuffix(".git")


def repository_at(folder: str) -> Repository | None:
    """The repository whose working tree starts exactly at `folder`."""
    own = git.folder_at(folder)
    if not own:
        return None
    common = os.path.realpath(git.common_folder(own))
    main = os.path.dirname(common) if os.path.basename(common).startswith(".") else common
    url = _remote_url(git.read(os.path.join(common, "config")))
    for name in _WRITTEN_ONCE:
        if status := _status(os.path.join(common, name)):
            # An inode alone is given out again as soon as its file is deleted.
            made = status.st_mtime_ns
            return Repository(folder, main, url, common, f"{status.st_ino:x}-{made:x}", made)
    return plain_folder(common)._replace(top=folder, main=main, url=url, git=common)


def plain_folder(folder: str) -> Repository:
    status = _status(folder)
    return Repository(folder, folder, id=f"{status.st_ino if status else 0:x}")


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except OSError:
        return None


def _remote_url(config: str) -> str:
    urls: dict[str, str] = {}
    section = ""
    for line in map(str.strip, config.splitlines()):
        key, _, value = line.partition("=")
        if line.startswith("["):
            section = line
        elif section.startswith("[remote ") and key.strip().lower() == "url":
            urls.setdefault(section, value.strip().strip('"'))
    return urls.get('[remote "origin"]') or next(iter(urls.values()), "")


def normalise(url: str) -> str:
    _, scheme, rest = url.replace("\\", "/").rpartition("://")
    host, _, path = rest.partition("/" if scheme else ":")
    if url.startswith("."):
        return ""  # Relative to the checkout, so it tells no repository from another.
    if url.startswith("/"):
        host, path = "", rest
    host = host.rpartition("@")[2].partition(":")[0]
    path = path.strip("/").removesuffix(".git").rstrip("/")
    return f"{host}/{path}".lower() if path else ""
