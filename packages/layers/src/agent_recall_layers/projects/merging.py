"""Moves the contents of one project into another, which may be empty.

Ids and counts survive: a file without an `id` gains `first_path`, from which its ids follow. In a merge the
target's settings win, and a file whose name is taken gets a number.
"""

from agent_recall_core.api import Event, Record, Store
from agent_recall_core.layer import layers_of
from agent_recall_core.store import layout
from agent_recall_layers import relinking


def join(store: Store, old: str, new: str) -> int:
    """Move every file and count, and return how many files there were. The caller holds the lock."""
    source, target = layout.project_folder(old), layout.project_folder(new)
    for layer in layers_of(store):
        layer.before_move(store, old, new)
    store.log([Event.of("renamed", f"project:{old}", new)])
    moves: dict[str, str] = {}
    twins: dict[str, str] = {}
    for path in sorted(store.storage.scan(source)):
        wanted = target + path.removeprefix(source)
        if _are_one_page(store, path, wanted):
            twins[path] = wanted
        else:
            moves[path] = relinking.free_path(store, wanted, moves.values())
    relinking.move(store, moves, twins)
    for path, twin in twins.items():
        gone, kept = store.storage.read(path), store.storage.read(twin)
        if gone and kept:
            store.save(_absorbed(kept, gone))
            store.delete(path)
    _restate_origins(store, old, new)
    return len(moves) + len(twins)


def _are_one_page(store: Store, path: str, wanted: str) -> bool:
    """A project has one identity and a room one page, so two of them are joined."""
    if not (path.endswith("/README.md") or layout.kind_of(path) == "identity"):
        return False
    return all(record and not record.problem for record in map(store.storage.read, (path, wanted)))


def _absorbed(kept: Record, gone: Record) -> Record:
    body = kept.body if gone.body in kept.body else f"{kept.body}\n\n{gone.body}".strip()
    return kept._replace(body=body, meta=relinking.joined_meta(kept.meta, gone.meta))


def _restate_origins(store: Store, old: str, new: str) -> None:
    for path in store.index.paths(origin=old):
        if (record := store.storage.read(path)) and not record.problem:
            relinking.rewrite(store, record.with_meta(project=new))
    store.index.refresh(force=True)
