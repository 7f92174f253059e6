"""What every command is handed: the global options, the memory, and the way to print."""

from __future__ import annotations

import json
import os
import re
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TextIO

from agent_recall_core.api import InputError, Memory, Result, Store, decode_text

if TYPE_CHECKING:
    from collections.abc import Iterator

    import typer


@dataclass
class Invocation:
    store: Store
    stdout: TextIO
    """The real one. `sys.stdout` leads to stderr while `--json` is on."""
    root: str | None = None
    """As given with `--root`."""
    project: str | None = None
    as_json: bool = False
    context: typer.Context = field(init=False)
    """Typer's, once it has parsed a command."""

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.store, self.project)

    def show(self, result: Result) -> None:
        if self.as_json:
            self.show_json(result.to_dict())
            return
        heading, _, rest = printable(result.card()).partition("\n")
        if rest.startswith("  ") and not heading[0].isdigit() and self.stdout.isatty():
            import typer  # Only here, since `quick` does without it.

            typer.secho(heading, file=self.stdout, bold=True)
        else:
            print(heading, file=self.stdout)
        if rest:
            print(rest, file=self.stdout)
        self.stdout.flush()

    def announce(self, result: Result) -> None:
        """Show the result of a command that goes on running, such as a server."""
        if not self.as_json:
            self.show(result)
            return
        print(json.dumps(result.to_dict()), file=self.stdout, flush=True)
        os.dup2(2, self.stdout.fileno())  # Ends the answer for its reader.

    @contextmanager
    def lending_stdout(self) -> Iterator[None]:
        """Let a command's child processes write to standard output, unless that is kept for JSON."""
        before = os.dup(1)
        if not self.as_json:
            os.dup2(self.stdout.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(before, 1)
            os.close(before)

    def ask(self, question: str) -> bool:
        """Put a question to the person at the terminal. Without one, and with `--json`, the answer is no."""
        import typer

        is_attended = not self.as_json and sys.stdin.isatty() and self.stdout.isatty()
        return is_attended and typer.confirm(printable(question), default=False)

    def show_json(self, value: object) -> None:
        is_unicode = (self.stdout.encoding or "").lower() == "utf-8"
        print(json.dumps(value, indent=2, ensure_ascii=not is_unicode), file=self.stdout)


def printable(text: str) -> str:
    """Stored text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def text_or_stdin(text: str) -> str:
    if text != "-":
        return text
    text = decode_text(sys.stdin.buffer.read(), errors="replace")
    # A cut breaks a character or two. Text in another encoding would be saved as nonsense.
    if text.count("\ufffd") > 3 + len(text) / 10:
        raise InputError("Standard input is not UTF-8 or UTF-16 text. Convert it first.")
    return text


def json_argument(name: str, text: str) -> Any:
    try:
        return json.loads(text_or_stdin(text))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from None


def comma_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
