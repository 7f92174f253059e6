"""Runs guards over a diff and its commit messages."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from agent_recall_rules.guards import content, regex
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.effect import FileEffect
from agent_recall_rules.guards.globs import Location
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.guards.matching import is_violated
from agent_recall_rules.team import FOLDER
from agent_recall_rules.team.diff import FileChange

_CONTENT_KEYS = ("text", "code", "imports")
# A diff shows neither what was run, nor with which tool, nor on which branch.
_UNSEEN_KEYS = frozenset(("tool", "arguments", "reply", "without_running", "branch"))
_SUBMITTING = ("git commit", "git push", "gh pr create")
_MAX_LINES = 100
_ROOT = "/repository"


class Commit(NamedTuple):
    id: str
    message: str


class Place(NamedTuple):
    """Where a rule is violated."""

    path: str | None = None
    line: int | None = None
    commit: str | None = None


class ChangeSet:
    """A diff and its commits. With `is_partial` more commits may follow, so rules about a push wait."""

    def __init__(self, changes: Sequence[FileChange], commits: Sequence[Commit], *, is_partial: bool) -> None:
        # A rule's own examples hold what it bans.
        self.changes = [each for each in changes if not (each.path or each.old_path).startswith(f"{FOLDER}/")]
        self.commits, self.is_partial = commits, is_partial

    def violations(self, guard: Guard) -> list[Place]:
        found = [place for check in filter(is_visible, guard.checks) for place in self._violations(check)]
        return list(dict.fromkeys(found))

    def _violations(self, check: Check) -> Iterator[Place]:
        if "message" in check:
            matching = (each for each in self.commits if content.holds(check["message"], each.message))
            yield from (Place(commit=each.id or None) for each in matching)
        elif "without_changing" in check:
            yield from self._missing_companion(check)
        elif self._may_break(check):
            for change, call in zip(self.changes, self._calls, strict=True):
                if is_violated(check, call):
                    yield from _places(check, change)

    def _missing_companion(self, check: Check) -> Iterator[Place]:
        if self.is_partial and "at" not in check and "git commit" not in check["command"]:
            return
        files = [effect.location for call in self._calls for effect in call.files]
        changed, within = check.get("changed", []), check.get("within", [])
        causes = [file for file in files if file.is_in(changed) and file.is_in(within)]
        if causes and not any(file.is_in(check["without_changing"]) for file in files):
            yield Place(causes[0].relative)

    def _may_break(self, check: Check) -> bool:
        """False if the whole diff lacks the check's paths or text, which spares a look at each file."""
        globs = [glob for glob in check.get("paths", ()) if glob[0] != "!"]
        if globs and not any(_longest_literal(glob) in self._paths for glob in globs):
            return False
        entries = [*check.get("text", ()), *check.get("code", ())]
        entries += [name.rpartition(".")[2] for name in check.get("imports", ())]
        return not entries or any(map(self._may_add, entries))

    def _may_add(self, entry: str) -> bool:
        is_anchored = "\\A" in entry or "\\z" in entry
        if is_anchored or entry.startswith(regex.ABSENT) or entry in content.TEXT_CLASSES:
            return True
        return regex.occurs(entry, self._text) if regex.is_pattern(entry) else entry in self._text

    @cached_property
    def _calls(self) -> list[ToolCall]:
        return [_as_call(change) for change in self.changes]

    @cached_property
    def _paths(self) -> str:
        return "\n".join(f"{change.old_path}\n{change.path}" for change in self.changes).lower()

    @cached_property
    def _text(self) -> str:
        return "\n".join(change.versions[1] for change in self.changes if change.added_text)


def is_visible(check: Check) -> bool:
    """Whether a diff can show a violation of this check."""
    if not _UNSEEN_KEYS.isdisjoint(check) or check.get("access") == ["read"]:
        return False
    commands = check.get("command", [])
    is_plain = check.keys().isdisjoint(("unless", "requires", "text", "paths"))
    if "message" in check:
        return "git commit" in commands and is_plain and check.keys().isdisjoint(("changed", "within"))
    if "without_changing" in check:
        return is_plain and ("at" in check or any(command in _SUBMITTING for command in commands))
    return not commands and "at" not in check and "changed" not in check


class _Effect(FileEffect):
    """Knows the file from the diff, and never looks at the disk."""

    def __init__(self, kind: str, path: str, change: FileChange) -> None:
        new = change.added_text if kind != "delete" else ""
        super().__init__(kind, _locate(path), new, is_partial=change.is_binary or not new)
        self.old, self.locations, self._change = change.removed_text, [self.location], change

    @cached_property
    def on_disk(self) -> str:
        return self._change.versions[0]

    @cached_property
    def whole_file(self) -> tuple[str, str] | None:
        return self._change.versions

    def is_access(self, access: str) -> bool:
        kinds = {"create": ("write",), "edit": ("edit", "delete"), "delete": ("delete",), "read": ()}
        return self.kind in kinds.get(access, (self.kind,))


def _as_call(change: FileChange) -> ToolCall:
    call = ToolCall("Edit", {}, _ROOT, _ROOT)
    if change.old_path == change.path:
        call.files = [_Effect("edit", change.path, change)]
        return call
    call.files = [_Effect("write", change.path, change)] if change.path else []
    if change.old_path:
        removal = _Effect("delete", change.old_path, change)
        removal.destination = call.files[0].location if change.path else None
        call.files.append(removal)
    return call


def _locate(path: str) -> Location:
    return Location(f"{_ROOT}/{path}", _ROOT, _ROOT)


def _places(check: Check, change: FileChange) -> Iterator[Place]:
    """The added lines that break the check by themselves; or else the file, at its first added line."""
    path, lines = change.path or change.old_path, []
    absent = any(entry.startswith(regex.ABSENT) for entry in (*check.get("text", ()), *check.get("code", ())))
    if not absent and not check.keys().isdisjoint(_CONTENT_KEYS):
        location = _locate(path)
        lines = [
            number for number, text in change.added if _breaks(check, FileEffect("edit", location, text))
        ]
    is_about_text = absent or not check.keys().isdisjoint((*_CONTENT_KEYS, "requires"))
    first = [number for number, _ in change.added[:1]] if is_about_text else []
    named = lines[:_MAX_LINES] or first
    yield from [Place(path, line) for line in named] or [Place(path, None)]


def _breaks(check: Check, line: FileEffect) -> bool:
    return (
        content.adds_text(line, check.get("text", []))
        or content.adds_text(line, check.get("code", []), code_only=True)
        or content.adds_import(line, check.get("imports", []))
    )


def _longest_literal(glob: str) -> str:
    """A piece that every path under the glob holds."""
    if regex.is_pattern(glob) or "{" in glob or "|" in glob:
        return ""
    return max(glob.lower().replace("\\", "/").replace("*", "/").split("/"), key=len).strip(".")
