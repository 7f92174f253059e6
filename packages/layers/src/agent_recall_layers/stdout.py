"""Keeps standard output for the program's own answer."""

import os
import sys
from functools import cache
from typing import TextIO


def reserve_stdout() -> TextIO:
    """The only way left to standard output. Call it before a plugin is loaded.

    Whatever else prints, in Python, in C or in a child process, goes to stderr until the process has ended.
    """
    reserved = _private_stdout()
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return reserved


@cache
def _private_stdout() -> TextIO:
    if sys.stdout is None:  # The program was started with it closed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return open(os.dup(1), "w", encoding="utf-8")
    # On Windows a pipe would get the ANSI code page, while the agents and programs that read it expect UTF-8.
    encoding = sys.stdout.encoding if sys.stdout.isatty() or sys.platform != "win32" else "utf-8"
    return open(os.dup(1), "w", encoding=encoding, errors="backslashreplace")
