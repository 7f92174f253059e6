"""Finds the repository around a folder by reading git's files: starting git would double a hook's time."""

import os

from agent_recall_core.quick_typing import NamedTuple


class Repository(NamedTuple):
    top: str
    """The top of the working tree that the folder is in."""
    main: str
    """The main checkout, which every worktree shares."""
    remote: str
    """As `host/owner/name`, the same for SSH and HTTPS and free of credentials; or empty."""


def repository_at(folder: str) -> Repository | None:
    """The repository whose working tree starts exactly at `folder`."""
    git = os.path.join(folder, ".git")
    if not os.path.exists(git):
        return None
    if pointer := _read(git).partition("gitdir:")[2].strip():
        git = os.path.join(folder, pointer)
    common = os.path.realpath(os.path.join(git, _read(os.path.join(git, "commondir")).strip()))
    main = os.path.dirname(common) if os.path.basename(common).startswith(".") else common
    return Repository(folder, main, _normalise(_remote_url(_read(os.path.join(common, "config")))))


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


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


def _normalise(url: str) -> str:
    _, scheme, rest = url.replace("\\", "/").rpartition("://")
    host, _, path = rest.partition("/" if scheme else ":")
    if url.startswith("."):
        return ""  # Relative to the checkout, so it tells no repository from another.
    if url.startswith("/"):
        host, path = "", rest
    host = host.rpartition("@")[2].partition(":")[0]
    path = path.strip("/").removesuffix(".git").rstrip("/")
    return f"{host}/{path}".lower() if path else ""
