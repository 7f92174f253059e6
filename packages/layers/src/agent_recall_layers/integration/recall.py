"""The layers in `recall`: a room's salience counts, and a stale digest is not shown."""

from collections.abc import Callable
from functools import cache

from agent_recall_core.memory import Memory
from agent_recall_core.store import layout
from agent_recall_core.types.search import Passage
from agent_recall_layers.palace import salience

_SALIENCE_SHARE, _USUAL_SALIENCE = 0.1, 0.35


def weigher(memory: Memory) -> Callable[[Passage], dict[str, float]]:
    @cache
    def factor(project: str, room: str) -> float:
        return (
            1 + _SALIENCE_SHARE * (salience.of_room(memory, project, room) - _USUAL_SALIENCE) if room else 1.0
        )

    return lambda passage: {"salience": factor(passage.project, layout.room_of(passage.path))}


def is_stale_digest(memory: Memory, passage: Passage) -> bool:
    if passage.kind != "digest":
        return False
    from agent_recall_layers.digests import files

    record = memory.store.storage.read(passage.path)
    return record is None or bool(files.why_stale(memory, record))
