"""Public modules that import each of their names on first use, so that a command pays for what it runs."""

import sys
from collections.abc import Mapping
from typing import Any


def declared_in(path: str) -> dict[str, str]:
    """The module of each name that a file imports as `name as name` under `if TYPE_CHECKING:`.

    Those imports are the one declaration of a public name: type checkers read them, and so do we. Parsing
    them with `ast` would add a tenth to a hook.
    """
    with open(path, encoding="utf-8") as file:
        block = file.read().partition("if TYPE_CHECKING:")[2].partition("\n\n")[0]
    words, modules, module = block.replace(",", " ").split(), {}, ""
    for place, word in enumerate(words):
        if word == "from":
            module = words[place + 1]
        elif word == "as":
            modules[words[place + 1]] = module
    return modules


def load(module: str, name: str, table: Mapping[str, str]) -> Any:
    """For a module's `__getattr__`: import a name of its table, and keep it there for the next use."""
    if name == "__all__":
        return sorted(table)
    if name not in table:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    value = import_target(f"{table[name]}:{name}")
    setattr(sys.modules[module], name, value)
    return value


def import_target(target: str) -> Any:
    """What a `module` or `module:attribute` names."""
    module, _, attributes = target.partition(":")
    __import__(module)  # `importlib` would add to every hook's start-up.
    found = sys.modules[module]
    for name in filter(None, attributes.split(".")):
        found = getattr(found, name)
    return found
