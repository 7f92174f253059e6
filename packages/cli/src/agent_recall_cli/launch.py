"""Absolute command lines that start this very installation."""

import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from agent_recall_core.plugins import Launch


def program(script: str, module: str) -> list[str]:
    found = shutil.which(script, path=sysconfig.get_path("scripts"))
    # -P keeps the client's working directory, which is someone's repository, off the import path.
    command = [found] if found else [sys.executable, "-P", "-m", module]
    return [Path(command[0]).as_posix(), *command[1:]]


def default_root() -> str:
    return os.path.abspath(os.path.expanduser("~/.agent-recall"))


def root_option(root: str) -> list[str]:
    return [] if root == default_root() else ["--root", root]


def cli_line(root: str) -> str:
    """How an agent's shell starts our command line."""
    return shlex.join([*program("agent-recall", "agent_recall_cli"), *root_option(root)])


def launch(client: str, root: str) -> Launch:
    elsewhere = root_option(root)
    return Launch(
        hook=[*program("agent-recall", "agent_recall_cli"), "hook", "--client", client, *elsewhere],
        server=[*program("agent-recall-mcp", "agent_recall_mcp"), *elsewhere],
    )


def is_throwaway() -> bool:
    """Whether this installation lies where files get cleaned away, as with `uvx` and `pipx run`."""
    prefix = Path(sys.prefix).resolve()
    in_cache = any(part.lower() in (".cache", "cache", "caches") for part in prefix.parts)
    return in_cache or prefix.is_relative_to(Path(tempfile.gettempdir()).resolve())
