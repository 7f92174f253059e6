"""One line in the user's crontab. The others keep their bytes."""

import os
import re
import shlex

from agent_recall_cli.nightly.job import Job, attempt, refusal, run


def definition(job: Job) -> str:
    command = " ".join(map(_quoted, job.command))
    return f"{job.at.minute} {job.at.hour} * * * {command} >/dev/null # {job.name}\n"


def install(job: Job) -> None:
    others = _without(job, _table())
    gap = b"\n" if others and not others.endswith(b"\n") else b""
    run("crontab", "-", given=others + gap + os.fsencode(definition(job)))


def remove(job: Job) -> bool:
    table = _table()
    if (others := _without(job, table)) != table:
        run("crontab", "-", given=others)
    return others != table


def _table() -> bytes:
    """A table that cannot be read must not pass for an empty one, which we would write over."""
    done = attempt("crontab", "-l")
    if done.returncode and not re.search(rb"(?i)no crontab|no such file|\A\Z", done.stderr):
        raise refusal(done)
    return b"" if done.returncode else done.stdout


def _without(job: Job, table: bytes) -> bytes:
    mark = f" # {job.name}".encode()
    return b"".join(line for line in table.splitlines(keepends=True) if not line.rstrip().endswith(mark))


def _quoted(word: str) -> str:
    """Cron reads the line before the shell does: to it % ends the command, and two backslashes may be one."""
    return r"\%".join(shlex.quote(piece).replace("\\", "\\''") for piece in word.split("%"))
