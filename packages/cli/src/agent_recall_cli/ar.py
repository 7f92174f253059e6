"""`ar`: runs our commands, and hands every other call to the archiver of that name, which C builds need."""

import os
import sys
from shutil import which

from agent_recall_cli.argv import HOOK_COMMANDS, split_global_options
from agent_recall_cli.main import main as agent_recall

# The next `ar` may be another copy of us, or a version manager's shim that leads back here.
_ALREADY_TRIED = "AGENT_RECALL_AR_TRIED"
_ARCHIVER_LETTERS = frozenset("abcdfilmopqrstuvxDMNOPSTUV")
_OURS_IN_THOSE_LETTERS = frozenset(
    {"bootstrap", "doctor", "list", "mcp", "rollup", "rooms", "stats", "status"}
)


def main() -> None:
    options, rest = split_global_options(sys.argv[1:])
    tried = [
        *filter(None, os.environ.get(_ALREADY_TRIED, "").split(os.pathsep)),
        os.path.realpath(sys.argv[0]),
    ]
    archiver = None if options or is_our_command(rest) else _next_ar(tried)
    if archiver is None:
        agent_recall()
        return
    environment = {**os.environ, _ALREADY_TRIED: os.pathsep.join([*tried, os.path.realpath(archiver)])}
    if os.name == "nt":  # There, exec returns to the caller before the program has finished.
        import subprocess

        sys.exit(subprocess.call([archiver, *sys.argv[1:]], env=environment))
    os.execve(archiver, [archiver, *sys.argv[1:]], environment)


def is_our_command(arguments: list[str]) -> bool:
    word = arguments[0] if arguments else "-"
    if word in HOOK_COMMANDS:
        return True
    # A build's `ar rcs` is told apart without loading the application.
    if word.startswith(("-", "@")) or (
        _ARCHIVER_LETTERS.issuperset(word) and word not in _OURS_IN_THOSE_LETTERS
    ):
        return False
    from agent_recall_cli.app import command_names
    from agent_recall_layers.stdout import reserve_stdout

    stdout = reserve_stdout()
    if word in command_names():
        return True
    os.dup2(stdout.fileno(), 1)  # The archiver gets it back.
    return False


def _next_ar(tried: list[str]) -> str | None:
    found = (which("ar", path=folder) for folder in os.get_exec_path() if folder)
    return next((path for path in found if path and os.path.realpath(path) not in tried), None)
