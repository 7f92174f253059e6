"""Pages that gather a day or a week. They embed the entries, so nothing is cut and nothing is copied."""

from collections.abc import Sequence

from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.palace import paths


def embed(page_path: str, entry: JournalEntry) -> str:
    address = wikilinks.address(page_path, entry.file)
    # A file named by hand may have characters that no wikilink can hold.
    return f"- ![[{address}]]" if wikilinks.can_link(address) else f"- `{address.rpartition('/')[2]}`"


def missing(page: Record, entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    held = set(page.body.splitlines())
    return [entry for entry in entries if embed(page.path, entry) not in held]


def drop(store: Store, path: str) -> None:
    """Take the entry at this path off the pages that list it."""
    for entry in store.index.latest(kind="rollup", project=layout.project_of(path)):
        if (page := store.storage.read(entry.path)) and not page.problem and paths.stem(path) in page.body:
            kept = (line for line in page.body.split("\n") if not _lists(line, paths.stem(path)))
            store.save(page._replace(body="\n".join(kept)))


def extend(store: Store, page: Record, entries: Sequence[JournalEntry]) -> Record:
    """Save the page with the entries that it lacks. Whatever else it holds stays."""
    gap = "\n" if page.body.rpartition("\n")[2].startswith("- ") else "\n\n"
    added = "\n".join(embed(page.path, entry) for entry in missing(page, entries))
    return store.save(page._replace(body=f"{page.body}{gap}{added}".strip()))


def _lists(line: str, name: str) -> bool:
    """Whether a line holds nothing but a link to this file. A sentence that a person added is kept."""
    linked = [link.target.rpartition("/")[2] for link in wikilinks.find(line)]
    rest = wikilinks.replace(line, lambda _: "").strip("-* ")
    return (linked == [name] and not rest) or rest == f"`{name}`"
