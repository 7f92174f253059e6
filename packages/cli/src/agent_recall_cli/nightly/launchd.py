"""A launch agent on macOS. launchd makes up for a night that the machine slept through."""

import os
import plistlib
import sys
from pathlib import Path

from agent_recall_cli.nightly.job import Job, attempt, run
from agent_recall_core.api import AgentRecallError, write_atomically

if sys.platform == "win32":
    _DOMAIN = ""
else:
    _DOMAIN = f"gui/{os.getuid()}"


def definition(job: Job) -> str:
    agent = {
        "Label": job.name,
        "ProgramArguments": list(job.command),
        "StartCalendarInterval": {"Hour": job.at.hour, "Minute": job.at.minute},
    }
    return plistlib.dumps(agent).decode()


def install(job: Job) -> None:
    remove(job)
    write_atomically(str(_file(job)), definition(job).encode(), mode=0o644)
    try:
        run("launchctl", "bootstrap", _DOMAIN, str(_file(job)))
    except AgentRecallError:
        _file(job).unlink()
        raise


def remove(job: Job) -> bool:
    if not _file(job).exists():
        return False
    attempt("launchctl", "bootout", f"{_DOMAIN}/{job.name}")  # It fails for an agent that is not loaded.
    _file(job).unlink()
    return True


def _file(job: Job) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{job.name}.plist"
