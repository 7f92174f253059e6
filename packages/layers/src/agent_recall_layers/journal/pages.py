"""Pages that gather a day or a week. They embed the entries, so nothing is cut and nothing is copied."""

from collections import defaultdict
from collections.abc import Sequence

from agent_recall_core.api import Memory, Record, Store
from agent_recall_core.index.passages import derived_id
from agent_recall_core.store import layout
from agent_recall_layers import addresses
from agent_recall_layers.journal.entries import JournalEntry, listed, week_of
from agent_recall_layers.journal.files import journal_folder
from agent_recall_layers.palace import paths


def embed(page_path: str, entry: JournalEntry) -> str:
    address = addresses.address(page_path, entry.file)
    # A file named by hand may have characters that no wikilink can hold.
    return f"- ![[{address}]]" if addresses.can_link(address) else f"- `{address.rpartition('/')[2]}`"


def missing(page: Record, entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    held = set(page.body.splitlines())
    return [entry for entry in entries if embed(page.path, entry) not in held]


def week_page(store: Store, path: str, day: str) -> Record:
    """The page at this path, or an empty one that is the same on any machine, so that two stores merge."""
    # No `created`: that marks a page of `saveall`, which joins the sessions saved before it.
    meta = {"id": derived_id(path), "kind": "rollup", "date": day}
    return store.storage.read(path) or Record(path, f"# {week_of(day)}", meta)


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


def weeks_due(memory: Memory, last_day: str, least: int) -> dict[str, list[JournalEntry]]:
    """The files of each week that has work left, oldest first, by the path of its page."""
    weeks: defaultdict[str, list[JournalEntry]] = defaultdict(list)
    for entry in reversed(listed(memory.store, memory.project, last=last_day)):
        if (week := week_of(entry.date)) and not entry.is_week:
            weeks[f"{journal_folder(memory.project)}/{week}.md"].append(entry)
    found = {}
    for path, members in weeks.items():
        page = memory.store.storage.read(path)
        if page is None:
            is_due = len(members) >= least
        else:
            is_done = not missing(page, members) and all(entry.is_archived for entry in members)
            is_due = not (is_done or page.problem)
        if is_due:
            found[path] = members
    return found


def _lists(line: str, name: str) -> bool:
    """Whether a line holds nothing but a link to this file. A sentence that a person added is kept."""
    linked = [link.target.rpartition("/")[2] for link in addresses.find_links(line)]
    rest = addresses.replace_links(line, lambda _: "").strip("-* ")
    return (linked == [name] and not rest) or rest == f"`{name}`"
