"""Adds what other machines remember to a recall, which never waits longer than the time limit for it.

A memory that this machine has, or has forgotten or retracted, never comes from the mirror. Two projects are
the same if they share a git remote, and by their names if either has none. A server that ran out the time
is not asked again for 30 seconds.
"""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from agent_recall_core.api import AgentRecallError, InputError, Memory, Passage, Query, Ranking, Store, redact
from agent_recall_semantic.postgres import projects, state, state_file, vectors
from agent_recall_semantic.postgres.address import Address, saved_address
from agent_recall_semantic.postgres.connection import UnreachableError, connect
from agent_recall_semantic.postgres.interleaving import interleave
from agent_recall_semantic.postgres.search import Found, search
from agent_recall_semantic.postgres.trigger import age, request_sync, touch

NAME = "postgres"
_TIME_LIMIT_VARIABLE, _DEFAULT_MILLISECONDS = "AGENT_RECALL_RECALL_BUDGET_MS", "2500"
_LONGEST_QUERY = 1000
_NEGLIGIBLE = 1e-6
_SYNC_EVERY = 30
_BACKOFF = 30
"""Seconds for which a server that ran out the time is not asked again."""


def rank_remote(memory: Memory, query: Query) -> Ranking | None:
    store = memory.store
    try:
        address = saved_address(store)
        if not address:
            return None
        if age(state_file(store.root, state.OUTCOME)) > _SYNC_EVERY:
            request_sync(store.root)  # For edits by hand, and for what was written offline.
        found = _ask(memory, address, query)
    except AgentRecallError as error:
        return Ranking([], name=NAME, status=f"{error} These results are from this machine alone.")
    if state.read(store.root, state.OUTCOME).get("offline"):
        request_sync(store.root)
    local = _local_texts(store, found)
    remote = _only_elsewhere(store, found, local)[: query.limit]
    if not remote:
        return Ranking([], name=NAME, status="ok")
    places = {each.passage.id: place for place, each in enumerate(found)}
    # Fusion runs no second stage on nothing, so ours are hits too if there may be no others.
    has_local_hits = any(each.is_clear and (each.passage.id, each.passage.text) in local for each in found)
    hits = [] if has_local_hits else [(passage, 1 / rank) for rank, passage in enumerate(remote, 1)]
    place = partial(interleave, remote=remote, places=places)
    return Ranking(hits, _NEGLIGIBLE, NAME, "ok", rerank=place, adds_to="keyword")


def _ask(memory: Memory, address: Address, query: Query) -> list[Found]:
    limit = _time_limit()
    too_slow = UnreachableError(f"{address} did not answer within {limit:g} s.")
    timed_out = state_file(memory.store.root, state.TIMED_OUT)
    if age(timed_out) < _BACKOFF:
        raise too_slow
    vector, here = vectors.of_query(memory.store, query), projects.remotes_seen_from(memory)
    query = query._replace(text=redact(query.text)[:_LONGEST_QUERY])
    answer: Future[list[Found]] = Future()

    def work() -> None:
        try:
            with connect(address, limit) as server, server.reading() as cursor:
                answer.set_result(search(cursor, query, vector, here))
        except Exception as error:
            if not answer.done():
                answer.set_exception(error)

    # A thread, since no timeout covers looking up a host; and not an executor's, which exit waits for.
    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(limit)
    except TimeoutError:
        with suppress(OSError):
            touch(timed_out)
        raise too_slow from None


def _time_limit() -> float:
    """In seconds."""
    given = os.environ.get(_TIME_LIMIT_VARIABLE, "").strip() or _DEFAULT_MILLISECONDS
    if not (given.isdecimal() and len(given) < 7 and int(given)):
        raise InputError(f"{_TIME_LIMIT_VARIABLE} must be from 1 to 999999 milliseconds, not {given!r}.")
    return int(given) / 1000


def _local_texts(store: Store, found: Sequence[Found]) -> set[tuple[str, str]]:
    local = store.index.passages_where(id=[each.passage.id for each in found])
    return {(passage.id, passage.text) for passage in local}


def _only_elsewhere(store: Store, found: Sequence[Found], local: set[tuple[str, str]]) -> list[Passage]:
    """Where this machine has or had a memory, its word is the last, whatever the mirror still holds."""
    own = state.machine_id(store.root)
    counts = store.index.counts(each.passage.id for each in found)
    local_ids = {memory_id for memory_id, _ in local}
    retracted = store.index.paths(kind="correction", status="retracted")
    seen = {passage.text for passage in store.index.passages_where(path=retracted)}
    seen |= {text for _, text in local}
    kept = []
    for machine, passage, _ in found:
        is_known_here = machine == own or passage.id in local_ids or counts[passage.id]["forgotten"]
        if not is_known_here and passage.text not in seen:
            seen.add(passage.text)
            kept.append(passage)
    return kept
