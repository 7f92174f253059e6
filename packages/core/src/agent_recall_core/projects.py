"""Which folder under `projects/` belongs to a working directory.

Hooks ask at every tool call. A checkout that is claimed as it stands is found here from a few small files,
and any other is left to the `ProjectFinder`.
"""

import os
import zlib
from typing import NamedTuple

from agent_recall_core.errors import InputError
from agent_recall_core.loader.hook_table import FAILURES
from agent_recall_core.loader.manager import Plugins
from agent_recall_core.store import claims, files, layout
from agent_recall_core.store.claims import Claims
from agent_recall_core.store.repository import Repository, plain_folder, repository_at

_MAX_NAME_BYTES = 80
_MARKERS = ("pyproject.toml", "package.json", "Cargo.toml", "go.mod", "pom.xml", "CLAUDE.md", "AGENTS.md")
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


class Project(NamedTuple):
    slug: str
    top: str = ""
    """The top of the working tree, if the working directory is in one."""
    claims: tuple[str, ...] = ()
    """What to record about the repository at the first write."""
    found: bool = True
    is_named: bool = False

    @property
    def follows_folder(self) -> bool:
        return bool(self.top) and not self.is_named


class ProjectFinder:
    """Tells whose a checkout is that no project claims as it stands. This one reads no history."""

    def __init__(self, root: str) -> None:
        self.root = root

    def owner(self, here: Repository, projects: dict[str, Claims]) -> str:
        """One of the projects, or empty."""
        for slug, held in projects.items():
            checkouts = dict(held.places("checkout"))
            was_here = here.main in held.of("path") and not checkouts
            if here.remote in held.of("remote") or here.id in checkouts or was_here:
                return slug
        return ""

    def has_changed(self, project: Project) -> bool:
        """Whether there is something new to record of a project that has been claimed before."""
        return False

    def record(self, project: Project) -> None:
        claims.add(self.root, project.slug, project.claims)


def resolve(plugins: Plugins, name: str | None = None, cwd: str | None = None) -> Project:
    """The project given by name, else by the environment, else by the working directory. Writes nothing."""
    given = (candidate for candidate in (name, os.environ.get("AGENT_RECALL_PROJECT")) if candidate != "auto")
    name = next(filter(None, given), None)
    folder = os.path.realpath(cwd or working_directory())
    if not name:
        return at(plugins, folder)
    top = next((parent for parent in _upwards(folder) if os.path.exists(os.path.join(parent, ".git"))), "")
    return Project(named(plugins.root, name), top, is_named=True)


def named(root: str, name: str) -> str:
    return _existing(root, slug_of(name))


def is_unsettled(root: str, project: Project) -> bool:
    """Whether a working directory must be resolved again: it has no folder yet, or that was renamed."""
    folder = os.path.join(root, layout.PROJECTS, project.slug)
    is_stale = bool(project.claims) or (project.follows_folder and not os.path.isdir(folder))
    return is_stale and os.path.isdir(project.top)


def at(plugins: Plugins, folder: str) -> Project:
    """The project that a folder belongs to."""
    parents = _upwards(os.path.realpath(folder))
    if not parents:
        return Project(layout.UNFILED, found=False)
    if repository := next(filter(None, map(repository_at, parents)), None):
        return _match(plugins, repository)
    projects = claims.read_all(plugins.root)
    top = next((parent for parent in parents if _is_top(plugins, parent, projects)), parents[0])
    return _match(plugins, plain_folder(top))


def claim(plugins: Plugins, project: Project) -> Project:
    """Record the identity of a project that was resolved under the store's lock."""
    chosen = finder(plugins)
    if project.claims or chosen.has_changed(project):
        chosen.record(project)
    return project._replace(claims=())


def finder(plugins: Plugins) -> ProjectFinder:
    return plugins.first("project_finder", root=plugins.root) or ProjectFinder(plugins.root)


def suffixed(slug: str, identity: str) -> str:
    return f"{slug}-{_digest(identity)[:6]}"


