"""Which folder under `projects/` belongs to a working directory.

A project's `.claims` file lists the remotes and paths that it stands for, one on a line.
"""

import os
import unicodedata
import zlib

from agent_recall_core.errors import InputError
from agent_recall_core.quick_typing import NamedTuple
from agent_recall_core.store import files, layout
from agent_recall_core.store.repository import repository_at

_CLAIMS = ".claims"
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


def resolve(root: str, name: str | None = None, cwd: str | None = None) -> Project:
    """The project given by name, else by the environment, else by the working directory. Writes nothing."""
    given = (candidate for candidate in (name, os.environ.get("AGENT_RECALL_PROJECT")) if candidate != "auto")
    name = next(filter(None, given), None)
    folder = os.path.realpath(cwd or working_directory())
    if not name:
        return at(root, folder)
    top = next((parent for parent in _upwards(folder) if os.path.exists(os.path.join(parent, ".git"))), "")
    return Project(named(root, name), top, is_named=True)


def named(root: str, name: str) -> str:
    return _existing(root, slug_of(name))


def is_unsettled(root: str, project: Project) -> bool:
    """Whether a working directory must be resolved again: it has no folder yet, or that was renamed."""
    follows_folder = bool(project.top) and not project.is_named
    folder = os.path.join(root, layout.PROJECTS, project.slug)
    return bool(project.claims) or (follows_folder and not os.path.isdir(folder))


def create(root: str, slug: str) -> None:
    files.make_folder(os.path.join(root, layout.PROJECTS, slug))


def at(root: str, folder: str) -> Project:
    """The project that a folder belongs to."""
    parents = _upwards(os.path.realpath(folder))
    if not parents:
        return Project(layout.UNFILED, found=False)
    if repository := next(filter(None, map(repository_at, parents)), None):
        return _match(root, repository.top, repository.main, repository.remote)
    claimed = {claim for slug in all_slugs(root) for claim in _claims(root, slug)}
    tops = (
        parent
        for parent in parents
        if f"path {parent}" in claimed or any(os.path.exists(os.path.join(parent, name)) for name in _MARKERS)
    )
    top = next(tops, parents[0])
    return _match(root, top, top, "")


def claim(root: str, project: Project) -> Project:
    """Record the identity of a project that was resolved under the store's lock."""
    if project.claims:
        files.add_missing_lines(os.path.join(root, layout.PROJECTS, project.slug, _CLAIMS), project.claims)
    return project._replace(claims=())


def hand_over_claims(root: str, old: str, new: str) -> None:
    """Let the repositories of one project resolve to another."""
    files.add_missing_lines(os.path.join(root, layout.PROJECTS, new, _CLAIMS), _claims(root, old))
    files.remove(os.path.join(root, layout.PROJECTS, old, _CLAIMS))


def all_slugs(root: str) -> list[str]:
    folder = os.path.join(root, layout.PROJECTS)
    return [name for name in files.names_in(folder) if os.path.isdir(os.path.join(folder, name))]


def listed(root: str) -> list[str]:
    """The projects to show even while empty. `auto` means no name, though other tools make that folder."""
    return [slug for slug in all_slugs(root) if slug != "auto"]


def slug_of(name: str) -> str:
    """A folder name that is legal on every system and cannot leave `projects/`."""
    kept = (
        char if char.isprintable() and char not in '/\\:*?"<>|' else " "
        for char in unicodedata.normalize("NFC", name).lower()
    )
    slug = "-".join(part for part in "".join(kept).split() if part.strip(".")).strip(".")
    if not slug:
        raise InputError(f"{name!r} cannot name a project. Use a name with a letter or a digit in it.")
    if len(slug.encode()) > _MAX_NAME_BYTES or slug.partition(".")[0] in _WINDOWS_DEVICES:
        short = slug.encode()[: _MAX_NAME_BYTES - 9].decode(errors="ignore").replace(".", "-")
        return f"{short}-{_digest(slug)}"
    return slug


def _match(root: str, top: str, main: str, remote: str) -> Project:
    path_claim, remote_claim = f"path {main}", f"remote {remote}"
    ours = (remote_claim, path_claim) if remote else (path_claim,)
    name = remote.rpartition("/")[2] or os.path.basename(main).removesuffix(".git")
    natural = slug_of(name if name.strip(". ") else "project")
    if (*_claims(root, natural),) == ours:  # The usual case, without reading every project.
        return Project(natural, top)

    claims = {slug: _claims(root, slug) for slug in all_slugs(root)}
    owners = [slug for slug, held in claims.items() if remote and remote_claim in held]
    owners += [slug for slug, held in claims.items() if path_claim in held and _same_name(held, remote)]
    slug = owners[0] if owners else _existing(root, natural)
    # Other tools spell a name with hyphens for its dots and underscores.
    hyphenated = _existing(root, natural.replace("_", "-").replace(".", "-"))
    if slug not in claims and claims.get(hyphenated) == []:
        slug = hyphenated
    if not owners and claims.get(slug):
        slug = f"{natural}-{_digest(remote or main)[:6]}"
    return Project(slug, top, tuple(claim for claim in ours if claim not in claims.get(slug, ())))


def _same_name(held: list[str], remote: str) -> bool:
    """Tell a checkout whose remote moved to a fork from another repository cloned to the same path."""
    names = {claim.rpartition("/")[2] for claim in held if claim.startswith("remote ")}
    return not remote or not names or remote.rpartition("/")[2] in names


def _claims(root: str, slug: str) -> list[str]:
    data = files.read(os.path.join(root, layout.PROJECTS, slug, _CLAIMS)) or b""
    return [line for line in data.decode(errors="replace").splitlines() if line]


def _existing(root: str, slug: str) -> str:
    """The slug as an existing folder spells it."""
    names = files.names_in(os.path.join(root, layout.PROJECTS))
    if slug in names:
        return slug
    return next((name for name in names if unicodedata.normalize("NFC", name).lower() == slug), slug)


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
