"""Writes links, and the backlinks that answer them. Call it with the write lock held.

A new memory is also linked both ways with up to three that share enough of its rarest keywords.
"""

from agent_recall_core.api import Query, Record, Store
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import keywords, overlap
from agent_recall_layers import addresses
from agent_recall_layers.palace import links, paths, rooms
from agent_recall_layers.search.similarity import longest, similar

_MIN_OVERLAP = 0.25
_MIN_SHARED = 2
_MAX_RELATED = 3
_TERMS_SEARCHED = 14
# A file lists only its newest backlinks, so that a popular one stays cheap to link to.
_MAX_LISTED = {links.REFERENCED_BY: 50, links.RELATED: 20}


def qualify(store: Store, source: str, text: str) -> tuple[str, list[str]]:
    """The text with a path in each link that names something, and the names of those that do not."""
    unresolved = []
    if "[[" in text:
        store.index.ensure_built()

    def with_path(link: addresses.Link) -> str | None:
        target = links.resolve(store, source, link) or _room_page(store, source, link)
        if not target or not addresses.can_link(target):
            unresolved.append(link.target)
            return None
        return str(pointed_at(store, source, link, target))

    return addresses.replace_links(text, with_path), list(dict.fromkeys(unresolved))


def pointed_at(store: Store, source: str, link: addresses.Link, target: str) -> addresses.Link:
    """The link with its label as it was, leading from `source` to `target`."""
    if paths.is_page(target):
        rooms.ensure_page(store, target)
    return link._replace(target=addresses.address(source, target), label=link.label or link.target)


def related(store: Store, project: str, text: str) -> list[str]:
    """The memories in a project's rooms that share the most words with a text."""
    wanted = keywords(text[:1200])
    found = []
    for passage in similar(store.index, longest(wanted, _TERMS_SEARCHED), Query(text, [project], limit=20)):
        if layout.room_of(passage.path) and addresses.can_link(passage.path):
            theirs = keywords(passage.text)
            if len(set(wanted) & set(theirs)) >= _MIN_SHARED and overlap(wanted, theirs) >= _MIN_OVERLAP:
                found.append(passage.path)
    return list(dict.fromkeys(found))[:_MAX_RELATED]


def link_back(store: Store, record: Record) -> list[str]:
    """Give each file that a record links to a link that leads back. Returns the files that changed."""
    explicit = [*links.targets(store, record), *links.targets(store, record, links.CONNECTIONS)]
    similar = list(links.targets(store, record, links.RELATED))
    changed = []
    for field, found in ((links.REFERENCED_BY, explicit), (links.RELATED, similar)):
        for target in dict.fromkeys(found):
            changed += add_backlink(store, record.path, target, field)
    return list(dict.fromkeys(changed))


def add_backlink(store: Store, source: str, target: str, field: str = links.REFERENCED_BY) -> list[str]:
    """List the source in a field of the target, and connect their rooms. Returns the files that changed."""
    changed = _list_link(store, target, field, source)
    project, ends = layout.project_of(source), (layout.room_of(source), layout.room_of(target))
    if all(ends) and ends[0] != ends[1] and project == layout.project_of(target):
        here, there = (rooms.ensure_page(store, paths.page(project, room)).path for room in ends)
        changed += _list_link(store, here, links.CONNECTIONS, there)
        changed += _list_link(store, there, links.CONNECTIONS, here)
    return changed


def has_link_fields(record: Record) -> bool:
    """Whether we keep links in this file's front matter. A note that a person dropped in is left alone."""
    return not record.problem and (bool(record.field("id")) or paths.is_page(record.path))


def _list_link(store: Store, path: str, field: str, target: str) -> list[str]:
    """List a link in a file's front matter. Returns the file's path if that changed it."""
    record, link = store.storage.read(path), addresses.link(path, target)
    if (
        not record
        or not has_link_fields(record)
        or link in record.items(field)
        or not addresses.can_link(target)
    ):
        return []
    listed = [*record.items(field), link][-_MAX_LISTED.get(field, 0) :]
    return [store.save(record.with_meta(**{field: listed})).path]


def _room_page(store: Store, source: str, link: addresses.Link) -> str:
    """A link to a topic that nobody has written yet leads to its room."""
    project = layout.project_of(source)
    room = "" if link.is_relative else rooms.find(store, project, link.target.partition("/")[0])
    return paths.page(project, room) if room else ""
