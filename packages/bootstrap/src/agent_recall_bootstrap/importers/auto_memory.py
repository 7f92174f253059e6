"""Claude Code's AutoMemory: a note for each file, and a candidate rule for each piece of feedback."""

import os
import re
from collections.abc import Iterator
from glob import escape, glob
from itertools import islice

from agent_recall_bootstrap import lenient
from agent_recall_bootstrap.folders import claude_folder, files_below
from agent_recall_bootstrap.importers import markdown
from agent_recall_bootstrap.reading import UnreadableError, check, json_or_nothing, read_text
from agent_recall_bootstrap.transcripts.jsonl import rows
from agent_recall_core.api import redact
from agent_recall_core.plugins import Finding, Scan

_INDEX_LINE = re.compile(r"(?m)^[ \t]*[-*] +\[[^\]\n]*\]\([^)\n]*\.md\).*\n?")
_REASONS = re.compile(r"(?mi)^[^\w\n]*+(?:why|how to apply)\W{0,8}:")


def find(home: str, scan: Scan) -> Iterator[Finding]:
    claude = claude_folder(home)
    for folder in sorted(glob(os.path.join(escape(claude), "projects", "*", "memory"))):
        if paths := files_below(folder, ".md"):
            owner = _owner(os.path.dirname(folder), home, scan)
            yield from (finding for path in paths for finding in _read(owner._replace(source=path)))
    settings = json_or_nothing(os.path.join(claude, "settings.json"))
    if os.path.isabs(moved := os.path.expanduser(lenient.text(settings.get("autoMemoryDirectory")))):
        yield from (finding for path in files_below(moved, ".md") for finding in _read(Finding(path)))


def _read(finding: Finding) -> Iterator[Finding]:
    try:
        fields, body = lenient.front_matter(redact(read_text(finding.source)))
    except UnreadableError as error:
        yield finding._replace(problem=str(error))
        return
    if os.path.basename(finding.source) == "MEMORY.md":
        body = _INDEX_LINE.sub("", body)
        if all(line.startswith("#") for line in body.split("\n") if line.strip()):
            return
    description = fields.get("description", "")
    text = body if description in body else f"{description}\n\n{body}"
    yield finding._replace(text=text, title=fields.get("name", ""), date=lenient.day(fields.get("modified")))
    if "feedback" in f"{fields.get('type')} {fields.get('metadata')}".lower():
        statement = re.sub(r"(?m)^#.*", "", _REASONS.split(body)[0]).strip().partition("\n\n")[0]
        yield finding._replace(kind="rule", text=markdown.plain(statement) or description)


def _owner(folder: str, home: str, scan: Scan) -> Finding:
    """The project of a folder whose name is a path with every sign turned into a hyphen."""
    name = os.path.basename(folder)
    recorded = list(_working_directories(folder))
    matching = (path for path in (*recorded, *scan.projects, home) if _encoded(path) == name)
    if path := next(matching, "") or next(iter(recorded), "") or _decoded(os.path.abspath(os.sep), name):
        return Finding("", folder=path)
    # The project is gone. The end of its path is the best name left.
    parents = sorted(map(_encoded, (home, *scan.projects)), key=len, reverse=True)
    parent = next((each for each in parents if name.startswith(f"{each}-")), "")
    return Finding("", project=name.removeprefix(parent).strip("-. "))


def _working_directories(folder: str) -> Iterator[str]:
    for path in sorted(glob(os.path.join(escape(folder), "*.jsonl")))[:5]:
        try:
            check(path)
        except UnreadableError:
            continue
        found = (lenient.text(row.get("cwd")) for _, row in rows(path, 0, [b'"cwd"']))
        yield from islice(filter(None, found), 1)


def _decoded(folder: str, name: str) -> str:
    """The existing folder below this one that has this encoded name."""
    try:
        inner = [os.path.join(folder, each) for each in sorted(os.listdir(folder))]
    except OSError:
        return ""
    on_the_way = (path for path in inner if f"{name}-".startswith(f"{_encoded(path)}-"))
    found = (path if _encoded(path) == name else _decoded(path, name) for path in on_the_way)
    return next(filter(os.path.isdir, found), "")


def _encoded(path: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", path)
