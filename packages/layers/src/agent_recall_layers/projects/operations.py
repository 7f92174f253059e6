"""Lists, renames and merges projects, and says which one a repository is."""

import os
import shutil
from dataclasses import dataclass

from agent_recall_core import arguments, projects
from agent_recall_core.api import InputError, Memory, NotFoundError, Result, Store
from agent_recall_core.layer import layers_of
from agent_recall_core.store import claims, config, files, layout
from agent_recall_core.text.lines import count
from agent_recall_layers.projects import doubts, merging
from agent_recall_layers.projects.listing import known_projects


@dataclass(frozen=True)
class ProjectInfo:
    project: str
    files: int
    last_activity: str | None
    path: str


@dataclass(frozen=True)
class Projects(Result):
    projects: list[ProjectInfo]

    def card(self) -> str:
        width = max((len(each.project) for each in self.projects), default=0)
        lines = (
            f"  {each.project:<{width}}  {each.last_activity or 'no activity'}  {count(each.files, 'file')}"
            for each in self.projects
        )
        return "\n".join([count(len(self.projects), "project"), *lines])


@dataclass(frozen=True)
class ProjectMoved(Result):
    source: str
    project: str
    files: int
    merged: bool

    def card(self) -> str:
        done = f"Merged {self.source} into" if self.merged else f"Renamed {self.source} to"
        return f"{done} {self.project}: {count(self.files, 'file')} moved."


@dataclass(frozen=True)
class ProjectChosen(Result):
    project: str
    folder: str

    def card(self) -> str:
        return f"{self.folder} is the project {self.project}."


def journal_projects(memory: Memory) -> Projects:
    """List every project with its number of files, the most recently active first."""
    store = memory.store
    store.index.refresh()
    sizes = {slug: group.size for slug, group in store.index.group_by("project").items()}
    activity = store.index.last_activity()
    listed = []
    for slug in known_projects(store):
        folder = store.storage.locate(layout.project_folder(slug))
        listed.append(ProjectInfo(slug, sizes.get(slug, 0), activity.get(slug), folder))
    return Projects(listed)


def projects_rename(memory: Memory, old: str, new: str) -> ProjectMoved:
    """Give a project another name. Its repositories, settings, ids and counts go with it."""
    return _move(memory.store, old, new, merge=False)


def projects_merge(memory: Memory, source: str, target: str) -> ProjectMoved:
    """Move all of one project into another. Where both have a setting, the target's stays."""
    return _move(memory.store, source, target, merge=True)


def projects_link(memory: Memory, project: str) -> ProjectChosen:
    """Say that this repository is a known project. What it has saved meanwhile is merged into that."""
    store, here = memory.store, _repository(memory)
    slug = _known(store, projects.named(store.root, arguments.text("project's name", project)))
    with store.storage.lock():
        if here.slug != slug and here.slug in known_projects(store):
            _move(store, here.slug, slug, merge=True)
        doubts.link(store, here, slug)
    return _chosen(memory, projects.at(store.plugins, here.top))


def projects_separate(memory: Memory) -> ProjectChosen:
    """Say that this repository is a project of its own, and none of those that it resembles or shares."""
    _repository(memory)
    with memory.store.storage.lock():
        return _chosen(memory, doubts.separate(memory.store, _repository(memory)))


def _repository(memory: Memory) -> projects.Project:
    memory.store.catch_up()
    here = projects.at(memory.store.plugins, memory.cwd)
    if not here.found:
        raise InputError(f"{memory.cwd} is no project's folder. Run this inside the repository.")
    return here


def _chosen(memory: Memory, place: projects.Project) -> ProjectChosen:
    if memory.place.follows_folder:
        memory.place = place
    return ProjectChosen(place.slug, place.top)


def _known(store: Store, slug: str) -> str:
    store.index.refresh(force=True)
    if slug not in (known := known_projects(store)):
        raise NotFoundError(f"There is no project {slug!r}. The projects are: {', '.join(known) or 'none'}.")
    return slug


def _move(store: Store, source: str, target: str, *, merge: bool) -> ProjectMoved:
    _names(store, source, target, merge)
    with store.storage.lock():
        old, new = _names(store, source, target, merge)
        # First, since a damaged config.json must stop us before any file has moved.
        config.move(store.root, old, new)
        _hand_over_claims(store.root, old, new)
        moved = merging.join(store, old, new)
        _remove_folder(
            os.path.join(store.root, layout.PROJECTS, old), os.path.join(store.root, layout.PROJECTS, new)
        )
        for layer in layers_of(store):
            layer.after_move(store, old, new)
    return ProjectMoved(source=old, project=new, files=moved, merged=merge)


def _hand_over_claims(root: str, old: str, new: str) -> None:
    """Let the repositories of one project resolve to another."""
    handed = [line for line in claims.read(root, old) if line != f"split {new}"]
    claims.add(root, new, [*handed, f"joined {old}"])
    files.remove(claims.location(root, old))


def _names(store: Store, source: str, target: str, merge: bool) -> tuple[str, str]:
    old, new = (
        projects.named(store.root, arguments.text("project's name", name)) for name in (source, target)
    )
    for name in (old, new) if merge else (old,):
        _known(store, name)
    if old == new:
        raise InputError(f"Both names stand for the project {old}. Give two different ones.")
    if new == "auto":
        raise InputError("The name auto means the project of the working directory. Choose another.")
    if not merge and new in known_projects(store):
        raise InputError(f"There is a project {new} already. `agent-recall projects merge` joins two.")
    _refuse_links(os.path.join(store.root, layout.project_folder(old)))
    return old, new


def _refuse_links(folder: str) -> None:
    """Moving the files of a linked folder would take them from where their owner keeps them."""
    inside = (os.path.join(parent, name) for parent, names, _ in os.walk(folder) for name in names)
    if link := next(filter(os.path.islink, [folder, *inside]), None):
        raise InputError(f"{link} is a link to another folder. Remove it, and link it again afterwards.")


def _remove_folder(old: str, new: str) -> None:
    """Take along what the store does not see, such as an editor's hidden settings."""
    if os.path.isdir(old):
        shutil.copytree(old, new, symlinks=True, dirs_exist_ok=True, copy_function=_copy_if_absent)
        shutil.rmtree(old)


def _copy_if_absent(source: str, target: str) -> None:
    if not os.path.exists(target):
        shutil.copy2(source, target)
