"""Runs a command line, and turns errors into a line on stderr."""

import os
import sys
from contextlib import redirect_stdout
from typing import TextIO

from agent_recall_cli import quick
from agent_recall_cli.argv import split_global_options
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.progress import IndexingProgress
from agent_recall_core.api import AgentRecallError, Store, redact


def run(arguments: list[str], stdout: TextIO) -> int:
    """Returns the exit status."""
    options, words = split_global_options(arguments)
    roots = (option.removeprefix("--root=") for option in options if option.startswith("--root="))
    try:
        call = Invocation(Store(next(roots, None), progress=IndexingProgress()), stdout)
        status = 0 if quick.recall(call, options, words) else _parse_and_run(call, options, words)
        stdout.flush()
    except AgentRecallError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("Stopped.", 130)
    except BrokenPipeError:  # As with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
        return 0
    except Exception as error:
        if os.environ.get("AGENT_RECALL_DEBUG"):
            raise
        return _fail(f"{type(error).__name__}: {error}. AGENT_RECALL_DEBUG=1 shows where.", 1)
    return status


def _fail(message: str, status: int) -> int:
    """A message may quote an argument, such as a connection string that was put in the wrong place."""
    print(f"agent-recall: {redact(message)}", file=sys.stderr)
    return status


def _parse_and_run(call: Invocation, options: list[str], words: list[str]) -> int:
    if words[:1] == ["verify"] and {"--root=", "--project="}.isdisjoint(options):
        from agent_recall_cli import verification

        if (verdict := verification.run_if_plain(call, options, words)) is not None:
            return verdict
    import typer

    from agent_recall_cli.app import build

    app = build(call.store, next(iter(words), ""))
    is_json = "--json" in options and {"-h", "--help"}.isdisjoint(words)
    try:
        with redirect_stdout(sys.stderr if is_json else call.stdout):
            status = app([*options, *words], "agent-recall", standalone_mode=False, obj=call)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "agent-recall")
        return _fail(f"{_sentence(error.format_message())} See `{command} --help`.", error.exit_code)
    except typer.Abort:
        return _fail("Stopped.", 130)
    return status if isinstance(status, int) else 0


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "?)")) else f"{text}."
