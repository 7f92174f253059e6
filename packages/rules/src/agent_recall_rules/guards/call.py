"""A tool call, seen as the commands that it runs and the files that it touches."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

# Most hooks never look into a call, and an edit needs no shell parser, so each view imports its own.
if TYPE_CHECKING:
    from agent_recall_rules.guards.effect import FileEffect
    from agent_recall_rules.guards.globs import Location
    from agent_recall_rules.guards.scope import Scope
    from agent_recall_rules.guards.shell.command import Command
    from agent_recall_rules.guards.shell.effects import ShellEffects
    from agent_recall_rules.guards.shell.flow import Flow
    from agent_recall_rules.guards.shell.script import Script


class ToolCall:
    """Names and arguments are Claude Code's. Each view is worked out once, when first needed.

    `confined` is as for `Scope`. `own_name` is what its client calls the tool.
    """

    def __init__(
        self,
        name: str,
        arguments: Mapping[str, object],
        cwd: str = "",
        root: str = "",
        *,
        confined: bool = False,
        own_name: str = "",
    ) -> None:
        self.name = name if isinstance(name, str) else ""
        self.arguments = arguments if isinstance(arguments, Mapping) else {}
        self.cwd = cwd if isinstance(cwd, str) else ""
        self.root = root if isinstance(root, str) else ""
        self._confined = confined
        self.own_name = own_name or self.name

    def __repr__(self) -> str:
        return f"ToolCall({self.name!r}, {self.arguments!r})"

    @cached_property
    def scope(self) -> Scope:
        from agent_recall_rules.guards.scope import Scope

        return Scope(self.cwd, self.root, confined=self._confined)

    @cached_property
    def commands(self) -> list[Command]:
        """In the order in which they run."""
        return self._script.commands if self._script_text else []

    @cached_property
    def commands_by_program(self) -> dict[str, list[Command]]:
        index: dict[str, list[Command]] = {}
        for command in self.commands:
            index.setdefault(command.program, []).append(command)
        return index

    def commands_before(self, command: Command) -> list[Command]:
        """Those that must have succeeded for this one to run. Every stage of a pipeline counts."""
        stages = self._flow.before(command.stage)
        return [other for other in self.commands if other.stage in stages]

    @cached_property
    def proved_commands(self) -> list[Command]:
        """Those that have succeeded if the whole call exits with status 0."""
        if not self.commands:
            return []
        from agent_recall_rules.guards.shell.flow import Flow

        stages = Flow(self._script.tokens, whole_pipelines=False).proved()
        return [command for command in self.commands if command.stage in stages]

    @property
    def limit_passed(self) -> str:
        """What kept the checks so far from reading all of a shell command; empty if nothing did."""
        read = [vars(self).get(view) for view in ("_script", "shell_effects")]
        return next((view.limit_passed for view in read if view and view.limit_passed), "")

    @cached_property
    def files(self) -> list[FileEffect]:
        if self.commands:
            return self.shell_effects.effects
        from agent_recall_rules.guards.tools import tool_effects

        return list(tool_effects(self.name, self.arguments, self.scope))

    @cached_property
    def shell_effects(self) -> ShellEffects:
        from agent_recall_rules.guards.shell.effects import ShellEffects

        return ShellEffects(self.commands, self.scope)

    @cached_property
    def additions(self) -> list[FileEffect]:
        return [effect for effect in self.files if effect.new]

    def folder_of(self, command: Command) -> Location:
        return self.scope.locate(".", command.directory)

    @cached_property
    def branches(self) -> dict[Command, str]:
        """The branch that each command runs on, following the switches in the call."""
        from agent_recall_rules.guards.shell.branches import follow_branches

        return follow_branches(self.commands, self.scope)

    @cached_property
    def repositories(self) -> list[str]:
        """The top folders of the other repositories in which its files lie or its commands run."""
        is_repository = bool(self.root) and os.path.exists(os.path.join(self.root, ".git"))
        if is_repository and self._script_text and not self._may_leave_root():
            return []
        places = [location for effect in self.files for location in effect.locations]
        places += [self.folder_of(command) for command in self.commands if not command.is_remote]
        tops = [place.repository for place in places if place.inside is None or not is_repository]
        return [top for top in dict.fromkeys(tops) if top and top != self.root]

    def _may_leave_root(self) -> bool:
        if self.scope.locate(".").inside is None:
            return True
        text = " " + self._script_text.replace(f"{self.root}/", "").replace("/dev/null", "")
        signs = ("..", "~", "$", ":\\", *(f"{before}/" for before in " \t\n\"'=:<>"))
        return any(sign in text for sign in signs)

    @property
    def _script_text(self) -> str:
        text = self.arguments.get("command") if self.name in ("Bash", "PowerShell") else ""
        return text if isinstance(text, str) else ""

    @cached_property
    def _script(self) -> Script:
        from agent_recall_rules.guards.shell.script import Script

        return Script(self._script_text, powershell=self.name == "PowerShell")

    @cached_property
    def _flow(self) -> Flow:
        from agent_recall_rules.guards.shell.flow import Flow

        return Flow(self._script.tokens, whole_pipelines=True)
