"""Makes a command of a plugin's plain function, so that plugins need not depend on typer."""

import inspect
from collections.abc import Callable
from typing import Any

import typer

from agent_recall_cli.invocation import invocation


def adapt(run: Callable[..., Any]) -> Callable[..., None]:
    """Parameters with a default become options, and the others arguments. `import_` gives `--import`."""

    def command(context: typer.Context, **arguments: Any) -> None:
        call = invocation(context)
        if (result := run(call.memory, **arguments)) is not None:
            call.show(result)

    first, *rest = inspect.signature(run, eval_str=True).parameters.values()
    parameters = [first.replace(name="context", annotation=typer.Context), *map(_as_option, rest)]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = run.__doc__
    return command


def _as_option(parameter: inspect.Parameter) -> inspect.Parameter:
    if parameter.default is parameter.empty:
        return parameter
    return parameter.replace(
        default=typer.Option(parameter.default, "--" + parameter.name.strip("_").replace("_", "-"))
    )
