"""`feedback`: rate what recall found, for the query that found it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.api import Event, InputError, Memory, NotFoundError, Query, Result
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import query_terms
from agent_recall_layers.search import ratings
from agent_recall_rules.ledger import rulebook

_SHAPE = 'Feedback is a list of objects such as {"id": "m1a2b3c4d5e", "useful": true}.'


@dataclass(frozen=True)
class Rated(Result):
    id: str
    useful: bool
    weight: float
    """The factor that this memory's score now gets for the query."""

    def card(self) -> str:
        verdict = "useful" if self.useful else "not useful"
        return f"Rated {self.id} {verdict}. For this query its score now counts {self.weight:.2f} times."


def feedback(memory: Memory, id: str, query: str, useful: bool = True) -> Rated:
    """Say whether a memory was useful for a query. Queries that share no word with it are not affected."""
    index = memory.store.index
    index.refresh()
    (event,) = rate(memory, [{"id": id, "useful": useful}], query)
    weight = ratings.weights(index, [event.subject], query_terms(query))[event.subject]
    return Rated(event.subject, useful, round(weight, 4))


def rate(memory: Memory, given: Sequence[Mapping[str, Any]] | Mapping[str, Any], query: str) -> list[Event]:
    """Log all of these ratings, or none. Each is for `query`, unless it names its own."""
    items = given if isinstance(given, list | tuple) else [given]
    events = [_event(memory, item, query) for item in items]
    memory.store.log(events)
    memory.store.index.refresh_counts()
    return events


def _event(memory: Memory, item: object, query: str) -> Event:
    if not isinstance(item, Mapping) or not isinstance(item.get("useful"), bool):
        raise InputError(_SHAPE)
    terms = query_terms(arguments.text("rated query", item.get("query") or query))
    if not terms:
        raise InputError("A rating needs the words of the query that found the memory.")
    memory_id = _identify(memory, item)
    return ratings.stated(memory_id, item["useful"], ratings.signature(memory_id, terms), memory.project)


def _identify(memory: Memory, item: Mapping[str, Any]) -> str:
    """The id of the memory that a rating names by its id, or else by its exact title."""
    index = memory.store.index
    if memory_id := arguments.text("rated id", item.get("id"), required=False):
        # A team's rule is in no index.
        if index.paths_of(memory_id) or any(rule.id == memory_id for rule in rulebook.in_scope(memory)):
            return memory_id
        raise NotFoundError(f"No memory has the id {memory_id!r}. `agent-recall recall` shows ids.")
    if not (title := arguments.text("rated title", item.get("title"), required=False)):
        raise InputError(_SHAPE)
    for passage, _ in index.search(query_terms(title), Query(title, [memory.project, layout.GLOBAL])):
        if passage.title == title:
            return passage.id
    raise NotFoundError(f"No memory has the title {title!r}. Rate it by the id that recall shows.")