def slug_of(name: str) -> str:
    """A folder name that is legal on every system and cannot leave `projects/`."""
    kept = (char if char.isprintable() and char not in '/\\:*?"<>|' else " " for char in _folded(name))
    slug = "-".join(part for part in "".join(kept).split() if part.strip(".")).strip(".")
    if not slug:
        raise InputError(f"{name!r} cannot name a project. Use a name with a letter or a digit in it.")
    if len(slug.encode()) > _MAX_NAME_BYTES or slug.partition(".")[0] in _WINDOWS_DEVICES:
        short = slug.encode()[: _MAX_NAME_BYTES - 9].decode(errors="ignore").replace(".", "-")
        return f"{short}-{_digest(slug)}"
    return slug


def _match(plugins: Plugins, here: Repository) -> Project:
    root = plugins.root
    ours, natural = claims_of(here), _natural_slug(here)
    if set(ours) <= set(claims.read(root, natural)):  # The usual case, without reading every project.
        return Project(natural, here.top)
    projects = claims.read_all(root)
    slug = next((slug for slug, held in projects.items() if set(ours) <= set(held)), "")
    if not slug and any(projects.values()):
        slug = _owner(plugins, here, projects)
    slug = slug or free_slug(root, here, projects)
    return Project(slug, here.top, tuple(line for line in ours if line not in projects.get(slug, ())))


def _owner(plugins: Plugins, here: Repository, projects: dict[str, Claims]) -> str:
    try:
        slug = finder(plugins).owner(here, projects)
        return slug if slug in projects else ""
    except FAILURES as error:
        plugins.report("finding the project", error)
        return ProjectFinder(plugins.root).owner(here, projects)


def claims_of(here: Repository) -> tuple[str, ...]:
    """What a project claims of a checkout."""
    place = (f"path {here.main}", f"{'checkout' if here.git else 'folder'} {here.id} {here.main}")
    return (f"remote {here.remote}", *place) if here.remote else place


def _natural_slug(here: Repository) -> str:
    return slug_of(here.name if here.name.strip(". ") else "project")


def free_slug(root: str, here: Repository, projects: dict[str, Claims]) -> str:
    """A folder that no repository has claimed."""
    natural = _natural_slug(here)
    slug = _existing(root, natural)
    # Other tools spell a name with hyphens for its dots and underscores.
    hyphenated = _existing(root, natural.replace("_", "-").replace(".", "-"))
    if slug not in projects and projects.get(hyphenated) == ():
        return hyphenated
    for free in (slug, suffixed(natural, here.remote or here.main)):
        if not projects.get(free):
            return free
    return suffixed(natural, f"{here.id} {len(projects)}")


def _is_top(plugins: Plugins, folder: str, projects: dict[str, Claims]) -> bool:
    """Whether a folder outside git is a project already, also one that was moved here, or looks like one."""
    if any(f"path {folder}" in held for held in projects.values()):
        return True
    if any(os.path.exists(os.path.join(folder, name)) for name in _MARKERS):
        return True
    here = plain_folder(folder)
    owners = {slug: held for slug, held in projects.items() if here.id in dict(held.places("folder"))}
    return bool(owners and _owner(plugins, here, owners))


def _folded(name: str) -> str:
    if name.isascii():  # Spares a hook the import.
        return name.lower()
    import unicodedata

    return unicodedata.normalize("NFC", name).lower()


def _existing(root: str, slug: str) -> str:
    """The slug as an existing folder spells it."""
    names = files.names_in(os.path.join(root, layout.PROJECTS))
    if slug in names:
        return slug
    return next((name for name in names if _folded(name) == slug), slug)


def _upwards(folder: str) -> list[str]:
    """The folder and its parents, short of the home folder and the root, which are no projects."""
    home = os.path.realpath(os.path.expanduser("~"))
    parents = []
    while folder not in (home, os.path.dirname(folder)):
        parents.append(folder)
        folder = os.path.dirname(folder)
    return parents


def working_directory() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return os.path.expanduser("~")


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
