"""Which files name which by path. Read once and without the lock, so that a move holds it only briefly."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.text import wikilinks
from agent_recall_layers.dream.findings import is_ours
from agent_recall_layers.relinking import with_links_changed

_LOCAL_MARKDOWN_LINK = re.compile(r"\]\((?![a-z]+:|[#/])<?([^)>#\n]+)")


class Backlinks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sources: defaultdict[str, set[str]] = defaultdict(set)
        self.pinned: set[str] = set()
        """The files that cannot move without a change to their own text or to a person's note."""
        for record in store.records():
            with_links_changed(record, partial(self._note, record))
            for target in _LOCAL_MARKDOWN_LINK.findall(record.body):
                self.pinned |= {record.path, wikilinks.beside(record.path, target.replace("%20", " "))}

    def redirect(self, moves: Mapping[str, str], also: Iterable[str]) -> None:
        """Point the links at where these files are about to be, `also` in newer files. Hold the lock."""
        for source in {*also, *(source for old in moves for source in self._sources[old])}:
            if (record := self._store.storage.read(source)) and not record.problem:
                changed = with_links_changed(record, partial(_redirected, moves, source))
                if changed != record:
                    self._store.save(changed)

    def _note(self, source: Record, link: wikilinks.Link) -> None:
        target = wikilinks.destination(source.path, link)
        self._sources[target].add(source.path)
        if link.is_relative:
            self.pinned.add(source.path)
        if not is_ours(source):
            self.pinned.add(target)


def _redirected(moves: Mapping[str, str], source: str, link: wikilinks.Link) -> str | None:
    new = moves.get(wikilinks.destination(source, link))
    return new and str(link._replace(target=wikilinks.address(source, new)))
