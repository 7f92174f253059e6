"""Keeps a palace whole when its files move or go. Call it with the write lock held."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

from agent_recall_core.api import ForgetPlan, Record, Store, StoreError
from agent_recall_core.index.passages import date_of, kind_of
from agent_recall_core.store import files, layout
from agent_recall_layers import addresses, relinking
from agent_recall_layers.palace import fanout, forms, links, paths, rooms, salience
from agent_recall_layers.relinking import move, with_links_changed

_GONE = ""


def plan_unlinking(store: Store, plan: ForgetPlan) -> None:
    gone = plan.paths
    linking = [
        each for each in plan.staying() if not each.problem and without_links_to(store, each, gone) != each
    ]
    for record in linking:
        unlinked = without_links_to(store, plan.edited.get(record.path, record), gone)
        # Our own back-references and lists of entries are nobody's text.
        if unlinked.body != record.body and kind_of(record) != "rollup":
            plan.unlinked.append(unlinked)

    def unlink() -> None:
        for record in store.read_all(each.path for each in linking):
            store.save(without_links_to(store, record, gone))

    plan.steps.append(unlink)


def without_links_to(store: Store, record: Record, gone: Iterable[str]) -> Record:
    """Reduce each link to one of these files to its label, since a file's name holds its words."""
    return with_links_changed(record, partial(_redirect, store, dict.fromkeys(gone, _GONE), record.path))


def move_room(store: Store, project: str, source: str, target: str) -> None:
    """Move the records of one folder into another, and repoint every link into and out of them."""
    records = list(store.records(paths.palace(project)))
    moved = [record for record in records if record.path.startswith(f"{source}/")]
    if damaged := next((record for record in moved if record.problem), None):
        where = store.storage.locate(damaged.path)
        raise StoreError(f"{where} cannot be moved, because {damaged.problem}. Mend it by hand.")
    moves = {record.path: _free_path(store, target + record.path.removeprefix(source)) for record in moved}
    changes = [
        (record, with_links_changed(record, partial(_redirect, store, moves, record.path)))
        for record in records
        if not record.problem
    ]
    # Copies first and deletions last, so that a crash in between loses nothing.
    for before, after in sorted(changes, key=lambda change: change[0].path not in moves):
        if before.path in moves:
            store.save_as(_with_implied_fields(after), moves[before.path])
        elif after != before:
            store.save(after)
    for path in moves:
        store.delete(path)
    with suppress(OSError):  # Attachments keep the folder.
        os.rmdir(os.path.join(store.root, source))


def prepare_project_move(store: Store, old: str, new: str) -> None:
    """Carry the rooms' counts, the log and the phases over, before a project is renamed or merged."""
    _carry_counts(store, old, new)
    _append_log(store, old, new)
    _renumber_phases(store, old, new)


def _redirect(store: Store, moves: Mapping[str, str], source: str, link: addresses.Link) -> str | None:
    target = links.resolve(store, source, link)
    if not target or not (source in moves or target in moves) or store.storage.stamp(target) is None:
        return None
    destination = moves.get(target, target)
    label = link.label or ("" if link.is_relative else link.target)
    if destination == _GONE:
        return label
    return str(link._replace(target=addresses.address(moves.get(source, source), destination), label=label))


def _with_implied_fields(record: Record) -> Record:
    """Write down the kind and date that the record had from its old place and its file's age."""
    if fanout.has_link_fields(record):
        return record.with_meta(kind=kind_of(record))
    first_path = layout.first_path(record.path, record.field("first_path"))
    return record.with_meta(kind=kind_of(record), date=date_of(record), first_path=first_path)


def _free_path(store: Store, path: str) -> str:
    """The path, or one beside it if it is taken. A page that holds no text may be replaced."""
    name, _, suffix = path.rpartition(".")
    number = 1
    while (taken := store.storage.read(path)) and (taken.body or taken.problem or not paths.is_page(path)):
        number += 1
        path = f"{name}--{number}.{suffix}"
    return path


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


def _renumber_phases(store: Store, old: str, new: str) -> None:
    """Number the target's phases after the source's, so that its active one stays the current one."""
    shift, folder = forms.next_number(store, paths.pipeline(old)) - 1, paths.pipeline(new)
    moves = {}
    for path in sorted(store.storage.scan(folder), reverse=True) if shift else ():
        if (number := forms.number_of(path)) and (record := store.storage.read(path)):
            name = path.rpartition("/")[2].lstrip("0123456789")
            moves[path] = relinking.free_path(store, f"{folder}/{number + shift:04d}{name}")
            if "order" in record.meta:
                store.save(record.with_meta(order=number + shift))
    move(store, moves)
