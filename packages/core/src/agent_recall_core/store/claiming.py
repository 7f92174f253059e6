"""Writes down what a checkout shows about its project. Whoever writes holds the store's lock."""

from collections.abc import Sequence

from agent_recall_core.errors import InputError
from agent_recall_core.store import checkouts, claims, recognition
from agent_recall_core.store.repository import Repository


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
        lines += [f"maybe {other}" for other in recognition.doubts(root, here, slug, projects)]
    claims.add(root, slug, lines)
    checkouts.remember(root, here)


def open_doubts(root: str, slug: str, here: Repository, *, is_claimed: bool) -> list[str]:
    held = claims.read(root, slug)
    if is_claimed and set(held.of("maybe")) <= set(held.of("apart")):
        return []
    projects = claims.read_all(root)
    recorded = [other for other in held.of("maybe") if other in projects and other != slug]
    # Commits that were made since may have answered it.
    is_whole = not checkouts.is_shallow(here)
    others = [other for other in recorded if not (is_whole and _is_unrelated(root, here, projects[other]))]
    others += [] if is_claimed else recognition.doubts(root, here, slug, projects)
    return [
        other
        for other in dict.fromkeys(others)
        if other not in held.of("apart") and slug not in projects[other].of("apart")
    ]


def release(root: str, slug: str, here: Repository) -> None:
    """Take a checkout out of a project that has another."""
    held = claims.read(root, slug)
    places = held.places("checkout", "folder")
    if all(place_id == here.id for place_id, _ in places):
        raise InputError(f"No other repository shares the project {slug}, so there is nothing to separate.")
    if held.of("remote") == [here.remote]:
        raise InputError(f"Clones of {here.remote} are one project. Use --project NAME to keep one apart.")
    kind = "checkout" if here.git else "folder"
    ours = [f"{kind} {here.id} {path}" for place_id, path in places if place_id == here.id]
    claims.remove(root, slug, [*ours, f"remote {here.remote}", f"path {here.main}"])


def _is_unrelated(root: str, here: Repository, held: claims.Claims) -> bool:
    has_history = bool(held.of("commit") and here.git and checkouts.head(here))
    return has_history and not checkouts.commits_in(root, here, held.of("commit"))
