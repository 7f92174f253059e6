"""Where the store cannot tell whether a repository is a known project, it asks. Answers take the lock."""

import shlex

from agent_recall_core import projects
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.projects import Project
from agent_recall_core.store import claims
from agent_recall_core.store.repository import Repository
from agent_recall_layers.projects import checkouts, recognition
from agent_recall_layers.projects.checkouts import checkout_of


def questions(memory: Memory) -> list[str]:
    return [
        f"is this repository the project {other}, renamed, moved or forked? Ask the user: "
        f"`agent-recall projects link {shlex.quote(other)}` if so, else `agent-recall projects separate`"
        for other in _lookalikes(memory.store.root, memory.place)
    ]


def link(store: Store, project: Project, slug: str) -> None:
    """Let a checkout that has no project yet resolve to this one."""
    here = checkout_of(project)
    projects.claim(store.plugins, project._replace(slug=slug, claims=projects.claims_of(here)))


def separate(store: Store, project: Project) -> Project:
    """Answer no to every question; or, if there is none, give the checkout a project of its own."""
    root = store.root
    others, here = _lookalikes(root, project), checkout_of(project)
    if not others:
        _release(root, project.slug, here)
        others = [project.slug]
        slug = projects.free_slug(root, here, claims.read_all(root))
        project = Project(slug, here.top, projects.claims_of(here))
    project = projects.claim(store.plugins, project)
    claims.add(root, project.slug, (f"apart {other}" for other in others))
    return project


def _lookalikes(root: str, project: Project) -> list[str]:
    """The other projects that this one may be, of which the user has not said that it is not."""
    slug, held, is_claimed = project.slug, claims.read(root, project.slug), not project.claims
    if not project.follows_folder or (is_claimed and set(held.of("maybe")) <= set(held.of("apart"))):
        return []
    known, here = claims.read_all(root), checkout_of(project)
    recorded = [other for other in held.of("maybe") if other in known and other != slug]
    # Commits that were made since may have answered it.
    others = [other for other in recorded if not _is_unrelated(root, here, known[other])]
    others += [] if is_claimed else recognition.doubts(root, here, slug, known)
    return [
        other
        for other in dict.fromkeys(others)
        if other not in held.of("apart") and slug not in known[other].of("apart")
    ]


def _is_unrelated(root: str, here: Repository, held: claims.Claims) -> bool:
    has_history = bool(held.of("commit") and here.git and checkouts.head(here))
    is_whole = has_history and not checkouts.is_shallow(here)
    return is_whole and not checkouts.commits_in(root, here, held.of("commit"))


def _release(root: str, slug: str, here: Repository) -> None:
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
