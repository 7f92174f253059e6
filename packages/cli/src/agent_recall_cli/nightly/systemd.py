"""A timer and a service of the user's systemd. It makes up for a night on which the machine was off."""

import os
import shutil
from pathlib import Path

from agent_recall_cli.nightly.job import Job, attempt, run
from agent_recall_core.api import AgentRecallError, write_atomically

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"})
# systemd refuses a program with a quote in its path, but not such an argument.
_EXEC = ("/bin/sh", "-c", 'exec "$0" "$@"')


def is_running() -> bool:
    return (
        bool(shutil.which("systemctl")) and not attempt("systemctl", "--user", "show-environment").returncode
    )


def definition(job: Job) -> str:
    return "\n".join(f"# {path}\n{text}" for path, text in _units(job).items())


def install(job: Job) -> None:
    new = [path for path in _units(job) if not path.exists()]
    for path, text in _units(job).items():
        write_atomically(str(path), os.fsencode(text), mode=0o644)
    try:
        run("systemctl", "--user", "daemon-reload")
        run("systemctl", "--user", "enable", "--now", f"{job.name}.timer")
    except AgentRecallError:
        for path in new:
            path.unlink()
        raise


def remove(job: Job) -> bool:
    present = [path for path in _units(job) if path.exists()]
    if present:
        run("systemctl", "--user", "disable", "--now", f"{job.name}.timer")
        for path in present:
            path.unlink()
        run("systemctl", "--user", "daemon-reload")
    return bool(present)


def _units(job: Job) -> dict[Path, str]:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd", "user")
    command = " ".join(f'"{word.translate(_ESCAPES)}"' for word in (*_EXEC, *job.command))
    head = "[Unit]\nDescription=AgentRecall's nightly dream\n\n"
    return {
        folder / f"{job.name}.service": f"{head}[Service]\nType=oneshot\nExecStart={command}\n",
        folder / f"{job.name}.timer": (
            f"{head}[Timer]\nOnCalendar=*-*-* {job.at:%H:%M}:00\nPersistent=true\n\n"
            "[Install]\nWantedBy=timers.target\n"
        ),
    }
