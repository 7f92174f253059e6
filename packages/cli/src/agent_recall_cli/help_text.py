"""Lays out help as plain text. Typer's own draws boxes and names Python's types."""

import inspect
import textwrap
from typing import Any

PANELS = (
    "Memory",
    "Sessions",
    "Corrections",
    "Projects",
    "Journal",
    "Palace",
    "Awareness",
    "Alignment",
    "Setup",
    "Plugins",
)
"""The groups of commands, in the order in which `help` shows them."""

DAILY = {
    "setup": "Connect your coding agents",
    "demo": "See it work, in a scratch store",
    "correct": "Make a rule",
    "corrections": "List, edit, retract and share rules, and see their stops",
    "undo": "Take back the last change to the rules",
    "pause": "Turn guards and capture off for an hour",
    "stats": "See how well the rules hold",
    "remember": "Save a decision, a fix or a note",
    "recall": "Search all that is remembered",
    "forget": "Remove a memory and every copy of it",
    "dashboard": "Open the War Room in your browser",
    "doctor": "Check that everything works",
}
"""What `--help` shows. It has to fit one screen."""

_EVERYWHERE = "Every command takes --json, --project NAME and --root DIR."
_THE_REST = f"""\
{_EVERYWHERE}
All commands:        agent-recall help
More on one of them: agent-recall COMMAND --help"""
_USAGE = "Usage: agent-recall [COMMAND]"
_WIDTH = 79


def daily_commands(program: Any) -> str:
    """The short help."""
    daily = [(name, meaning) for name, meaning in DAILY.items() if name in _visible(program)]
    return _page(_USAGE, _wrapped(program.help or ""), _table("Daily commands", daily), _THE_REST)


def all_commands(program: Any) -> str:
    """The long help."""
    commands = _visible(program).items()
    panels = [
        _table(panel, [(name, _summary(each)) for name, each in commands if each.rich_help_panel == panel])
        for panel in PANELS
    ]
    options = _table("Options", parameter_rows(program))
    return _page(_USAGE, *panels, options, f"{_EVERYWHERE}\n`-` as a text reads standard input.")


def parameter_rows(command: Any) -> list[tuple[str, str]]:
    """How each argument and option is typed, and what it means."""
    return [(_spelling(each), _meaning(each)) for each in command.params if not each.hidden]


def of_command(command: Any, path: str) -> str:
    inner = _visible(command)
    words = [_spelling(each) for each in command.params if _is_argument(each) and not each.hidden]
    if not all(map(_is_argument, command.params)):
        words.append("[OPTIONS]")
    if inner:
        words.append("[COMMAND]" if command.invoke_without_command else "COMMAND")
    return _page(
        _wrapped(" ".join(["Usage:", path, *words]), hanging=len("Usage: ")),
        *map(_wrapped, inspect.cleandoc(command.help or "").split("\n\n")),
        _table("Arguments and options", parameter_rows(command)),
        _table("Commands", [(name, _summary(inner[name])) for name in sorted(inner)]),
        _EVERYWHERE,
    )


def _page(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _table(title: str, rows: list[tuple[str, str]]) -> str:
    if not rows:
        return ""
    width = max(len(name) for name, _ in rows)
    lines = (_wrapped(f"  {name:{width}}  {meaning}", hanging=width + 4) for name, meaning in rows)
    return "\n".join([f"{title}:", *lines])


def _wrapped(text: str, hanging: int = 0) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=" " * hanging, break_on_hyphens=False)


def _visible(group: Any) -> dict[str, Any]:
    return {name: each for name, each in getattr(group, "commands", {}).items() if not each.hidden}


def _summary(command: Any) -> str:
    first_paragraph = inspect.cleandoc(command.help or "").partition("\n\n")[0]
    return " ".join(first_paragraph.split())


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _spelling(parameter: Any) -> str:
    if _is_argument(parameter):
        name = parameter.metavar.strip("[]")
        return name if parameter.required else f"[{name}]"
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    if parameter.is_flag:
        return flags
    word = "N" if type(parameter.default) in (int, float) else parameter.opts[0].rpartition("-")[2].upper()
    return f"{flags} {parameter.metavar or word}"


def _meaning(parameter: Any) -> str:
    notes = [parameter.help]
    if parameter.required and not _is_argument(parameter):
        notes.append("Required.")
    elif parameter.default not in (None, "", (), []) and not isinstance(parameter.default, bool):
        notes.append(f"Default: {parameter.default}.")
    return " ".join(filter(None, notes))
