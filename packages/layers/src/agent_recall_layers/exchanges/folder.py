"""Where a project's exchanges lie: a file for each session and day, in a folder for each month.

The stop hook has no time to open the storage, so it writes plain files, and the next reader indexes them.
"""

import os

from agent_recall_core import clock
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_layers.exchanges.exchange import Exchange, parse, render, split

# A file is indexed anew after each turn, so a long session goes on in another.
_FULL_AT = 48_000
_IGNORE_FILE = ".gitignore"


def exchange_folder(project: str) -> str:
    return f"{layout.project_folder(project)}/{layout.EXCHANGES}"


def path_for(project: str, session: str, day: str, part: int = 1) -> str:
    ending = f"-{part}" if part > 1 else ""
    return f"{exchange_folder(project)}/{day[:7]}/{day}--{fingerprint(session)}{ending}.md"


def append(root: str, project: str, session: str, exchange: Exchange) -> str:
    """Add an exchange to the session's file of today, and return that file's path."""
    part = 1
    while _size(os.path.join(root, path := path_for(project, session, clock.today(), part))) > _FULL_AT:
        part += 1
    gap = [""] if _size(os.path.join(root, path)) else []
    files.append_lines(os.path.join(root, path), [*gap, render(exchange)], durable=False)
    return path


def read(root: str, path: str) -> list[Exchange]:
    return list(filter(None, map(parse, _sections(root, path))))


def replace(root: str, path: str, old: Exchange, new: Exchange) -> None:
    """A section that a person has added to stays as it is."""
    sections = _sections(root, path)
    if render(old) in sections:
        sections[sections.index(render(old))] = render(new)
        text = "\n\n".join(sections) + "\n"
        files.write(os.path.join(root, path), text.encode(errors="replace"), durable=False)


def latest_files(root: str, project: str, limit: int) -> list[str]:
    """The newest first: by their day, and then by when they were written."""
    folder, today = exchange_folder(project), clock.today()
    found: list[str] = []
    for month in reversed(files.names_in(os.path.join(root, folder))):
        names = files.names_in(os.path.join(root, folder, month)) if month[:4].isdigit() else []
        names = [name for name in names if name[:10] <= today and name[10:12] == "--"]
        days = {name[:10] for name in names[-limit:]}
        dated = [(name[:10], f"{folder}/{month}/{name}") for name in names if name[:10] in days]
        dated.sort(key=lambda each: (each[0], os.path.getmtime(os.path.join(root, each[1]))), reverse=True)
        found += [path for _, path in dated]
        if len(found) >= limit:
            break
    return found[:limit]


def tell_git(root: str, project: str, *, is_shared: bool) -> None:
    """Call this before writing. These files ignore themselves too, so each machine makes its own choice.

    The first covers all projects, so that exchanges stay ignored when a project is renamed or merged.
    """
    for_all = os.path.join(root, layout.PROJECTS, _IGNORE_FILE)
    files.add_missing_lines(for_all, [f"/{_IGNORE_FILE}", f"/*/{layout.EXCHANGES}/"])
    own, exception = (
        os.path.join(root, layout.project_folder(project), _IGNORE_FILE),
        f"!/{layout.EXCHANGES}/",
    )
    text = files.read(own) or b""
    if is_shared:
        files.add_missing_lines(own, [f"/{_IGNORE_FILE}", exception])
    elif exception.encode() in text:
        files.write(own, text.replace(f"{exception}\n".encode(), b""))


def _sections(root: str, path: str) -> list[str]:
    return split(files.decode(files.read_from(os.path.join(root, path), 0), errors="replace"))


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.exists(path) else 0
