"""The dream's part: an old exchange keeps its gist, its files and its commits, and loses the rest."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core import clock
from agent_recall_core.api import Record, Store
from agent_recall_core.text.lines import count
from agent_recall_core.types.upkeep import Chore
from agent_recall_layers.exchanges.exchange import KIND, parse, render, split
from agent_recall_layers.exchanges.summary import gist

_WHOLE_FOR_DAYS = 90
_LONGEST = 600


def chores(store: Store) -> Iterator[Chore]:
    """The report may leave this machine, so it only counts them."""
    for project in store.index.distinct("project", kind=KIND):
        paths = store.index.paths(kind=KIND, project=project, until=clock.now(-_WHOLE_FOR_DAYS)[:10])
        records = store.read_all(paths)
        if due := [record.path for record in records if _thinned(record) != record.body]:
            text = (
                f"Thinned {count(len(due), 'kept session')} of {project}, older than {_WHOLE_FOR_DAYS} days"
            )
            yield Chore(text, partial(_thin, store, due))


def _thin(store: Store, paths: list[str]) -> bool:
    for path in paths:
        with store.storage.lock():
            record = store.storage.read(path)
            if record and (body := _thinned(record)):
                store.save(record._replace(body=body))
            elif record:
                store.delete(path)
    return True


def _thinned(record: Record) -> str:
    return record.body if record.problem else "\n\n".join(filter(None, map(_thinner, split(record.body))))


def _thinner(section: str) -> str:
    """A section that a person has written or added to stays as it is."""
    old = parse(section)
    if old is None or render(old) != section:
        return section
    replied = "" if old.is_disputed else _shortened(old.replied)
    new = old._replace(asked=_shortened(old.asked), replied=replied, ran=())
    return "" if new.is_empty else render(new)


def _shortened(text: str) -> str:
    return gist(text, _LONGEST) if len(text) > _LONGEST else text
