"""Reads a client's command line, where nothing in its payloads tells a script's run from a person's."""

import os

_GENERATIONS = 2
"""The client itself, or the shell that it starts for a hook."""


def was_started_with(program: str, *options: str) -> bool:
    """Whether the nearest process above us that runs this program has one of the options."""
    pid = os.getppid()
    for _ in range(_GENERATIONS):
        pid, words = _parent_and_command(pid)
        is_the_hooks_shell = " hook --client " in " ".join(words)
        # Under an interpreter, the program is the second word that is no option.
        operands = [word for word in words if not word.startswith("-")]
        if program in " ".join(operands[:2]) and not is_the_hooks_shell:
            return any(word.partition("=")[0] in options for word in words)
    return False


def _parent_and_command(pid: int) -> tuple[int, list[str]]:
    try:
        if os.path.isdir("/proc/self"):
            with open(f"/proc/{pid}/stat", "rb") as status, open(f"/proc/{pid}/cmdline", "rb") as command:
                parent = status.read().rpartition(b")")[2].split()[1]
                return int(parent), os.fsdecode(command.read()).split("\0")
        if os.name == "posix":
            import subprocess

            listed = subprocess.run(["ps", "-ww", "-o", "ppid=,args=", "-p", str(pid)], capture_output=True)
            parent, _, line = listed.stdout.strip().partition(b" ")
            return int(parent), os.fsdecode(line).split()
    except (OSError, ValueError):
        pass  # The process has ended.
    return 0, []
