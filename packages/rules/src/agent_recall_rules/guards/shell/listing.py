"""The files that a wildcard, a filter or a command such as `find` stands for."""

import os
from collections import deque
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice, takewhile

from agent_recall_rules.guards.globs import is_cache, resolve
from agent_recall_rules.guards.scope import read_small_file
from agent_recall_rules.guards.shell.command import Command

_MAX_MATCHES = 500
# Stands for some file of a folder, whose name is not known.
_ANY_FILE = "…"
_MAX_VISITED = 5_000
_MAX_ALTERNATIVES = 32
# What a build leaves may hold copies of guarded files.
_BUILD_OUTPUT = {".git", "dist", "build", "out", "target", "coverage", "venv", "tmp"}
_NAME_TESTS = ("-name", "-iname")
_PATH_TESTS = ("-path", "-ipath", "-wholename")
_PLAIN_WORDS = {"(", ")", "!", "-not", "-o", "-or", "-a", "-and", "-prune", "-print", "-print0", "-delete"}


def expand(word: str, directory: str, *, hidden: bool = False) -> list[str]:
    """The paths that braces and wildcards give. A pattern that matches nothing stays as written."""
    found = []
    for pattern in _expand_braces(word):
        is_pattern = any(sign in pattern for sign in "*?[")
        found += (_matching(pattern, directory, hidden) if is_pattern else []) or [pattern]
    return found


def filtered(folders: list[str], names: list[str], directory: str) -> list[str]:
    """What a search reads when a filter such as `--include` names files."""
    wanted = [name.removeprefix("**/") for name in names[:_MAX_ALTERNATIVES] if not name.startswith("!")]
    patterns = [f"{folder}/{name}" for folder in folders[:_MAX_ALTERNATIVES] for name in wanted]
    # A filter that takes everything picks out no file.
    picking = [pattern for pattern in patterns if pattern.rpartition("/")[2].strip("*.")]
    found = [path for pattern in picking for path in expand(pattern, directory, hidden=True)]
    return patterns + found


def walk(folder: str, depth: int = 64) -> Iterator[str]:
    """What a folder holds, the shallowest first, without caches and build output."""
    pending, visited = deque([(folder, 1)]), 0
    while pending and visited < _MAX_VISITED:
        parent, level = pending.popleft()
        for entry in _entries(parent):
            if entry.name not in _BUILD_OUTPUT and not is_cache(entry.name.lower()):
                visited += 1
                yield f"{parent}/{entry.name}"
                if level < depth and entry.is_dir(follow_symlinks=False):
                    pending.append((f"{parent}/{entry.name}", level + 1))


def contents(folder: str, root: str) -> list[str]:
    """What is lost with a folder. Nothing is, with one that tools make or that git ignores."""
    name = folder.rpartition("/")[2]
    ignored = {line.strip().strip("/") for line in read_small_file(f"{root}/.gitignore").splitlines()}
    if name in _BUILD_OUTPUT or is_cache(name.lower()) or {name, folder.removeprefix(f"{root}/")} & ignored:
        return []
    return list(islice(walk(folder), _MAX_MATCHES))


def listed_by(command: Command, directory: str, purpose: str) -> list[str]:
    """The files whose names the command prints, for a kind of effect or to `format` them."""
    program, operands = command.program, command.operands
    if program == "find":
        return _found(command.words, directory, purpose)
    if program in ("ls", "echo"):
        return operands
    if program == "fd" or (program == "git" and operands[:1] == ["ls-files"]):
        return operands[1:]
    if program in ("grep", "rg") and not command.flags.keys().isdisjoint(("-l", "--files-with-matches")):
        return operands if command.values("-e", "--regexp") else operands[1:]
    return []


