"""Takes apart two repositories that each made a project of one name, on two machines that then synced.

Git's history tells whose each file is. Every copy of the store comes to the same result, so that their next
merge finds nothing to disagree on. Each function expects its caller to hold the lock.
"""

import os
from collections.abc import Iterable
from typing import NamedTuple

from agent_recall_core import projects
from agent_recall_core.api import Store
from agent_recall_core.store import claims, config, files, layout
from agent_recall_core.store.claims import Claims
from agent_recall_layers import relinking
from agent_recall_layers.sync.history import Merge
from agent_recall_rules.ledger import instruction_files


class _Side(NamedTuple):
    commit: str
    claims: Claims

    @property
    def name(self) -> str:
        return min(self.claims.of("remote") or self.claims.of("path"), default="")


def split_projects(store: Store, merge: Merge, merged_files: Iterable[str]) -> None:
    """Split what this merge has mixed, and move what a side wrote before it knew of an earlier split."""
    for path in merged_files:
        if (slug := layout.project_of(path)) and path == _claims_path(slug):
            stays, leaves = sorted(_sides(merge, slug), key=lambda side: side.name)
            if _are_mixed(store, merge, slug, stays, leaves):
                _split(store, merge, slug, stays, leaves)
    for target, held in claims.read_all(store.root).items():
        for slug in held.of("split"):
            sides = _sides(merge, slug)
            for side, other in (sides, sides[::-1]):
                if _has_left(side.claims, now_at=held, rest=claims.read(store.root, slug)):
                    _move(store, merge, slug, target, side, other)


def _sides(merge: Merge, slug: str) -> tuple[_Side, _Side]:
    first, second = (
        Claims.parse(merge.read(each, _claims_path(slug))) for each in (merge.first, merge.second)
    )
    if merge.is_fast_forward:  # After a rebase elsewhere, the other side is what has been added.
        added = Claims(line for line in second if line not in first)
        second = Claims(dict.fromkeys([*added, *_founders(added)]))
    return _Side(merge.first, first), _Side(merge.second, second)


def _founders(held: Claims) -> list[str]:
    """The claims that `began` lines repeat, because git keeps only one of two equal lines."""
    lines = []
    for began in held.of("began"):
        remote, *commits = began.split(" ")
        if remote != "-":
            lines.append(f"remote {remote.replace('%20', ' ')}")
        lines += [f"commit {commit}" for commit in commits]
    return lines


def _are_mixed(store: Store, merge: Merge, slug: str, stays: _Side, leaves: _Side) -> bool:
    one, other, now = stays.claims, leaves.claims, claims.read(store.root, slug)
    if merge.is_fast_forward:
        began_apart = all(side.claims.of("began") for side in (stays, leaves) if side.commit != merge.first)
    else:
        began_apart = merge.read(merge.base(), _claims_path(slug)) is None
    is_together = all(side.name in now.of("remote", "path") for side in (stays, leaves))
    if not (began_apart and is_together) or projects.suffixed(slug, leaves.name) in now.of("joined"):
        return False
    if one.of("remote") and other.of("remote"):
        return not _share(one, other, "remote")
    if one.of("commit") and other.of("commit"):
        return _have_other_histories(one, other)
    # With paths alone it cannot be told. What the first version put together stays so.
    return bool(one.of("began") and other.of("began")) and stays.name != "" and not _share(one, other, "path")


def _split(store: Store, merge: Merge, slug: str, stays: _Side, leaves: _Side) -> None:
    target, folder = projects.suffixed(slug, leaves.name), layout.project_folder(slug)
    doubt = [] if _have_other_histories(stays.claims, leaves.claims) else [f"maybe {slug}"]
    claims.add(store.root, target, [*leaves.claims, f"split {slug}", *doubt])
    for path in sorted(_shared(merge, folder)):
        location = store.storage.locate(path)
        if path != _claims_path(slug) and files.read(location) == merge.read(merge.result, path):
            files.write(store.storage.locate(_moved(path, slug, target)), _own(merge, leaves, path))
            files.write(location, _own(merge, stays, path))
    _move(store, merge, slug, target, side=leaves, other=stays)


def _own(merge: Merge, side: _Side, path: str) -> bytes:
    """One side's part of a file that both had, such as the palace's log."""
    data = merge.read(side.commit, path) or b""
    if side.commit == merge.result and not layout.is_record(path):
        others = set((merge.read(merge.first, path) or b"").splitlines())
        return b"".join(line + b"\n" for line in data.splitlines() if line not in others)
    return data


def _has_left(side: Claims, *, now_at: Claims, rest: Claims) -> bool:
    """Whether a side knew the project only as the repository that has since been taken out of it."""
    kinds = ("remote", "checkout", "folder")
    staying = Claims(line for line in rest if line not in now_at)
    return _share(side, now_at, *kinds) and not _share(side, staying, "remote", "began")


def _move(store: Store, merge: Merge, slug: str, target: str, side: _Side, other: _Side) -> None:
    claims.add(store.root, target, side.claims)
    claims.remove(store.root, slug, (line for line in side.claims if line not in other.claims))
    moves = {}
    for path in _written_by(merge, side, other, layout.project_folder(slug)):
        new_path = _moved(path, slug, target)
        if store.storage.stamp(path) is not None and store.storage.stamp(new_path) is None:
            moves[path] = new_path
    relinking.move(store, moves)
    for path in _written_by(merge, side, other, layout.INSIGHTS):
        if (insight := store.storage.read(path)) and insight.field("project") == slug:
            relinking.rewrite(store, insight.with_meta(project=target))
    _follow_on_this_machine(store, slug, target, side)


def _shared(merge: Merge, folder: str) -> set[str]:
    """The files that both sides had. After a fast-forward, that shows only in those that it changed."""
    later = set(merge.merged_files()) if merge.is_fast_forward else merge.files(merge.second, folder)
    return merge.files(merge.first, folder) & later


def _written_by(merge: Merge, side: _Side, other: _Side, folder: str) -> list[str]:
    others = _shared(merge, folder) if other.commit == merge.result else merge.files(other.commit, folder)
    return sorted(merge.files(side.commit, folder) - others)


def _follow_on_this_machine(store: Store, slug: str, target: str, side: _Side) -> None:
    """Settings and synced instruction files are not in git."""
    folders = filter(os.path.isdir, side.claims.of("path"))
    if any(projects.at(store.plugins, folder).slug == target for folder in folders):
        config.move(store.root, slug, target)
    for path, project in instruction_files.targets(store).items():
        if project == slug and projects.at(store.plugins, os.path.dirname(path)).slug == target:
            instruction_files.register(store, path, target)


def _moved(path: str, slug: str, target: str) -> str:
    return layout.project_folder(target) + path.removeprefix(layout.project_folder(slug))


def _claims_path(slug: str) -> str:
    return f"{layout.project_folder(slug)}/{claims.FILE}"


def _share(one: Claims, other: Claims, *kinds: str) -> bool:
    return not set(one.of(*kinds)).isdisjoint(other.of(*kinds))


def _have_other_histories(one: Claims, other: Claims) -> bool:
    return bool(one.of("commit") and other.of("commit")) and not _share(one, other, "commit")
