"""Keeps standard output for the program's own answer."""

import os
import sys
from functools import cache
from typing import TextIO


@cache
def reserve_stdout() -> TextIO:
    """The only way left to standard output. Call it before a plugin is loaded.

    Whatever else prints, in Python, in C or in a child process, goes to stderr until the process has ended.
    """
    if sys.stdout is None:  # The program was started with it closed.
        return open(os.devnull, "w", encoding="utf-8")
    # On Windows a pipe would get the ANSI code page, while the agents and programs that read it expect UTF-8.
    encoding = sys.stdout.encoding if sys.stdout.isatty() or sys.platform != "win32" else "utf-8"
    reserved = open(os.dup(1), "w", encoding=encoding, errors="backslashreplace")  # noqa: SIM115
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return reserved
