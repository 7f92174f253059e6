"""What a call does to one file."""

import os
from collections.abc import Sequence
from functools import cached_property

from agent_recall_rules.guards.globs import Location
from agent_recall_rules.guards.scope import MAX_READ, read_small_file

_MAX_REPLACEMENTS = 100

# The old text, the new text, and whether every occurrence is replaced.
Replacement = tuple[str, str, bool]


class FileEffect:
    """`kind` is read, edit, delete, append, or write (which makes the file or replaces it)."""

    def __init__(
        self,
        kind: str,
        location: Location,
        new: str = "",
        old: str = "",
        *,
        replacements: Sequence[Replacement] = (),
        is_partial: bool = False,
        destination: Location | None = None,
    ) -> None:
        self.kind = kind
        self.location = location
        self.new = new
        # Whether it also writes text that cannot be known, such as the value of a variable.
        self.is_partial = is_partial
        # Where the file is moved or copied to.
        self.destination = destination
        self._old = old
        self._replacements = replacements

    @cached_property
    def old(self) -> str:
        """The text that `new` replaces."""
        if self.kind != "write":
            return self._old
        # A file that equals the new text shows a call that has already run.
        return "" if self.on_disk.strip() == self.new.strip() else self.on_disk

    @cached_property
    def on_disk(self) -> str:
        return read_small_file(self.location.path)

    @cached_property
    def whole_file(self) -> tuple[str, str] | None:
        """The file before and after the call, whether or not the call has run. None if that is unknown."""
        if self.kind == "write":
            return self.old, self.new
        if self.kind == "append":
            before = self.on_disk.removesuffix(self.new)
            return before, before + self.new
        if not self._replacements or len(self._replacements) > _MAX_REPLACEMENTS:
            return None
        undone = _replace(self.on_disk, [(new, old, every) for old, new, every in self._replacements[::-1]])
        done = _replace(self.on_disk, self._replacements)
        # An edit that extends its old text could be applied twice.
        is_extension = any(old in new for old, new, _ in self._replacements)
        if undone is not None and (done is None or is_extension):
            return undone, self.on_disk
        return None if done is None else (self.on_disk, done)

    @property
    def result(self) -> str:
        """The file after the call, or as much of it as is known."""
        return self.whole_file[1] if self.whole_file else self.new

    @cached_property
    def locations(self) -> list[Location]:
        """Where it is said to act, and where a symbolic link leads. Deleting a link spares its target."""
        target = self.location.resolve_links(follow_last=self.kind != "delete")
        return [self.location] if target is self.location else [self.location, target]

    def is_access(self, access: str) -> bool:
        """Whether this is what a guard's `access` names."""
        if access == "any":
            return True
        if access == "write":
            return self.kind != "read"
        if self.kind not in ("write", "append"):
            return access == self.kind or (access, self.kind) == ("edit", "delete")
        if access not in ("create", "edit"):
            return False
        return (self.kind == "append" or os.path.lexists(self.location.path)) == (access == "edit")


def _replace(text: str, replacements: Sequence[Replacement]) -> str | None:
    for old, new, every in replacements:
        found = text.count(old) if old else 0
        if not found or (found > 1 and not every) or found * len(new) > MAX_READ:
            return None
        text = text.replace(old, new)
    return text
