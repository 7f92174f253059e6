"""Ratings of recalled memories, and the weight that they give a memory for a query.

A rating is an event. It carries its query's terms as hashes, at the end of its id, so that the log holds no
text and a rating still counts only for queries like its own.

The weight is `1 + 0.25 (2E - 1)`, where `E = (useful + 1) / (useful + useless + 2)`. The hashes are salted
with the memory's id, but someone who has the log can still test a guess.
"""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from agent_recall_core.records import Event, new_id

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from agent_recall_core.index.queries import Queries

_STATED = {True: "useful", False: "useless"}
_IMPLIED = {True: "ambient_useful", False: "ambient_useless"}
# An implied rating is a quarter of a stated one, and all of them together are at most one.
_IMPLIED_WEIGHT = 0.25
# Ratings only reorder results that are close: unbounded, a favourite wins every query that shares a word.
_REACH = 0.25
_TERMS_KEPT = 16


def signature(memory_id: str, terms: Sequence[str]) -> str:
    """A query's terms as a rating of this memory keeps them."""
    return ".".join(sorted(_hashes(memory_id, terms[:_TERMS_KEPT])))


def stated(memory_id: str, useful: bool, signature: str, project: str) -> Event:
    return Event.of(_STATED[useful], memory_id, project, occasion=f"{new_id()}:{signature}")


def implied(memory_id: str, useful: bool, signature: str, project: str, session: str) -> Event:
    """What the user's next prompt suggests about a memory that ambient recall showed."""
    return Event.of(_IMPLIED[useful], memory_id, project, session, f"{session}:{signature}")


def weights(index: Queries, memory_ids: Iterable[str], terms: Sequence[str]) -> defaultdict[str, float]:
    """A factor for each memory's score: 1 without ratings whose query shares a term with this one."""
    by_memory = defaultdict(list)
    for event in index.events(memory_ids, [*_STATED.values(), *_IMPLIED.values()]):
        by_memory[event.subject].append(event)
    factors = defaultdict(lambda: 1.0)
    for memory_id, events in by_memory.items():
        wanted = _hashes(memory_id, terms)
        votes = Counter(each.type for each in events if wanted & set(each.id.rpartition(":")[2].split(".")))
        good, bad = (
            votes[_STATED[useful]] + min(1, _IMPLIED_WEIGHT * votes[_IMPLIED[useful]])
            for useful in (True, False)
        )
        expected = (good + 1) / (good + bad + 2)
        factors[memory_id] = 1 + _REACH * (2 * expected - 1)
    return factors


def _hashes(memory_id: str, terms: Iterable[str]) -> set[str]:
    # Short enough that many words share each hash.
    return {f"{zlib.crc32(f'{memory_id} {term}'.encode(errors='replace')) >> 12:05x}" for term in terms}
