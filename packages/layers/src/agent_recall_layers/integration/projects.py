"""What the palace must do before a project is renamed, or merged into another."""

import os

from agent_recall_core import moving
from agent_recall_core.memory import Store
from agent_recall_core.store import files
from agent_recall_layers.palace import forms, paths, rooms, salience


def prepare_move(store: Store, old: str, new: str) -> None:
    _carry_counts(store, old, new)
    _append_log(store, old, new)
    _make_way_for_phases(store, old, new)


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
    store.log(carried)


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
