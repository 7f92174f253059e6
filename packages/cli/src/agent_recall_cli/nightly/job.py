"""The nightly job, as every scheduler needs to know it."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from datetime import time
from typing import NamedTuple, Protocol

from agent_recall_core.api import AgentRecallError


class Job(NamedTuple):
    name: str
    """One for each store."""
    command: Sequence[str]
    at: time


class Scheduler(Protocol):
    """A module that speaks to one scheduler. Both changes can be repeated."""

    def definition(self, job: Job) -> str: ...

    def install(self, job: Job) -> None: ...

    def remove(self, job: Job) -> bool:
        """False if there was no such job."""


def attempt(*command: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    program = shutil.which(command[0])
    if not program:
        raise AgentRecallError(f"{command[0]} is not on PATH. Install it, or choose another --scheduler.")
    try:
        return subprocess.run(
            [program, *command[1:]],
            input=given,
            capture_output=True,
            timeout=60,
            env={**os.environ, "LC_ALL": "C"},
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AgentRecallError(f"{command[0]} could not be run: {error}.") from None


def run(*command: str, given: bytes = b"") -> None:
    if (done := attempt(*command, given=given)).returncode:
        raise refusal(done)


def refusal(done: subprocess.CompletedProcess[bytes]) -> AgentRecallError:
    reason = " ".join((done.stderr or done.stdout).decode(errors="replace").split())[:300].rstrip(".")
    return AgentRecallError(
        f"{os.path.basename(done.args[0])} failed: {reason or f'exit status {done.returncode}'}. "
        "Mend that, or choose another --scheduler."
    )
