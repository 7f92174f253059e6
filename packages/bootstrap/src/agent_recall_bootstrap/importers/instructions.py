"""Instruction files such as CLAUDE.md: each becomes a note, and its orders become candidate rules."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from agent_recall_bootstrap.importers import prose
from agent_recall_bootstrap.loose import front_matter
from agent_recall_bootstrap.places import claude_folder, codex_folder, files_below
from agent_recall_bootstrap.reading import UnreadableError, read_text
from agent_recall_core.api import redact
from agent_recall_core.plugins import Finding, Scan

_AGENTS = ("AGENTS.md", "AGENTS.override.md")
_IN_CLAUDE_FOLDER = ("CLAUDE.md", "rules")
_IN_PROJECT = ("CLAUDE.md", "CLAUDE.local.md", *_AGENTS, ".cursorrules")
_IN_SUBFOLDER = {".claude": _IN_CLAUDE_FOLDER, ".cursor": ("rules",)}
_DOCUMENTS = (".md", ".mdc", ".markdown", ".txt", ".rst", "readme")
_MOST_HOPS = 4
_MOST_RULES = 40
_IMPORT = re.compile(r"`[^`\n]*`|(?<![^\s(*])@((?:\\ |[^\s`\0])+)")
_GLOB = re.compile(r"""(?:\{[^{}]*\}|[^\s,"'`])+""")
# What `corrections sync` wrote there is ours already.
_OUR_BLOCK = re.compile(r"<!-- agent-recall:rules -->.*?(?:<!-- /agent-recall:rules -->|\Z)", re.DOTALL)


def find(home: str, scan: Scan) -> Iterator[Finding]:
    claude = claude_folder(home)
    personal = [*_present(claude, _IN_CLAUDE_FOLDER), *_present(codex_folder(home), _AGENTS)]
    yield from _with_imports(personal, "", [])
    for folder in scan.projects:
        paths = _present(folder, (*_IN_PROJECT, *_IN_SUBFOLDER))
        # A cloned repository must not get to pull in the user's other documents.
        yield from _with_imports(paths, folder, [folder, claude])


def _present(folder: str, wanted: tuple[str, ...]) -> list[str]:
    try:
        names = set(os.listdir(folder))
    except OSError:
        return []
    paths = []
    for name in filter(names.__contains__, wanted):
        path = os.path.join(folder, name)
        if name in _IN_SUBFOLDER:
            paths += _present(path, _IN_SUBFOLDER[name])
        else:
            paths += files_below(path, ".md", ".mdc") if name == "rules" else [path]
    return paths


def _with_imports(paths: list[str], folder: str, bounds: list[str]) -> Iterator[Finding]:
    hops = dict.fromkeys(paths, 0)
    for path in paths:  # The list grows as imports are found.
        finding = Finding(path, title=os.path.basename(path), folder=folder, room="architecture")
        try:
            if hops[path]:
                _check_import(path, bounds)
            fields, body = front_matter(_OUR_BLOCK.sub("", redact(read_text(path))))
        except UnreadableError as error:
            yield finding._replace(problem=str(error))
            continue
        yield from _findings(finding, fields, body)
        for target in _imports(path, body) if hops[path] < _MOST_HOPS else ():
            if target not in hops:
                hops[target] = hops[path] + 1
                paths.append(target)


def _findings(note: Finding, fields: dict[str, str], body: str) -> Iterator[Finding]:
    if all(line.startswith("@") and " " not in line.strip() for line in body.split("\n") if line):
        return
    scope = (fields.get("paths") or fields.get("globs") or "").strip("[] ")
    text = f"{body}\n\nApplies to: {scope}" if scope else body
    yield note._replace(text=text, title=fields.get("description") or note.title)
    # In these words, the rule's guard is limited to the same files.
    where = " and ".join(f"`{pattern}`" for pattern in _GLOB.findall(scope))
    for order in islice(prose.orders(body), _MOST_RULES):
        yield note._replace(kind="rule", text=f"In {where}: {order}" if where else order)


def _imports(path: str, body: str) -> Iterator[str]:
    for name in _IMPORT.findall(prose.without_code_blocks(body)) if "@" in body else ():
        name = os.path.expanduser(name.replace("\\ ", " ").partition("#")[0].rstrip(".,;:!?)*。，"))
        target = os.path.normpath(os.path.join(os.path.dirname(path), name))
        if os.path.isfile(target):  # Anything else is a handle, a decorator or a package's scope.
            yield target


def _check_import(path: str, bounds: list[str]) -> None:
    real = os.path.realpath(path)
    if not real.lower().endswith(_DOCUMENTS):
        raise UnreadableError("it is imported with @ but is no document, so it was not opened")
    if bounds and not real.startswith(tuple(os.path.join(os.path.realpath(top), "") for top in bounds)):
        raise UnreadableError("it is imported with @ from outside the project, so it was not opened")
