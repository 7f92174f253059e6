"""Moves the contents of one project into another, which may be empty."""

import os

from agent_recall_core import moving
from agent_recall_core.memory import Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import files, layout
from agent_recall_layers.palace import forms, paths, rooms, salience


def join(store: Store, old: str, new: str) -> int:
    """Move every file and count, and return how many files there were. The caller holds the lock."""
    source, target = layout.project_folder(old), layout.project_folder(new)
    _carry_counts(store, old, new)
    _append_log(store, old, new)
    _make_way_for_phases(store, old, new)
    moves: dict[str, str] = {}
    twins: dict[str, str] = {}
    for path in sorted(store.storage.scan(source)):
        wanted = target + path.removeprefix(source)
        if _are_one_page(store, path, wanted):
            twins[path] = wanted
        else:
            moves[path] = moving.free_path(store, wanted, moves.values())
    moving.move(store, moves, twins)
    for path, twin in twins.items():
        gone, kept = store.storage.read(path), store.storage.read(twin)
        if gone and kept:
            store.save(_absorbed(kept, gone))
            store.delete(path)
    _restate_origins(store, old, new)
    return len(moves) + len(twins)


def _are_one_page(store: Store, path: str, wanted: str) -> bool:
    """A project has one identity and a room one page, so two of them are joined."""
    if not (paths.is_page(path) or layout.kind_of(path) == "identity"):
        return False
    return all(record and not record.problem for record in map(store.storage.read, (path, wanted)))


def _absorbed(kept: Record, gone: Record) -> Record:
    body = kept.body if gone.body in kept.body else f"{kept.body}\n\n{gone.body}".strip()
    return kept._replace(body=body, meta=moving.joined_meta(kept.meta, gone.meta))


def _carry_counts(store: Store, old: str, new: str) -> None:
    """Events follow ids, except a room's, whose subject names the project."""
    subjects = {salience.subject(old, room): salience.subject(new, room) for room in rooms.names(store, old)}
    # The tail of an id stays, so that moving a project back counts nothing twice.
    held = {event.id.rpartition("@")[2] for event in store.index.events(subjects.values())}
    carried = [
        event._replace(id=f"{subjects[event.subject]}@{origin}", subject=subjects[event.subject], project=new)
        for event in store.index.events(subjects)
        if (origin := event.id.rpartition("@")[2]) not in held
    ]
    store.log([Event.of("renamed", f"project:{old}", new), *carried])


def _append_log(store: Store, old: str, new: str) -> None:
    source, target = (os.path.join(store.root, paths.log(project)) for project in (old, new))
    if data := files.read(source):
        files.append_lines(target, data.decode(errors="replace").splitlines())
        files.remove(source)


def _make_way_for_phases(store: Store, old: str, new: str) -> None:
    """Number the target's phases after the source's, so that its active one stays the current one."""
    shift, folder = forms.next_number(store, paths.pipeline(old)) - 1, paths.pipeline(new)
    moves = {}
    for path in sorted(store.storage.scan(folder), reverse=True) if shift else ():
        if (number := forms.number_of(path)) and (record := store.storage.read(path)):
            name = path.rpartition("/")[2].lstrip("0123456789")
            moves[path] = moving.free_path(store, f"{folder}/{number + shift:04d}{name}")
            if "order" in record.meta:
                store.save(record.with_meta(order=number + shift))
    moving.move(store, moves)


def _restate_origins(store: Store, old: str, new: str) -> None:
    for path in store.index.paths(origin=old):
        if (record := store.storage.read(path)) and not record.problem:
            moving.rewrite(store, record.with_meta(project=new))
    store.index.refresh(force=True)
