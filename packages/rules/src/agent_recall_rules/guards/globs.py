"""Wildcards and paths. A glob is never compiled to a regex, since a hook checks hundreds of them."""

import os
from collections.abc import Callable
from functools import cached_property, lru_cache

_MAX_SEGMENTS = 64
_SIGNS = frozenset("*/\\{|~")
_CURRENT_FOLDER = ("$PWD", "${PWD}", "$(pwd)", "`pwd`")
TOP_FOLDER = ("$(git rev-parse --show-toplevel)", "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}")
TEMPORARY_FOLDER = ("$(mktemp", "`mktemp", "$TMP", "${TMP", "$TEMP")
_FOLDER_VARIABLES = ("$HOME", "${HOME}", *TOP_FOLDER, *TEMPORARY_FOLDER)

_Fit = Callable[[str, str], bool]
# Tools make these again, or nobody wanted them.
_CACHE_NAMES = {
    *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".venv"),
    *("node_modules", ".cache", ".turbo", ".next", ".eslintcache", ".nyc_output", ".coverage", "htmlcov"),
    *(".ipynb_checkpoints", ".gradle", ".ds_store"),
}
_CACHE_ENDINGS = (".pyc", ".pyo", ".egg-info", ".tsbuildinfo", ".orig", ".rej", ".bak", ".swp", ".tmp")


def matches(pattern: str, word: str) -> bool:
    """Whether a word fits a pattern, where `*` is any text and `|` separates alternatives."""
    if "*" not in pattern:
        return word == pattern or ("|" in pattern and word in pattern.split("|"))
    return any(_fits(option, word) for option in pattern.split("|"))


def _fits(pattern: str, word: str) -> bool:
    if "*" not in pattern:
        return pattern == word
    first, *middle, last = pattern.split("*")
    position, end = len(first), len(word) - len(last)
    if position > end or not (word.startswith(first) and word.endswith(last)):
        return False
    for part in middle:
        position = word.find(part, position, end)
        if position < 0:
            return False
        position += len(part)
    return True


class Location:
    """A path made absolute, and its segments below the project's top folder if it lies there."""

    def __init__(self, path: str, cwd: str, root: str) -> None:
        self.path = resolve(path, cwd)
        self.absolute = _segments(self.path)
        self._cwd, self._root = cwd, root
        self._lowered = self.path.lower()
        self._verdicts: dict[tuple[object, ...], bool] = {}
        top = _segments(resolve(root or cwd, ""))
        is_inside = self.absolute[: len(top)] == top and bool(top or not self.path.startswith("/"))
        self.inside = self.absolute[len(top) :] if is_inside else None
        # Folders above the project say nothing about a file: the project itself may lie in `vendor/`.
        if root and self.inside is not None:
            self.searched = self.inside
        else:
            self.searched = self.absolute[2:] if self.absolute[:1] in (["home"], ["users"]) else self.absolute

    @property
    def relative(self) -> str:
        """The path from the project's top folder, in its own case. Outside the project it is absolute."""
        if self.inside is None:
            return self.path
        return "/".join(self.path.split("/")[-len(self.inside) :]) if self.inside else ""

    @cached_property
    def repository(self) -> str:
        """The top of the nearest git working tree around it, or "". One that holds dotfiles is none."""
        parts, home = self.path.split("/")[:_MAX_SEGMENTS], resolve("~", "")
        folders = ("/".join(parts[:end]) for end in range(len(parts), 1, -1))
        top = next((folder for folder in folders if os.path.exists(f"{folder}/.git")), "")
        return "" if top == home and self.inside is None else top

    def resolve_links(self, *, follow_last: bool = True) -> "Location":
        """Where symbolic links lead; this very object if there are none."""
        if not os.path.isabs(self.path) or len(self.absolute) >= _MAX_SEGMENTS:
            return self
        folder, name = (self.path, "") if follow_last else os.path.split(self.path)
        try:
            real = resolve(os.path.join(os.path.realpath(folder), name), "")
            if real == self.path:
                return self
            return Location(real, self._cwd, self._root and os.path.realpath(self._root))
        except (OSError, ValueError):  # a name that no file can have
            return self

    def is_in(self, globs: list[str], *, or_above: bool = False, is_folder: bool = False) -> bool:
        """Whether one glob covers the path and no `!glob` does. `or_above` admits a glob's parent folder."""
        key = (*globs, or_above, is_folder)  # Many rules are about the same kind of file.
        if key not in self._verdicts:
            wanted = included(globs)
            is_covered = not wanted or any(
                self._is_in(glob, or_above, is_folder, _may_fit) for glob in wanted
            )
            self._verdicts[key] = is_covered and not any(
                self._is_in(glob[1:], False, is_folder, matches) for glob in excluded(globs)
            )
        return self._verdicts[key]

    def may_have(self, text: str) -> bool:
        return text in self._lowered or "*" in self.path

    def is_within(self, globs: list[str]) -> bool:
        """As `is_in`, for a folder. One that is named by an unknown variable could be any."""
        return "$" not in self.path and self.is_in(globs, is_folder=True)

    def _is_in(self, glob: str, or_above: bool, is_folder: bool, fits: _Fit) -> bool:
        if glob.startswith("re:"):
            from agent_recall_rules.guards import regex

            is_named = regex.occurs(glob, self.relative)
            return is_named or (is_folder and regex.occurs(glob, f"{self.relative}/"))
        if is_folder and self.inside == [] and glob.rstrip("/") == "**":  # The top is one of all folders.
            return True
        if not self.may_have(literal_part(glob)):
            return False
        anchor, pattern = _read_glob(glob)
        if anchor == "~":
            homes = (_segments(os.path.expanduser("~")), ["home|users", "*"])
            return any(_covers(home + pattern, self.absolute, fits) for home in homes)
        if anchor == "..":
            return _covers(_segments(resolve(glob, self._root or self._cwd)), self.absolute, fits)
        if anchor:
            is_inside = self.inside is not None and _covers(pattern, self.inside, fits)
            return is_inside or (anchor == "/" and _covers(pattern, self.absolute, fits))
        segments = self.searched
        for start, segment in enumerate(segments if pattern else ()):
            if fits(pattern[0], segment):
                rest = segments[start:]
                is_parent = or_above and "*" not in pattern[0]
                if _covers(pattern[: len(rest)] if is_parent else pattern, rest, fits):
                    return True
        return False


