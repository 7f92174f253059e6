"""A tool call, seen as the commands that it runs and the files that it touches."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property

from agent_recall_core.quick_typing import TYPE_CHECKING

# Most hooks never look into a call, and an edit needs no shell parser, so each view imports its own.
if TYPE_CHECKING:
    from agent_recall_core.guards.globs import Location
    from agent_recall_core.guards.shell.command import Command
    from agent_recall_core.guards.shell.flow import Flow
    from agent_recall_core.guards.shell.syntax import Token

_MAX_READ = 1_000_000
# A command can write one text to many files, and each is searched.
_MAX_WRITTEN = 500_000


class FileEffect:
    """`kind` is read, edit, delete, append, or write (which makes the file or replaces it)."""

    def __init__(
        self, kind: str, location: "Location", new: str = "", old: str = "", command: "Command | None" = None
    ) -> None:
        self.command = command
        self.kind = kind
        self.location = location
        self.new = new
        self._old = old

    @cached_property
    def old(self) -> str:
        """The text that `new` replaces."""
        if self.kind != "write":
            return self._old
        current = read_small_file(self.location.path)
        # A file that equals the new text shows a call that has already run.
        return "" if current.strip() == self.new.strip() else current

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


class ToolCall:
    """Names and arguments are Claude Code's. Each view is worked out once, when first needed."""

    def __init__(self, name: str, arguments: Mapping[str, object], cwd: str = "", root: str = "") -> None:
        self.name = name if isinstance(name, str) else ""
        self.arguments = arguments if isinstance(arguments, Mapping) else {}
        self.cwd = cwd if isinstance(cwd, str) else ""
        self.root = root if isinstance(root, str) else ""
        self._writes_too_much = False

    def __repr__(self) -> str:
        return f"ToolCall({self.name!r}, {self.arguments!r})"

    @cached_property
    def commands(self) -> "list[Command]":
        """In the order in which they run."""
        return self._script[0]

    def commands_before(self, command: "Command") -> "list[Command]":
        """Those that must have succeeded for this one to run. Every stage of a pipeline counts."""
        stages = self._flow.before(command.stage)
        return [other for other in self.commands if other.stage in stages]

    @cached_property
    def proved_commands(self) -> "list[Command]":
        """Those that have succeeded if the whole call exits with status 0."""
        if not self.commands:
            return []
        from agent_recall_core.guards.shell.flow import Flow

        stages = Flow(self._script[1], whole_pipelines=False).proved()
        return [command for command in self.commands if command.stage in stages]

    def is_within(self, globs: list[str], command: "Command | None" = None) -> bool:
        """Whether the command, or else the call, runs in one of these folders."""
        return self.locate(".", command).is_in(globs)

    @cached_property
    def _flow(self) -> "Flow":
        from agent_recall_core.guards.shell.flow import Flow

        return Flow(self._script[1], whole_pipelines=True)

    @cached_property
    def _script(self) -> "tuple[list[Command], list[Token]]":
        if self.name not in ("Bash", "PowerShell"):
            return [], []
        from agent_recall_core.guards.shell.script import parse_script

        return parse_script(_text(self.arguments, "command"), powershell=self.name == "PowerShell")

    @property
    def limit_passed(self) -> str:
        """What kept the checks so far from reading all of a shell command; empty if nothing did."""
        if not vars(self).get("commands"):
            return ""
        from agent_recall_core.guards.shell.script import MAX_SCRIPT_LENGTH
        from agent_recall_core.guards.shell.syntax import MAX_NESTING

        if len(_text(self.arguments, "command")) > MAX_SCRIPT_LENGTH:
            return f"is longer than {MAX_SCRIPT_LENGTH:,} characters"
        if any(command.stage.is_too_deep for command in self.commands):
            return f"is nested too deeply ({MAX_NESTING} levels at most)"
        return f"writes more than {_MAX_WRITTEN:,} characters" if self._writes_too_much else ""

    @cached_property
    def commands_by_program(self) -> "dict[str, list[Command]]":
        index: dict[str, list[Command]] = {}
        for command in self.commands:
            index.setdefault(command.program, []).append(command)
        return index

    @cached_property
    def files(self) -> list[FileEffect]:
        return self._shell_effects() if self.commands else list(self._tool_effects())

    @cached_property
    def additions(self) -> list[FileEffect]:
        return [effect for effect in self.files if effect.new]

    def locate(self, path: str, command: "Command | None" = None) -> "Location":
        from agent_recall_core.guards.globs import Location, change_directory

        directory = command.directory if command else ""
        return Location(change_directory(directory, path), self.cwd or self.root, self.root)

    @cached_property
    def branch(self) -> str:
        """The branch that is checked out before the call, or "" if that is unknown."""
        from agent_recall_core.guards.globs import resolve

        git = resolve(".git", self.root or self.cwd or "/")
        if worktree := read_small_file(git).partition("gitdir:")[2].strip():
            git = resolve(worktree, self.root or self.cwd)
        return read_small_file(f"{git}/HEAD").partition("refs/heads/")[2].strip()

    @cached_property
    def branches(self) -> "dict[Command, str]":
        """The branch that each git command runs on, following the switches in the call."""
        found, branch = {}, self.branch
        for command in self.commands_by_program.get("git", ()):
            found[command] = branch
            if command.operands[:1] in (["checkout"], ["switch"]) and "--" not in command.flags:
                branch = "".join(command.operands[1:2]) or branch
        return found

    def _shell_effects(self) -> list[FileEffect]:
        from agent_recall_core.guards.shell.files import file_effects

        effects = {
            (kind, path, text, command.stage.directory): command
            for command in self.commands
            for kind, path, text in file_effects(command)
        }
        found, room = [], _MAX_WRITTEN
        for (kind, path, text, _), command in effects.items():
            room -= len(text)
            if path:
                location = self.locate(path, command)
                found.append(FileEffect(kind, location, text if room >= 0 else "", command=command))
        self._writes_too_much = room < 0
        return found

    def _tool_effects(self) -> Iterator[FileEffect]:
        arguments = self.arguments
        path = _text(arguments, "file_path") or _text(arguments, "notebook_path") or _text(arguments, "path")
        if not path:
            return
        location = self.locate(path)
        if self.name in ("Read", "Grep"):
            yield FileEffect("read", location)
        elif self.name == "Write":
            yield FileEffect("write", location, _text(arguments, "content"))
        elif self.name == "NotebookEdit":
            yield FileEffect("edit", location, _text(arguments, "new_source"))
        elif self.name in ("Edit", "MultiEdit"):
            listed = arguments.get("edits")
            edits = [edit for edit in listed if isinstance(edit, Mapping)] if isinstance(listed, list) else []
            new, old = (
                "\n".join(_text(edit, key) for edit in edits or [arguments])
                for key in ("new_string", "old_string")
            )
            yield FileEffect("edit", location, new, old)


def read_small_file(path: str) -> str:
    try:
        if not os.path.isfile(path):  # opening a pipe would hang the hook
            return ""
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read(_MAX_READ)
    except (OSError, ValueError):
        return ""


def _text(arguments: Mapping[str, object], key: str) -> str:
    value = arguments.get(key)
    return value if isinstance(value, str) else ""
