"""How a command is declared: by its operation, its help, and the way that each parameter is typed.

The types and defaults are those in the operation's own signature. `app` makes the program of these.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from agent_recall_cli.invocation import text_or_stdin

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Parameter:
    help: str | None = None
    metavar: str | None = field(default=None, kw_only=True)
    type: Any = field(default=None, kw_only=True)
    """Only for what is no flag, number or text. With `list[str]` it may be given several times."""
    parse: Callable[[Any], Any] | None = field(default=None, kw_only=True)
    """Turns what was typed into what the operation takes. None, as an answer, leaves the default."""


@dataclass(frozen=True)
class Option(Parameter):
    flags: str = ""
    """With spaces between them. Without any, the flag is the parameter's name."""


@dataclass(frozen=True)
class Argument(Parameter):
    """A parameter that is known by its place."""


@dataclass(frozen=True)
class Text(Argument):
    """Free text, in which a leading dash is no option."""

    help: str | None = "The text, or - for standard input."
    parse: Callable[[Any], Any] | None = field(default=text_or_stdin, kw_only=True)


@dataclass(frozen=True)
class Command:
    name: str
    """Two words put it in a group. A group's own entry has its help, and runs when no second word follows."""
    panel: str
    help: str | None = None
    operation: str = ""
    """By its name in an `api`, so that it is imported on use."""
    run: Callable[..., Any] | None = None
    """Is called in place of the operation, with the Invocation first. What either returns is shown."""
    parameters: Mapping[str, Parameter | str] = field(default_factory=dict)
    """By their names in `run` or the operation. A plain string is the help of an option."""
    hidden: bool = False
    takes_anything: bool = False
    """Whether it ignores the rest of the command line."""


class Commands(list[Command]):
    """The commands of one module, which `help` lists under one heading."""

    def __init__(self, panel: str) -> None:
        self.panel = panel

    def group(self, name: str, help: str) -> None:
        self.append(Command(name, self.panel, help))

    def add(self, name: str, operation: str, help: str, /, **parameters: Parameter | str) -> None:
        """A command that calls an operation and shows its result."""
        self.append(Command(name, self.panel, help, operation, parameters=parameters))

    def alias(self, name: str) -> None:
        """A hidden second name for the command before it."""
        self.append(replace(self[-1], name=name, hidden=True))

    def define(self, name: str, operation: str = "", /, **parameters: Parameter | str) -> Callable[[F], F]:
        """Decorates a command that has more to do. Its docstring is its help.

        What it does not name among its own parameters is the operation's, and comes in `**arguments`.
        """

        def register(run: F) -> F:
            self.append(Command(name, self.panel, run.__doc__, operation, run, parameters))
            return run

        return register
