"""A command's declaration has to fit the operation that it names."""

import inspect
from importlib import import_module
from pkgutil import iter_modules

from agent_recall_cli import commands
from agent_recall_cli.app import command_names
from agent_recall_core import api

MODULES = [import_module(f"{commands.__name__}.{each.name}") for each in iter_modules(commands.__path__)]
DECLARED = [command for module in MODULES for command in getattr(module, "commands", ())]


def test_a_command_asks_for_all_that_its_operation_requires():
    plain = [command for command in DECLARED if command.operation and not command.run]
    assert len(plain) > 50
    for command in plain:
        inspect.signature(getattr(api, command.operation)).bind("memory", **command.parameters)


def test_the_program_has_every_module_of_commands():
    assert {command.name.split()[0] for command in DECLARED} <= command_names()
