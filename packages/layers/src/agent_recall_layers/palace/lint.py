"""The upkeep of a palace: finding what is wrong, archiving faded rooms, and bringing them back.

A room with a salience below 0.15 has faded. One without links, or unused for 30 days, is only reported.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace

from agent_recall_core.api import Event, Memory, NotFoundError, Record, Result, Store
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count
from agent_recall_layers import addresses
from agent_recall_layers.palace import audit, fanout, links, moving, paths, rooms, salience
from agent_recall_layers.palace.room_operations import Room, room_get
from agent_recall_layers.relinking import with_links_changed

_STALE_AFTER_DAYS = 30
_ARCHIVE_BELOW = 0.15


@dataclass(frozen=True)
class LintIssue:
    type: str
    """`unreadable`, `broken_link`, `missing_connection`, `stale`, `orphan` or `low_salience`."""
    where: str
    message: str
    fixable: bool = False
    fixed: bool = False


@dataclass(frozen=True)
class Linted(Result):
    project: str
    issues: list[LintIssue]
    archived: list[str]

    def card(self) -> str:
        if not self.issues:
            return f"The palace of {self.project} is in good order."
        lines = [
            f"  {'fixed' if issue.fixed else 'found'}  {issue.where}: {issue.message}"
            for issue in self.issues
        ]
        if mendable := sum(issue.fixable and not issue.fixed for issue in self.issues):
            lines.append(f"`agent-recall palace lint --fix` deals with {mendable} of them.")
        if self.archived:
            lines.append("`agent-recall palace restore ROOM` brings an archived room back.")
        return "\n".join([f"Palace of {self.project}: {count(len(self.issues), 'issue')}", *lines])


def palace_lint(memory: Memory, fix: bool = False) -> Linted:
    """Find broken links and stale, orphaned or faded rooms. `fix` mends links and archives faded rooms."""
    store = memory.store
    store.index.refresh(force=True)
    if not store.storage.scan(paths.palace(memory.project)):
        return Linted(memory.project, [], [])
    with memory.writing() if fix else nullcontext():
        project = memory.project
        issues = list(_file_issues(store, project, fix=fix))
        issues += [issue for room in salience.ranked_rooms(memory) for issue in _room_issues(store, room)]
        if not fix:
            return Linted(project, issues, [])
        faded = [issue.where for issue in issues if issue.type == "low_salience" and issue.fixable]
        for room in faded:
            moving.move_room(store, project, layout.room(project, room), f"{paths.archive(project)}/{room}")
            audit.log(store, project, "archive", room=room)
        audit.log(store, project, "lint", issues=len(issues), fixed=sum(issue.fixable for issue in issues))
    return Linted(project, [replace(issue, fixed=issue.fixable) for issue in issues], faded)


def palace_restore(memory: Memory, room: str) -> Room:
    """Bring an archived room back."""
    store, wanted, archive = memory.store, rooms.parse_name("room", room), paths.archive(memory.project)
    store.index.refresh(force=True)
    archived = {path.removeprefix(f"{archive}/").partition("/")[0] for path in store.storage.scan(archive)}
    name = next((each for each in archived if rooms.normal_name(each) == wanted), "")
    if not name:
        raise NotFoundError(
            f"The room {room!r} is not archived. Archived: {', '.join(sorted(archived)) or 'none'}."
        )
    with memory.writing():
        project = memory.project
        moving.move_room(store, project, f"{archive}/{name}", layout.room(project, name))
        store.log([Event.of("opened", salience.subject(project, name), project)])  # Or it would fade at once.
        audit.log(store, project, "restore", room=name)
    return room_get(memory, name)


def _file_issues(store: Store, project: str, *, fix: bool) -> Iterator[LintIssue]:
    top = paths.palace(project)
    present = "".join(f"/{path}\n" for path in store.storage.scan(top.rpartition("/")[0])).lower()
    for record in store.records(top):
        if record.problem:
            yield LintIssue("unreadable", paths.node(record.path), f"{record.problem}; mend it by hand")
            continue
        mended, issues = _check_links(store, record, present, fix=fix)
        yield from issues
        if mended != record:
            store.save(mended)
        yield from _missing_connections(store, mended, fix=fix)


def _check_links(store: Store, record: Record, present: str, *, fix: bool) -> tuple[Record, list[LintIssue]]:
    """The record, mended if `fix` is given, and an issue for each link that Obsidian cannot follow."""
    source, issues = record.path, []

    def mended(link: addresses.Link) -> str | None:
        target = links.resolve(store, source, link)
        if (link.is_relative and target) or _is_found_by_name(link, present):
            return None
        # The label is the name that was typed, which may still lead to a file that was moved by hand.
        typed = link.label or link.target.rpartition("/")[2]
        target = target or links.named(store, layout.project_of(source), typed)
        if not (target and addresses.can_link(target)):
            message = f"[[{link.target}]] leads nowhere"
            issues.append(LintIssue("broken_link", paths.node(source), message, fixable=link.is_relative))
            return typed if fix and link.is_relative else None
        message = f"[[{link.target}]] should lead to {paths.node(target)}"
        issues.append(LintIssue("broken_link", paths.node(source), message, fixable=True))
        if not fix:
            return None
        pointed = fanout.pointed_at(store, source, link, target)
        return str(pointed._replace(label=link.label) if link.is_relative else pointed)

    return with_links_changed(record, mended), list(dict.fromkeys(issues))


def _is_found_by_name(link: addresses.Link, present: str) -> bool:
    """Obsidian matches a link against the end of a path, in any case. `present` has a path on each line."""
    name = link.target.lower()
    if "." in name.rpartition("/")[2]:
        name = name.lstrip("./")
    return f"/{name}.md\n" in present or f"/{name}\n" in present


def _missing_connections(store: Store, record: Record, *, fix: bool) -> Iterator[LintIssue]:
    """Links that a person wrote into a file have no backlinks yet."""
    project, here = layout.project_of(record.path), layout.room_of(record.path)
    for target in links.targets(store, record) if here else ():
        there = layout.room_of(target)
        if there in ("", here) or layout.project_of(target) != project:
            continue
        page = store.storage.read(paths.page(project, here))
        connected = links.targets(store, page, links.CONNECTIONS) if page else ()
        if (page and page.problem) or paths.page(project, there) in connected:
            continue
        message = f"{there} does not link back"
        yield LintIssue("missing_connection", paths.node(record.path), message, fixable=True)
        if fix:
            fanout.add_backlink(store, record.path, target)


def _room_issues(store: Store, room: salience.RankedRoom) -> Iterator[LintIssue]:
    if room.idle_days > _STALE_AFTER_DAYS:
        yield LintIssue("stale", room.slug, f"not written or opened for {room.idle_days} days")
    if not any(room.page.items(field) for field in addresses.FIELDS):
        yield LintIssue("orphan", room.slug, "linked with no other room")
    if room.salience < _ARCHIVE_BELOW:
        folder = room.page.path.removesuffix(paths.PAGE)
        can_move = not any(problem.path.startswith(folder) for problem in store.index.problems())
        message = f"salience {room.salience:.2f} is below {_ARCHIVE_BELOW}, so it belongs in the archive"
        yield LintIssue("low_salience", room.slug, message, fixable=can_move)
