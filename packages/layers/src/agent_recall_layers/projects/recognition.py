"""Tells which project a checkout belongs to when the store does not know it as it is now.

A checkout joins a project only on evidence that no unrelated repository would have. A fork, or a repository
made from a template, has the same first commit as the original, so shared history alone is a reason to ask.
"""

import os
from collections.abc import Sequence

from agent_recall_core.store import claims, files, layout
from agent_recall_core.store.claims import Claims
from agent_recall_core.store.repository import Repository, normalise, repository_at
from agent_recall_layers.projects import checkouts


def owner(root: str, here: Repository, projects: dict[str, Claims]) -> str:
    """The project of a checkout, by the strongest evidence that any has; or empty."""
    git_tests = (_is_same_checkout, _has_its_remote, _is_clone_of_a_checkout, _replaces_a_checkout)
    # Of two projects with equal evidence, the one that has been at this path.
    ordered = sorted(projects, key=lambda slug: here.main not in projects[slug].of("path"))
    for test in (*(git_tests if here.git else [_is_moved_folder]), _stays_at_its_path):
        for slug in ordered:
            if test(root, here, slug, projects[slug]):
                return slug
    return ""


def record(root: str, slug: str, here: Repository, pending: Sequence[str]) -> None:
    """Claim what is `pending`, with the history by which another clone is known and any doubt about it."""
    projects, seen = claims.read_all(root), checkouts.last_seen(root, here.id)
    held, lines = projects.get(slug), list(pending)
    commits = checkouts.landmarks(here) if pending or not (seen and seen.head) else []
    lines += [f"commit {commit}" for commit in commits]
    if not held:
        lines.append(" ".join(["began", here.remote.replace(" ", "%20") or "-", *commits]))
    elif seen and seen.remote not in ("", here.remote) and seen.remote in held.of("remote"):
        lines.append(f"left {seen.remote}")
    if pending:
        lines += [f"maybe {other}" for other in doubts(root, here, slug, projects)]
    claims.add(root, slug, lines)
    checkouts.remember(root, here)


def doubts(root: str, here: Repository, slug: str, projects: dict[str, Claims]) -> list[str]:
    """The other projects that may be this checkout's, when it is about to be claimed for `slug`."""
    others = {
        other: held
        for other, held in projects.items()
        if other != slug and files.names_in(os.path.join(root, layout.PROJECTS, other))
    }
    # One question to git for all of them.
    checkouts.commits_in(root, here, (commit for held in others.values() for commit in held.of("commit")))
    test = _was_here_too if projects.get(slug) else _may_be_the_same
    return [other for other, held in others.items() if test(root, here, held)]


def _is_moved_folder(root: str, here: Repository, slug: str, held: Claims) -> bool:
    """A folder without git has only its inode, which the system gives out again."""
    old_paths = [path for folder_id, path in held.places("folder") if folder_id == here.id]
    seen = checkouts.last_seen(root, here.id) if old_paths else None
    if seen is None:
        return False
    if seen.head:
        return seen.head in checkouts.marks_in(here.top)
    return os.path.basename(old_paths[-1]) == here.name and not os.path.exists(old_paths[-1])


def _is_same_checkout(root: str, here: Repository, slug: str, held: Claims) -> bool:
    if here.id not in dict(held.places("checkout")):
        return False
    seen = checkouts.last_seen(root, here.id)
    # Two clones of a template that each go on to a remote of their own.
    has_diverged = seen and seen.remote in held.of("left") and here.remote not in ("", *held.of("remote"))
    return not has_diverged or len(dict(held.places("checkout"))) == 1


def _has_its_remote(root: str, here: Repository, slug: str, held: Claims) -> bool:
    if here.remote not in held.of("remote"):
        return False
    # An address that the project has left may be a template's, or be given to another repository.
    is_left = here.remote in held.of("left") and held.of("commit")
    return not is_left or _has_latest_commit(root, here, held)


