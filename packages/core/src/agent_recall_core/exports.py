"""Public modules that import each of their names on first use, so that a command pays for what it runs."""

import ast
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any


def declared_in(path: str) -> dict[str, str]:
    """The module of each name that a file imports under `if TYPE_CHECKING:`.

    Those imports are the one declaration of a public name: type checkers read them, and so do we.
    """
    with open(path, encoding="utf-8") as file:
        block = next(node for node in ast.parse(file.read()).body if isinstance(node, ast.If))
    imports = (node for node in block.body if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}


def load(module: str, name: str, table: Mapping[str, str]) -> Any:
    """For a module's `__getattr__`: import a name of its table, and keep it there for the next use."""
    if name == "__all__":
        return sorted(table)
    if name not in table:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    value = getattr(import_module(table[name]), name)
    setattr(sys.modules[module], name, value)
    return value
