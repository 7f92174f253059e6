"""Finds the folders of the workspace packages that a command is aimed at, as by `pnpm --filter`."""

import os
import re

from agent_recall_rules.guards.globs import Location, matches
from agent_recall_rules.guards.scope import Scope, read_small_file
from agent_recall_rules.guards.shell.command import Command
from agent_recall_rules.guards.shell.listing import expand, walk

_MANIFESTS = {"cargo": "Cargo.toml", "uv": "pyproject.toml", "poetry": "pyproject.toml"}
_NAME = r"""(?m)(?:^name|"name")\s*[:=]\s*["']([^"'\n]+)"""
_MAX_DEPTH = 3


def package_folders(command: Command, scope: Scope) -> list[Location]:
    """A package that cannot be found gives no folder, so that no guard is applied on a guess."""
    start = scope.locate(".", command.directory)
    folders: list[str] = []
    names: list[str] = []
    for selector in ",".join(command.packages).split(","):
        selector = selector.removeprefix("...").removesuffix("...").strip("^{}")
        # For pnpm and its like, a bare word is a package's name even where a folder has that name.
        is_name = command.program in ("pnpm", "yarn", "bun", "turbo") and not selector.startswith(".")
        paths = [] if is_name else [os.path.join(start.path, path) for path in expand(selector, start.path)]
        if selector and (existing := [path for path in paths if os.path.exists(path)]):
            folders += [os.path.dirname(path) if os.path.isfile(path) else path for path in existing]
        elif selector.startswith("./"):
            folders.append(f"{start.path}/{selector}")
        else:
            names.append(selector)
    if names:
        top = start.repository or scope.root or start.path
        folders += _folders_named(names, top, manifest=_manifest(command))
    return [scope.locate(folder) for folder in folders]


def _manifest(command: Command) -> str:
    runners = [*command.via, command.program]
    return next((_MANIFESTS[word] for word in runners if word in _MANIFESTS), "package.json")


def _folders_named(names: list[str], top: str, manifest: str) -> list[str]:
    found = []
    for path in walk(top, depth=_MAX_DEPTH + 1):
        if path.endswith(f"/{manifest}") and (declared := re.search(_NAME, read_small_file(path))):
            # The scope of an npm package may be left out.
            spellings = (declared[1], declared[1].rpartition("/")[2])
            if any(matches(name, spelling) for name in names for spelling in spellings):
                found.append(os.path.dirname(path))
    return found
