"""The `agent-recall` program. A hook is dispatched before anything slow is imported."""

import gc
import sys

from agent_recall_cli import imports
from agent_recall_cli.argv import HOOK_COMMANDS, split_global_options


def main() -> None:
    imports.speed_up()
    options, rest = split_global_options(sys.argv[1:])
    command = _hook_command(rest)
    if command and "--help" not in rest:
        gc.disable()  # The process is gone before a collection could help it.
        from agent_recall_cli.hook import run_hook

        rest.remove(command)
        run_hook(command, [*options, *rest])
    else:
        if rest[:1] == ["recall"]:
            gc.disable()
        from agent_recall_cli.running import run
        from agent_recall_layers.stdout import reserve_stdout

        status = run(sys.argv[1:], reserve_stdout())
        gc.freeze()  # Spares the exit a collection of all that was imported.
        sys.exit(status)


def _hook_command(words: list[str]) -> str:
    """Also behind options: the parser would exit 2 on them, which blocks the user's prompt."""
    for before, word in zip(["", *words], words, strict=False):
        if word in HOOK_COMMANDS:
            return word
        if not (word.startswith("-") or before == "--client"):
            break
    return ""
