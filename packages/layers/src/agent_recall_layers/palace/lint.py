"""The upkeep of a palace: finding what is wrong, archiving faded rooms, and bringing them back.

A room with a salience below 0.15 has faded. One without links, or unused for 30 days, is only reported.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

from agent_recall_core.errors import NotFoundError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.moving import records_in, with_links_changed
from agent_recall_core.records import Event, Record
from agent_recall_core.results import Result
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import count
from agent_recall_layers.palace import audit, fanout, links, moving, paths, rooms, salience
from agent_recall_layers.palace.room_operations import Room, room_get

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
        issues = list(_file_issues(store, project, fix))
        issues += [issue for room in salience.ranked_rooms(memory) for issue in _room_issues(store, room)]
        if not fix:
            return Linted(project, issues, [])
        faded = [issue.where for issue in issues if issue.type == "low_salience" and issue.fixable]
        for room in faded:
            moving.move_room(store, project, layout.room(project, room), f"{paths.archive(project)}/{room}")
            audit.note(store, project, "archive", room=room)
        audit.note(store, project, "lint", issues=len(issues), fixed=sum(issue.fixable for issue in issues))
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
        audit.note(store, project, "restore", room=name)
    return room_get(memory, name)


def _file_issues(store: Store, project: str, fix: bool) -> Iterator[LintIssue]:
    top = paths.palace(project)
    # Obsidian matches a link against the end of a path, in any case.
    present = "".join(f"/{path}\n" for path in store.storage.scan(top.rpartition("/")[0])).lower()
    for record in records_in(store, top):
        where = paths.node(record.path)
        if record.problem:
            yield LintIssue("unreadable", where, f"{record.problem}; mend it by hand")
            continue
        issues: list[LintIssue] = []
        mended = with_links_changed(record, partial(_mend, store, record.path, present, fix, issues))
        yield from dict.fromkeys(issues)
        if fix and mended != record:
            store.save(mended)
        yield from _missing_connections(store, mended, fix)


def _mend(
    store: Store, source: str, present: str, fix: bool, issues: list[LintIssue], link: wikilinks.Link
) -> str | None:
    """Add to `issues` if Obsidian cannot follow the link, and with `fix` give what should stand there."""
    target = links.resolve(store, source, link)
    name = link.target.lower()
    is_by_name = name.lstrip("./") if "." in name.rpartition("/")[2] else name
    if (link.is_relative and target) or any(f"/{is_by_name}{suffix}\n" in present for suffix in (".md", "")):
        return None
    # The label is the name that was typed, which may still lead to a file that was moved by hand.
    target = target or links.named(
        store, layout.project_of(source), link.label or link.target.rpartition("/")[2]
    )
    can_point = bool(target) and wikilinks.can_link(target)
    message = f"[[{link.target}]] " + (
        f"should lead to {paths.node(target)}" if can_point else "leads nowhere"
    )
    issues.append(LintIssue("broken_link", paths.node(source), message, can_point or link.is_relative))
    if fix and can_point:
        mended = fanout.pointing(store, source, link, target)
        return str(mended._replace(label=link.label) if link.is_relative else mended)
    return (link.label or link.target.rpartition("/")[2]) if fix and link.is_relative else None


def _missing_connections(store: Store, record: Record, fix: bool) -> Iterator[LintIssue]:
    """Links that a person wrote into a file have not been fanned out."""
    project, here = layout.project_of(record.path), layout.room_of(record.path)
    for target in links.targets(store, record) if here else ():
        there = layout.room_of(target)
        if there in ("", here) or layout.project_of(target) != project:
            continue
        page = store.storage.read(paths.page(project, here))
        if not page or not (
            page.problem or paths.page(project, there) in links.targets(store, page, links.CONNECTIONS)
        ):
            yield LintIssue(
                type="missing_connection",
                where=paths.node(record.path),
                message=f"{there} does not link back",
                fixable=True,
            )
            if fix:
                fanout.add(store, target, links.REFERENCED_BY, record.path)
                fanout.connect_rooms(store, record.path, target)


def _room_issues(store: Store, room: salience.RankedRoom) -> Iterator[LintIssue]:
    if room.idle_days > _STALE_AFTER_DAYS:
        yield LintIssue("stale", room.slug, f"not written or opened for {room.idle_days} days")
    if not any(room.page.items(field) for field in links.FIELDS):
        yield LintIssue("orphan", room.slug, "linked with no other room")
    if room.salience < _ARCHIVE_BELOW:
        folder = room.page.path.removesuffix(paths.PAGE)
        can_move = not any(problem.path.startswith(folder) for problem in store.index.problems())
        message = f"salience {room.salience:.2f} is below {_ARCHIVE_BELOW}, so it belongs in the archive"
        yield LintIssue("low_salience", room.slug, message, can_move)
