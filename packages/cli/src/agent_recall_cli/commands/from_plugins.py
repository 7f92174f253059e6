"""Declares a command for a plugin's plain function, so that plugins need not depend on this package."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Annotated, Any, get_args, get_origin

from agent_recall_cli.declarations import Argument, Command, Option, Parameter
from agent_recall_cli.invocation import Invocation
from agent_recall_core import plugins
from agent_recall_core.api import InputError

_PANEL = "Plugins"
SEMANTIC = 'the semantic package. In a clone of AgentRecall, run `pip install ".[semantic]"`'
_SUPPLIED = ("announce", "ask")
_NEEDS = {
    "embeddings": SEMANTIC,
    "setup postgres": SEMANTIC,
    "setup supabase": SEMANTIC,
    "dashboard": "the dashboard package. In a clone of AgentRecall, run `pip install .`",
}


def declare(offered: Sequence[plugins.Command]) -> Iterator[Command]:
    """Plugins' commands, each after its group, and one that says what to install for any that is missing."""
    for name, run in offered:
        if group := name.rpartition(" ")[0]:
            words = [each.name.split()[-1] for each in offered if each.name.startswith(f"{group} ")]
            yield Command(group, _PANEL, help=f"{', '.join(words).capitalize()}.")
        yield _adapted(name, run)
    for name, package in _NEEDS.items():
        yield Command(name, _PANEL, run=_refusal(name, package), hidden=True, takes_anything=True)


def _refusal(name: str, package: str) -> Callable[[Invocation], None]:
    def refuse(call: Invocation) -> None:
        raise InputError(f"`{name}` needs {package}.")

    return refuse


def _adapted(name: str, run: Callable[..., Any]) -> Command:
    """Parameters named `announce` and `ask` get the invocation's methods of these names."""
    _, *own = inspect.signature(run, eval_str=True).parameters.values()
    supplied = [each.name for each in own if each.name in _SUPPLIED]

    @wraps(run)
    def with_memory(call: Invocation, /, **arguments: Any) -> Any:
        with call.lending_stdout():
            return run(call.memory, **arguments, **{method: getattr(call, method) for method in supplied})

    parameters = {each.name: _declared(each) for each in own if each.name not in supplied}
    return Command(name, _PANEL, help=run.__doc__, run=with_memory, parameters=parameters)


def _declared(parameter: inspect.Parameter) -> Parameter:
    """An option if it has a default, else an argument. The text in `Annotated[int, "text"]` is its help."""
    annotation = parameter.annotation
    kind, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    meaning = next((note for note in notes if isinstance(note, str)), None)
    if parameter.default is parameter.empty:
        return Argument(meaning, type=kind)
    return Option(meaning, type=kind)
