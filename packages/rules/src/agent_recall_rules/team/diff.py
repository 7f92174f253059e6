"""Reads from git what a change does to each file."""

import codecs
import os
import re
from functools import cached_property

from agent_recall_core.errors import InputError
from agent_recall_rules import git_commands

# With all of a file as context, one call gives both of its versions. No setting of the repository's own may
# hide a line, or run a program.
_OPTIONS = (
    *("--unified=100000000", "--find-renames", "--text", "--no-ext-diff", "--no-textconv", "--no-color"),
    *("--src-prefix=a/", "--dst-prefix=b/", "--no-relative", "--submodule=short"),
)
_SETTINGS = ("-c", "core.fsmonitor=false", "-c", "diff.suppressBlankEmpty=false")
_TIMEOUT = 300


class FileChange:
    """`old_path` is empty for a new file, and `path` for one that was deleted."""

    def __init__(self, old_path: str, path: str, body: bytes) -> None:
        self.old_path, self.path = old_path, path
        self.is_binary = b"\0" in body[:8000]
        self._body = "" if self.is_binary else "\n" + body.decode(errors="replace")

    @cached_property
    def added(self) -> list[tuple[int, str]]:
        """Each added line with its number."""
        kept = (line for line in self._body.split("\n") if line[:1] in ("+", " "))
        return [(number, line[1:]) for number, line in enumerate(kept, 1) if line[0] == "+"]

    @cached_property
    def added_text(self) -> str:
        return self._joined("+")

    @cached_property
    def removed_text(self) -> str:
        return self._joined("-")

    @cached_property
    def versions(self) -> tuple[str, str]:
        """The whole file, before and after."""
        return self._joined("- "), self._joined("+ ")

    def _joined(self, signs: str) -> str:
        return "\n".join(re.findall(f"\n[{signs}](.*)", self._body))


def read(top: str, *range_: str) -> list[FileChange]:
    """`range_` is what `git diff` takes, such as a commit, two commits, or `--cached`."""
    patch = git_commands.run(top, *_SETTINGS, "diff", *_OPTIONS, *range_, "--", timeout=_TIMEOUT)
    if patch is None:
        raise InputError("Git could not make the diff. Try `git diff` to see why.")
    return [_file_change(section) for section in (b"\n" + patch).split(b"\ndiff --git ")[1:]]


def _file_change(section: bytes) -> FileChange:
    header, _, hunk = section.partition(b"\n@@ ")
    names, *lines = header.split(b"\n")
    facts = {key: line.removeprefix(key) for line in lines for key in _FACTS if line.startswith(key)}
    if b"rename from " in facts:
        old, new = _unquoted(facts[b"rename from "]), _unquoted(facts[b"rename to "])
    else:  # Both names are the same but for their prefix.
        old = new = _unquoted(names[: len(names) // 2]).removeprefix("a/")
    is_link = header.count(b" 120000") or header.count(b" 160000")
    body = b"" if is_link else hunk.partition(b"\n")[2]
    return FileChange("" if b"new file " in facts else old, "" if b"deleted file " in facts else new, body)


_FACTS = (b"rename from ", b"rename to ", b"new file ", b"deleted file ")


def _unquoted(name: bytes) -> str:
    return os.fsdecode(codecs.escape_decode(name[1:-1])[0] if name.startswith(b'"') else name)
