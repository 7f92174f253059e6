"""Instruction files such as CLAUDE.md: each becomes a note, and its orders become candidate rules."""

import os
import re
from collections.abc import Iterator, Mapping

from agent_recall_bootstrap import lenient
from agent_recall_bootstrap.folders import claude_folder
from agent_recall_bootstrap.importers import directives, instruction_files, markdown
from agent_recall_bootstrap.reading import UnreadableError, read_text
from agent_recall_core.api import redact
from agent_recall_core.plugins import Finding, Scan
from agent_recall_core.store import frontmatter
from agent_recall_rules.compile import compile_guard

ROOM = "architecture"
_DOCUMENTS = (".md", ".mdc", ".markdown", ".txt", ".rst", "readme")
_MOST_HOPS = 4
_MOST_RULES = 40
_EVERY_FILE = ("*", "**", "**/*", "**/*.*")
_IMPORT = re.compile(r"`[^`\n]*`|(?<![^\s(*])@((?:\\ |[^\s`\0])+)")
_GLOB = re.compile(r"""(?:\{[^{}]*\}|[^\s,"'`])+""")
# What `corrections sync` wrote there is ours already.
_OUR_BLOCK = re.compile(r"<!-- agent-recall:rules -->.*?(?:<!-- /agent-recall:rules -->|\Z)", re.DOTALL)


def find(home: str, scan: Scan) -> Iterator[Finding]:
    personal = instruction_files.personal(home)
    yield from _with_imports(personal, "", [])
    for folder in scan.projects:
        paths = [path for path in instruction_files.in_project(folder, home) if path not in personal]
        # A cloned repository must not get to pull in the user's other documents.
        yield from _with_imports(paths, folder, [folder, claude_folder(home)])


def recommended(path: str) -> list[str]:
    """The commands that a file tells its reader to run."""
    try:
        return list(directives.commands(_read(path)[1]))
    except UnreadableError:
        return []


def _with_imports(paths: list[str], folder: str, bounds: list[str]) -> Iterator[Finding]:
    hops = dict.fromkeys(paths, 0)
    inherited: dict[str, list[str]] = {}
    for path in paths:  # The list grows as imports are found.
        finding = Finding(path, title=os.path.basename(path), folder=folder, room=ROOM)
        try:
            if hops[path]:
                _check_import(path, bounds)
            fields, body = _read(path)
        except UnreadableError as error:
            yield finding._replace(problem=str(error))
            continue
        subfolder = instruction_files.folder_of(path) if folder else ""
        scope = inherited[path] if hops[path] else _scope(fields, subfolder)
        yield from _findings(finding, lenient.text(fields.get("description")), body, scope)
        for target in _imports(path, body) if hops[path] < _MOST_HOPS else ():
            if target not in hops:
                hops[target], inherited[target] = hops[path] + 1, scope
                paths.append(target)


def _read(path: str) -> tuple[Mapping[str, object], str]:
    document = _OUR_BLOCK.sub("", redact(read_text(path))).strip() + "\n"
    try:
        return frontmatter.parse(document)
    except ValueError:  # Cursor writes `globs: *.ts`, which is no YAML.
        header, body = frontmatter.split(document)
        return lenient.front_matter(re.sub(r"(?m)(?:^|\s)#.*", "", header))[0], body.strip()


def _scope(fields: Mapping[str, object], folder: str) -> list[str]:
    """The globs for which a file holds, from the top of the repository. None stands for all."""
    is_always = str(fields.get("alwaysApply")).lower() == "true" or fields.get("trigger") == "always_on"
    stated = lenient.texts(fields.get("paths") or fields.get("globs") or fields.get("applyTo"))
    globs = [glob for entry in stated for glob in _GLOB.findall(entry.strip("[] "))]
    if is_always or not globs or any(glob in _EVERY_FILE for glob in globs):
        return [f"./{folder}/"] if folder else []
    return [_below(folder, glob) for glob in globs] if folder else globs


def _below(folder: str, glob: str) -> str:
    if glob.startswith("!"):
        return glob
    inner = glob.removeprefix("./").removeprefix(f"{folder}/")
    return f"./{folder}/{inner}" if "/" in glob else f"./{folder}/**/{inner}"


def _findings(note: Finding, description: str, body: str, scope: list[str]) -> Iterator[Finding]:
    if all(line.startswith("@") and " " not in line.strip() for line in body.split("\n") if line):
        return
    text = f"{body}\n\nApplies to: {', '.join(scope)}" if scope else body
    yield note._replace(text=text, title=description or note.title)
    # In these words, the rule's guard is limited to the same files.
    where = " and ".join(f"`{glob}`" for glob in scope)
    for number, stated in enumerate(dict.fromkeys(directives.rules(body))):
        rule = f"In {where}: {stated}" if where else stated
        if number < _MOST_RULES or compile_guard(rule):
            yield note._replace(kind="rule", text=rule)


def _imports(path: str, body: str) -> Iterator[str]:
    for name in _IMPORT.findall(markdown.without_code_blocks(body)) if "@" in body else ():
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
