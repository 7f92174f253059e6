"""The `agent-recall` program. A hook is dispatched before anything slow is imported."""

import gc
import sys

from agent_recall_cli.argv import HOOK_COMMANDS, split_global_options


def main() -> None:
    options, rest = split_global_options(sys.argv[1:])
    if rest and rest[0] in HOOK_COMMANDS and "--help" not in rest:
        gc.disable()  # The process is gone before a collection could help it.
        from agent_recall_cli.hook import run_hook

        run_hook(rest[0], [*options, *rest[1:]])
    else:
        from agent_recall_cli.app import run

        sys.exit(run([*options, *rest]))
