"""Writes docs/reference/cli.md from the commands themselves. Run it after changing a command or its help."""

import inspect
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import typer

from agent_recall_cli.app import build
from agent_recall_cli.help_text import PANELS, parameter_rows
from agent_recall_core.api import Store

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "cli.md"
_OPENING = """\
# Command line

<!-- Written by scripts/cli_reference.py. Change the commands' help, then run that. -->

The program is `agent-recall`. `ar` runs the same commands, and hands any other call, such as `ar rcs`, to the
archiver of that name.

With no command, it shows how this project stands and what needs attention. `--help` lists the daily commands,
and `agent-recall help` lists them all.

These options work before or after any command:

| Option | Meaning |
|---|---|
| `--root DIR` | The store. Default: `$AGENT_RECALL_ROOT`, else `~/.agent-recall`. |
| `--project NAME` | Default: `$AGENT_RECALL_PROJECT`, else the repository of the working directory. |
| `--json` | Print one JSON value on standard output, and nothing else. |

`-` as a text reads standard input. An error goes to standard error, names what is accepted, and gives a
non-zero exit status.
"""


def render() -> str:
    with tempfile.TemporaryDirectory() as root:
        commands: Mapping[str, Any] = typer.main.get_group(build(Store(root))).commands
    panels = {
        panel: [
            leaf
            for name, each in commands.items()
            if each.rich_help_panel == panel
            for leaf in _leaves(name, each)
        ]
        for panel in PANELS
    }
    lines = [_OPENING, "| Group | Commands |", "|---|---|"]
    for panel, leaves in panels.items():
        links = ", ".join(f"[{name}](#agent-recall-{name.replace(' ', '-')})" for name, _ in leaves)
        lines.append(f"| {panel} | {links} |")
    for panel, leaves in panels.items():
        lines += ["", f"## {panel}", *(line for leaf in leaves for line in _section(*leaf))]
    return "\n".join(lines) + "\n"


def _leaves(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    """Everything that can be run: a command, or a group's commands and the group too if it runs alone."""
    inner = getattr(command, "commands", {})
    if not command.hidden and (not inner or command.invoke_without_command):
        yield name, command
    for word, each in inner.items():
        yield from _leaves(f"{name} {word}", each)


def _section(name: str, command: Any) -> list[str]:
    lines = ["", f"### agent-recall {name}", "", inspect.cleandoc(command.help or "")]
    cells = ([cell.replace("|", "\\|") for cell in row] for row in parameter_rows(command))
    rows = [f"| `{spelling}` | {meaning} |" for spelling, meaning in cells]
    return [*lines, "", "| Argument | Meaning |", "|---|---|", *rows] if rows else lines


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