def _found(words: list[str], directory: str, purpose: str) -> list[str]:
    words = list(takewhile(lambda word: word not in ("-exec", "-execdir", "-ok"), words))
    words = words[1:] if words[:1] in (["-L"], ["-H"], ["-P"]) else words
    folders = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    search = _Search(words[len(folders) :])
    # A search of everything picks out no file, just as `grep -r` does not.
    is_sweep = purpose == "format" or (purpose == "read" and not search.names + search.paths)
    found: list[str] = []
    for folder in folders[:_MAX_ALTERNATIVES] or ["."]:
        start = resolve(folder, directory)
        if is_sweep or not search.is_understood or not os.path.isdir(start):
            found += search.described(folder)
            continue
        for path in walk(start, search.depth):
            written = folder.rstrip("/") + path[len(start) :]
            if len(found) < _MAX_MATCHES and search.selects(written, path):
                found.append(written)
        # The walk skips caches and stops at a limit, so a name without a wildcard counts as given.
        found += [path for path in search.described(folder) if search.names and "*" not in path]
    return found


class _Search:
    """The tests of a `find` command that go by name, path, type and depth."""

    def __init__(self, words: list[str]) -> None:
        self.names: list[str] = []
        self.paths: list[str] = []
        self.skipped: list[str] = []
        self.depth = 64
        self.type = ""
        self.is_understood = True
        # What comes before `-prune -o` is left out.
        pruned = [at for at, word in enumerate(words) if word == "-prune" and "-o" in words[at + 1 : at + 3]]
        pruned_until = max(pruned, default=0)
        position, is_negated = 0, False
        while position < len(words):
            word, value = words[position], "".join(words[position + 1 : position + 2])
            if word in _PLAIN_WORDS:
                self.is_understood &= not (is_negated and word == "(")
            else:
                self._add_test(word, value, is_negated or position < pruned_until)
            is_negated = word in ("!", "-not")
            position += 1 if word in _PLAIN_WORDS or value.startswith("-") else 2

    def _add_test(self, test: str, value: str, is_negated: bool) -> None:
        if test in _NAME_TESTS + _PATH_TESTS and is_negated:
            pattern = f"*/{value}" if test in _NAME_TESTS else value
            self.skipped += [pattern, f"{pattern}/*"]
        elif test in _NAME_TESTS + _PATH_TESTS:
            (self.names if test in _NAME_TESTS else self.paths).append(value)
        elif test == "-maxdepth" and value.isdecimal():
            self.depth = int(value[:9])
        elif test == "-type":
            self.type = "" if is_negated else value
        else:
            self.is_understood = False

    def selects(self, written: str, path: str) -> bool:
        name = written.rpartition("/")[2]
        return (
            (not self.names or any(fnmatchcase(name, pattern) for pattern in self.names))
            and (not self.paths or any(fnmatchcase(written, pattern) for pattern in self.paths))
            and not any(fnmatchcase(written, pattern) for pattern in self.skipped)
            and (self.type not in ("f", "d") or os.path.isdir(path) == (self.type == "d"))
        )

    def described(self, folder: str) -> list[str]:
        """Paths that stand for what is found, without a look at the disk."""
        if self.skipped and not self.names:
            return []
        folders = [path.rstrip("/*") for path in self.paths] or [folder]
        return [f"{start}/{name}" for start in folders[:8] for name in self.names[:8] or [_ANY_FILE]]


def _expand_braces(word: str) -> list[str]:
    found = [word]
    for _ in range(min(word.count("{"), 4)):
        found = [option for each in found for option in _first_alternatives(each)][:_MAX_ALTERNATIVES]
    return found


def _first_alternatives(word: str) -> list[str]:
    before, _, rest = word.partition("{")
    options, brace, after = rest.partition("}")
    return [before + option + after for option in options.split(",")] if brace and "," in options else [word]


def _matching(pattern: str, directory: str, hidden: bool) -> list[str]:
    path = resolve(pattern, directory)
    # The folder that the command runs in may have brackets in its name.
    start = directory if path.startswith(f"{directory}/") else path.partition("/")[0]
    found = [start]
    for part in path[len(start) + 1 :].split("/")[:16]:
        if not any(sign in part for sign in "*?["):
            found = [f"{parent}/{part}" for parent in found]
            continue
        matched = (
            f"{parent}/{entry.name}"
            for parent in found
            for entry in _entries(parent or "/")
            if fnmatchcase(entry.name, part) and (hidden or part[0] == "." or entry.name[0] != ".")
        )
        found = list(islice(matched, _MAX_MATCHES))
    return [path for path in found if os.path.lexists(path)]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(islice(entries, _MAX_VISITED))
    except (OSError, ValueError):
        return []
