"""What makes commands easier to find and type: help, completion, and slash commands in the agent."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import typer

from agent_recall_cli import help_text
from agent_recall_cli.clients.folders import expand
from agent_recall_cli.declarations import Argument, Commands
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.launch import cli_line
from agent_recall_cli.setup import agent_files, stores
from agent_recall_core import api

Shell = Literal["bash", "zsh", "fish", "powershell"]

commands = Commands("Setup")


@commands.define("install-commands", remove="Take them out again.", dry_run="Only list the files.")
def install_commands(call: Invocation, remove: bool = False, dry_run: bool = False) -> api.Result:
    """Give Claude Code /arstart, /arsave, /arrecall, /arreflect, their aliases and a skill.

    The aliases are /arstatus, /arsaveall and /arbootstrap. A file that you wrote or edited is never replaced
    or removed.
    """
    folder = Path(expand("{claude}", str(Path.home())))
    if remove:
        return agent_files.remove(folder, apply=not dry_run)
    stores.use_clients_store(call)
    return agent_files.install(folder, cli_line(call.store.root), apply=not dry_run)


@commands.define("completion", shell=Argument("bash, zsh, fish or powershell.", metavar="SHELL", type=Shell))
def completion(call: Invocation, shell: Shell) -> None:
    """Print a shell's completion script, as for `eval "$(agent-recall completion bash)"`."""
    # Typer's own options guess the shell from the parent process, which fails in scripts and containers.
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    script = get_completion_script(
        prog_name="agent-recall", complete_var="_AGENT_RECALL_COMPLETE", shell=shell
    )
    if call.as_json:
        call.show_json({"script": script})
    else:
        typer.echo(script)


@commands.define("help", words=Argument("Such as `corrections list`.", metavar="COMMAND...", type=list[str]))
def help_(call: Invocation, words: Sequence[str] = ()) -> None:
    """List all commands, or explain one."""
    command: Any = call.context.find_root().command
    for word in words:
        if word not in getattr(command, "commands", {}):
            call.context.fail(f"No such command {' '.join(words)!r}.")
        command = command.commands[word]
    path = " ".join(["agent-recall", *words])
    text = help_text.of_command(command, path) if words else help_text.all_commands(command)
    if call.as_json:
        call.show_json({"help": text})
    else:
        typer.echo(text)
