"""Places other machines' memories among the local results, whose order stays as it is.

Fusing by rank would make the best remote match tie with the best local one, however poor it is. The server
has ranked both kinds on one scale, so a remote memory goes behind as many local ones as beat it there.
"""

from collections import deque
from collections.abc import Mapping, Sequence

from agent_recall_core.api import Passage

Hits = Sequence[tuple[Passage, float]]
_BEYOND_THE_ENDS = 1.25


def interleave(fused: Hits, remote: Sequence[Passage], places: Mapping[str, int]) -> Hits:
    """`places` has the server's rank of each id, local or remote."""
    is_remote = set(remote).__contains__
    local = [hit for hit in fused if not is_remote(hit[0])]
    if not local:
        return fused
    ranked_there = {passage.id for passage, _ in local} & places.keys()
    local_places = deque(sorted(places[memory_id] for memory_id in ranked_there))
    waiting = deque(remote)
    merged: list[tuple[Passage, float]] = []
    above = local[0][1] * _BEYOND_THE_ENDS
    for passage, score in local:
        ahead = []
        if passage.id in ranked_there:
            ranked_there.remove(passage.id)
            local_place = local_places.popleft()
            while waiting and places[waiting[0].id] < local_place:
                ahead.append(waiting.popleft())
        elif merged and waiting and (not local_places or places[waiting[0].id] < local_places[0]):
            ahead.append(waiting.popleft())  # The server cannot compare these two, so they take turns.
        merged += [*_spread(ahead, above, score), (passage, score)]
        above = score
    return [*merged, *_spread(list(waiting), above, above / _BEYOND_THE_ENDS)]


def _spread(passages: Sequence[Passage], above: float, below: float) -> Hits:
    step = (above - below) / (len(passages) + 1)
    return [(passage, above - step * number) for number, passage in enumerate(passages, 1)]