def literal_part(glob: str) -> str:
    """Text that each path under the glob has, or "". Most globs are a name or an ending."""
    name = glob.strip("*/")
    return name.lower() if _SIGNS.isdisjoint(name) and name != "." and not glob.startswith("re:") else ""


def included(globs: list[str]) -> list[str]:
    return [glob for glob in globs if glob[0] != "!"]


def excluded(globs: list[str]) -> list[str]:
    """With their `!`."""
    return [glob for glob in globs if glob[0] == "!"]


def is_absolute(glob: str) -> bool:
    """Whether it can name a place outside the project."""
    return glob.startswith(("/", "~", "../", "re:^/", "re:\\A/")) or glob[1:2] == ":"


def resolve(path: str, cwd: str) -> str:
    """An absolute path with forward slashes and no `..`, as far as `cwd` allows."""
    path = path.replace("\\", "/")
    for home in ("~", "$HOME", "${HOME}"):
        if path == home or path.startswith(home + "/"):
            path = os.path.expanduser("~").replace("\\", "/") + path[len(home) :]
    if cwd and not path.startswith("/") and path[1:2] != ":":
        path = f"{resolve(cwd, '')}/{path}"
    kept: list[str] = []
    for segment in path.split("/"):
        if segment == "..":
            del kept[-1:]
        elif segment not in ("", "."):
            kept.append(segment)
    return "/" * path.startswith("/") + "/".join(kept)


def _segments(path: str) -> list[str]:
    return [segment for segment in path.lower().replace("\\", "/").split("/") if segment][-_MAX_SEGMENTS:]


@lru_cache(maxsize=1024)
def _read_glob(glob: str) -> tuple[str, list[str]]:
    if glob.startswith("../"):
        return "..", []
    anchor = "/" if glob[:1] == "/" or glob[1:2] == ":" else glob[0] if glob[:2] in ("./", "~/") else ""
    pattern = [_expand_braces(segment) for segment in _segments(glob) if segment not in (".", "~")]
    if pattern[-1:] == ["**"]:
        pattern[-1:] = [] if len(pattern) > 1 else ["*"]
    return anchor, pattern[1:] if pattern[:1] == ["**"] and not anchor else pattern


def _expand_braces(segment: str) -> str:
    before, _, rest = segment.partition("{")
    options, brace, after = rest.partition("}")
    return "|".join(before + option + after for option in options.split(",")) if brace else segment


def _covers(pattern: list[str], segments: list[str], fits: _Fit) -> bool:
    """Whether the pattern fits the start of the path, so that a folder covers what it holds."""
    ends = {0}
    for part in pattern:
        if part == "**":
            ends = set(range(min(ends), len(segments) + 1))
        else:
            ends = {end + 1 for end in ends if end < len(segments) and fits(part, segments[end])}
        if not ends:
            return False
    return True


def _may_fit(pattern: str, segment: str) -> bool:
    # The command may hold a wildcard of its own, as in `cat .env*`.
    return matches(pattern, segment) or (segment[-1] == "*" and len(segment) > 3 and _fits(segment, pattern))


def change_directory(current: str, target: str) -> str:
    """The target as seen from where a script starts."""
    if target.startswith(_CURRENT_FOLDER):
        target = "./" + target.partition("/")[2]
    is_rooted = target.startswith(("/", "~", *_FOLDER_VARIABLES)) or target[1:2] == ":"
    return target if is_rooted or not current else f"{current}/{target}"


def is_cache(name: str) -> bool:
    return name in _CACHE_NAMES or name.endswith(_CACHE_ENDINGS)
