"""What makes commands easier to find and type: help, completion, and slash commands in the agent."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from agent_recall_cli import help_text
from agent_recall_cli.clients.folders import expand
from agent_recall_cli.invocation import invocation
from agent_recall_cli.launch import cli_line
from agent_recall_cli.setup import agent_files, stores

commands = typer.Typer()
_PANEL = "Setup"


@commands.command(rich_help_panel=_PANEL)
def install_commands(
    context: typer.Context,
    remove: Annotated[bool, typer.Option("--remove", help="Take them out again.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the files.")] = False,
) -> None:
    """Give Claude Code /arstart, /arsave, /arrecall, /arreflect, their aliases and a skill.

    The aliases are /arstatus, /arsaveall and /arbootstrap. A file that you wrote or edited is never replaced
    or removed.
    """
    call, folder = invocation(context), Path(expand("{claude}", str(Path.home())))
    if remove:
        call.show(agent_files.remove(folder, apply=not dry_run))
        return
    stores.follow_clients(call)
    call.show(agent_files.install(folder, cli_line(call.store.root), apply=not dry_run))


@commands.command(rich_help_panel=_PANEL)
def completion(
    context: typer.Context,
    shell: Annotated[
        Literal["bash", "zsh", "fish", "powershell"],
        typer.Argument(metavar="SHELL", help="bash, zsh, fish or powershell."),
    ],
) -> None:
    """Print a shell's completion script, as for `eval "$(agent-recall completion bash)"`."""
    # Typer's own options guess the shell from the parent process, which fails in scripts and containers.
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    call = invocation(context)
    script = get_completion_script(
        prog_name="agent-recall", complete_var="_AGENT_RECALL_COMPLETE", shell=shell
    )
    if call.as_json:
        call.show_json({"script": script})
    else:
        typer.echo(script)


@commands.command("help", rich_help_panel=_PANEL)
def help_(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="COMMAND...", help="Such as `corrections list`.")
    ] = None,
) -> None:
    """List all commands, or explain one."""
    call, words = invocation(context), words or []
    command: Any = context.find_root().command
    for word in words:
        if word not in getattr(command, "commands", {}):
            context.fail(f"No such command {' '.join(words)!r}.")
        command = command.commands[word]
    path = " ".join(["agent-recall", *words])
    text = help_text.of_command(command, path) if words else help_text.all_commands(command)
    if call.as_json:
        call.show_json({"help": text})
    else:
        typer.echo(text)
