"""How each client starts a hook's command: writing the command for that, and starting it in the same way."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Literal

Starter = Literal["shell", "git-bash", "words", "arguments"]
"""The system's shell, which on Windows is PowerShell; the same, but Git Bash where Windows has it; no shell,
with the line split into words; no shell, with the arguments in a list."""

NEVER_FAILS = " ; exit 0"
"""Means the same in every shell. Some clients refuse each call whose hook cannot start, or crashes."""


def handler(command: Sequence[str], starter: Starter) -> dict[str, Any]:
    """The fields of a hook's entry that start this command."""
    if starter == "arguments":
        return {"command": command[0], "args": list(command[1:])}
    if starter == "words":
        return {"command": shlex.join(command)}
    if sys.platform != "win32" or (starter == "git-bash" and _git_bash()):
        # Some clients expand $NAME in their settings, even between quotes.
        return {"command": shlex.join(command).replace("$", "$''") + NEVER_FAILS}
    # Naming the shell keeps the line right if Git Bash is installed later.
    shell = {"shell": "powershell"} if starter == "git-bash" else {}
    return {"command": _powershell_line(command) + NEVER_FAILS, **shell}


def started_as(entry: Mapping[str, Any], starter: Starter) -> list[str]:
    """The process that the client starts for a hook's entry."""
    line = str(entry["command"])
    if "args" in entry:
        return [line, *map(str, entry["args"])]
    if starter == "words":
        return shlex.split(line)
    if sys.platform != "win32":
        return ["/bin/sh", "-c", line]
    if starter == "git-bash" and entry.get("shell") != "powershell" and (bash := _git_bash()):
        return [bash, "-c", line]
    return [shutil.which("pwsh") or "powershell", "-NoProfile", "-NonInteractive", "-Command", line]


def _powershell_line(command: Sequence[str]) -> str:
    # PowerShell takes typographic quotes for quotes too.
    words = [
        word
        if re.fullmatch(r"[\w:/.-]+", word)
        else "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
        for word in command
    ]
    return " ".join(words if words[0] == command[0] else ["&", *words])


def _git_bash() -> str:
    git = shutil.which("git")
    beside_git = git and os.path.join(os.path.dirname(os.path.dirname(git)), "bin", "bash.exe")
    candidates = (os.environ.get("CLAUDE_CODE_GIT_BASH_PATH"), beside_git)
    return next((path for path in candidates if path and os.path.isfile(path)), "")
