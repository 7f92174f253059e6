"""Wildcards and paths. A glob is never compiled to a regex, since a hook checks hundreds of them."""

import os
from functools import lru_cache

from agent_recall_core.guards import regex

_MAX_SEGMENTS = 64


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

    __slots__ = ("absolute", "inside", "path", "searched")

    def __init__(self, path: str, cwd: str, root: str) -> None:
        self.path = resolve(path, cwd)
        self.absolute = _segments(self.path)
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

    def is_in(self, globs: list[str], *, or_above: bool = False) -> bool:
        """Whether one glob covers the path and no `!glob` does. `or_above` admits a glob's parent folder."""
        wanted = [glob for glob in globs if glob[0] != "!"]
        return (not wanted or any(self._is_in(glob, or_above) for glob in wanted)) and not any(
            self._is_in(glob[1:], False) for glob in globs if glob[0] == "!"
        )

    def _is_in(self, glob: str, or_above: bool) -> bool:
        if glob.startswith(regex.PRESENT):
            return regex.occurs(glob, self.relative)
        anchor, pattern = _read_glob(glob)
        if anchor == "~":
            home = _segments(os.path.expanduser("~"))
            return _covers(home + pattern, self.absolute) or _covers(
                ["home|users", "*", *pattern], self.absolute
            )
        if anchor:
            is_inside = self.inside is not None and _covers(pattern, self.inside)
            return is_inside or (anchor == "/" and _covers(pattern, self.absolute))
        segments = self.searched
        for start, segment in enumerate(segments if pattern else ()):
            if _segment_fits(pattern[0], segment):
                rest = segments[start:]
                if _covers(pattern[: len(rest)] if or_above and "*" not in pattern[0] else pattern, rest):
                    return True
        return False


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
    anchor = "/" if glob[:1] == "/" or glob[1:2] == ":" else glob[0] if glob[:2] in ("./", "~/") else ""
    pattern = [_expand_braces(segment) for segment in _segments(glob) if segment not in (".", "~")]
    if pattern[-1:] == ["**"]:
        pattern[-1:] = [] if len(pattern) > 1 else ["*"]
    return anchor, pattern[1:] if pattern[:1] == ["**"] and not anchor else pattern


def _expand_braces(segment: str) -> str:
    before, _, rest = segment.partition("{")
    options, brace, after = rest.partition("}")
    return "|".join(before + option + after for option in options.split(",")) if brace else segment


def _covers(pattern: list[str], segments: list[str]) -> bool:
    """Whether the pattern fits the start of the path, so that a folder covers what it holds."""
    ends = {0}
    for part in pattern:
        if part == "**":
            ends = set(range(min(ends), len(segments) + 1))
        else:
            ends = {end + 1 for end in ends if end < len(segments) and _segment_fits(part, segments[end])}
        if not ends:
            return False
    return True


def _segment_fits(pattern: str, segment: str) -> bool:
    # The command may hold a wildcard of its own, as in `cat .env*`.
    return matches(pattern, segment) or (segment[-1] == "*" and len(segment) > 3 and _fits(segment, pattern))


def change_directory(current: str, target: str) -> str:
    if target == "-":
        return ""
    is_absolute = target.startswith(("/", "~", "$HOME")) or target[1:2] == ":"
    return target if is_absolute or not current else f"{current}/{target}"