def _is_clone_of_a_checkout(root: str, here: Repository, slug: str, held: Claims) -> bool:
    """Cloned from one of the project's folders, or from a remote that such a folder has just been given."""
    if not here.remote or here.remote in held.of("remote"):
        return False
    if not (here.remote.startswith("/") or _is_named_alike(here, held)):
        return False
    return any(here.remote in (each.remote, normalise(each.main)) for each in _present(held))


def _replaces_a_checkout(root: str, here: Repository, slug: str, held: Claims) -> bool:
    """The project's checkouts on this machine are gone, and this one has all that they had."""
    if not _is_named_alike(here, held):
        return False
    if not _last_heads(root, held):  # It was used on other machines only.
        has_its_name = os.path.basename(here.main) in map(os.path.basename, held.of("path"))
        has_another_remote = here.remote and held.of("remote")
        return has_its_name and not has_another_remote and _has_latest_commit(root, here, held)
    if any(not _has_lost_its_remote(each) for each in _present(held)):
        return False
    return _has_latest_commit(root, here, held)


def _stays_at_its_path(root: str, here: Repository, slug: str, held: Claims) -> bool:
    if here.main not in held.of("path"):
        return False
    if any(path == here.main for _, path in held.places("checkout")):
        return False  # Another repository stood here.
    source = checkouts.cloned_from(here)
    folder_ids = [folder_id for folder_id, path in held.places("folder") if path == here.main]
    if folder_ids:
        last_path = dict(held.places("folder"))[folder_ids[-1]]
        has_moved_on = last_path != here.main and checkouts.last_seen(root, folder_ids[-1])
        return not (source or has_moved_on)
    # The first version claimed only remotes and paths.
    if source and held.of("remote"):
        return source in held.of("remote")
    return here.made <= os.stat(claims.location(root, slug)).st_mtime_ns


def _was_here_too(root: str, here: Repository, held: Claims) -> bool:
    """Its remote is another project's as well, or the first version took a rename for a new repository."""
    if here.remote in held.of("remote") and here.remote not in held.of("left"):
        return True
    return here.main in held.of("path") and not held.places("checkout", "folder")


def _may_be_the_same(root: str, here: Repository, held: Claims) -> bool:
    if checkouts.commits_in(root, here, held.of("commit")):
        return True
    has_history = bool(here.git and checkouts.head(here))
    is_shallow = has_history and checkouts.is_shallow(here)
    if has_history and held.of("commit") and not is_shallow:
        return False
    if here.main in held.of("path") or here.remote in held.of("remote"):
        return True
    is_gone = bool(held.of("path")) and not any(map(os.path.exists, held.of("path")))
    if is_shallow and _is_named_alike(here, held):
        latest = [checkouts.head(here)]
        return is_gone or any(checkouts.commits_in(root, each, latest) for each in _present(held))
    names = [os.path.basename(claim).lower() for claim in held.of("remote", "path")]
    return is_gone and (here.name.lower() in names or here.id in dict(held.places("folder")))


def _is_named_alike(here: Repository, held: Claims) -> bool:
    """A rename keeps the owner, and a transfer keeps the name."""
    if not (here.remote and held.of("remote")):
        return True
    ours, _, name = here.remote.rpartition("/")
    return any(
        remote.rpartition("/")[0] == ours or remote.endswith(f"/{name}") for remote in held.of("remote")
    )


def _has_latest_commit(root: str, here: Repository, held: Claims) -> bool:
    return bool(checkouts.commits_in(root, here, _last_heads(root, held)[-1:] or held.of("commit")[-1:]))


def _last_heads(root: str, held: Claims) -> list[str]:
    seen = (checkouts.last_seen(root, checkout_id) for checkout_id, _ in held.places("checkout"))
    return [each.head for each in seen if each and each.head]


def _present(held: Claims) -> list[Repository]:
    """The project's checkouts that are still where they were."""
    found = ((checkout_id, repository_at(path)) for checkout_id, path in held.places("checkout"))
    return [repository for checkout_id, repository in found if repository and repository.id == checkout_id]


def _has_lost_its_remote(repository: Repository) -> bool:
    """Only of a remote on a disk can that be told without a network."""
    folder = repository.url.removeprefix("file://")
    return os.path.isabs(folder) and not os.path.exists(folder)
