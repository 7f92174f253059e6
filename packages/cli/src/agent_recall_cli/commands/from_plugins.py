"""Makes a command of a plugin's plain function, so that plugins need not depend on typer."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

import typer

from agent_recall_cli.invocation import invocation
from agent_recall_core.api import InputError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from agent_recall_core.plugins import Command

_PANEL = "Plugins"
SEMANTIC = 'the semantic package. In a clone of AgentRecall, run `pip install ".[semantic]"`'
_SUPPLIED = ("announce", "ask")
_ELSEWHERE = {
    "embeddings": SEMANTIC,
    "setup postgres": SEMANTIC,
    "setup supabase": SEMANTIC,
    "dashboard": "the dashboard package. In a clone of AgentRecall, run `pip install .`",
}


def add(app: typer.Typer, commands: Sequence[Command]) -> None:
    """Register plugins' commands. A name of two words goes into one of the app's groups, or starts one."""
    groups = {info.name: info.typer_instance for info in app.registered_groups if info.typer_instance}

    def register(name: str, run: Callable[..., None], **options: Any) -> None:
        group, _, word = name.rpartition(" ")
        if group and group not in groups:
            words = [each.name.split()[-1] for each in commands if each.name.startswith(f"{group} ")]
            groups[group] = typer.Typer(help=f"{', '.join(words).capitalize()}.")
            app.add_typer(groups[group], name=group, rich_help_panel=_PANEL)
        (groups[group] if group else app).command(word, rich_help_panel=_PANEL, **options)(run)

    for command in commands:
        register(command.name, adapt(command.run))
    for name, package in _ELSEWHERE.items():
        if not any(f"{each.name} ".startswith(f"{name} ") for each in commands):
            anything = {"ignore_unknown_options": True, "allow_extra_args": True}
            register(name, _missing(name, package), hidden=True, context_settings=anything)


def _missing(name: str, package: str) -> Callable[[], None]:
    def refuse() -> None:
        raise InputError(f"`{name}` needs {package}.")

    return refuse


def adapt(run: Callable[..., Any]) -> Callable[..., None]:
    """Parameters with a default become options, and the others arguments. `import_` gives `--import`.

    Those named `announce` and `ask` are neither: they are given the invocation's methods of these names.
    """
    first, *rest = inspect.signature(run, eval_str=True).parameters.values()
    typed = [parameter for parameter in rest if parameter.name not in _SUPPLIED]

    def command(context: typer.Context, **arguments: Any) -> None:
        call = invocation(context)
        arguments |= {each.name: getattr(call, each.name) for each in rest if each.name in _SUPPLIED}
        with call.lending_stdout():
            result = run(call.memory, **arguments)
        if result is not None:
            call.show(result)

    parameters = [first.replace(name="context", annotation=typer.Context), *map(_for_typer, typed)]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = run.__doc__
    return command


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    """The text in `Annotated[int, "text"]` is the parameter's help."""
    annotation = parameter.annotation
    kind, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    meaning = next((note for note in notes if isinstance(note, str)), None)
    if parameter.default is parameter.empty:
        return parameter.replace(annotation=Annotated[kind, typer.Argument(help=meaning)])
    flag = "--" + parameter.name.strip("_").replace("_", "-")
    return parameter.replace(annotation=kind, default=typer.Option(parameter.default, flag, help=meaning))
