"""A task of Windows' Task Scheduler. Given as XML, since `/TR` is short and has quoting rules of its own."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from agent_recall_cli.nightly.job import Job, attempt, run
from agent_recall_core.api import InputError

_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <CalendarTrigger>
      <StartBoundary>2020-01-01T{at:%H:%M}:00</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
    </CalendarTrigger>
  </Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>"{program}"</Command>
      <Arguments>{arguments}</Arguments>
    </Exec>
  </Actions>
</Task>
"""


def definition(job: Job) -> str:
    program, arguments = job.command[0].replace("/", os.sep), subprocess.list2cmdline(job.command[1:])
    for name in re.findall(r"%([^%]+)(?=%)", f"{program} {arguments}"):
        if name in os.environ:  # There is no way to escape it.
            raise InputError(f"Task Scheduler would replace %{name}% in the job's paths. Rename that folder.")
    return _TASK.format(at=job.at, program=escape(program), arguments=escape(arguments))


def install(job: Job) -> None:
    with tempfile.TemporaryDirectory() as folder:
        task = Path(folder, "task.xml")
        task.write_text(definition(job), encoding="utf-16")
        run("schtasks", "/Create", "/F", "/TN", job.name, "/XML", str(task))


def remove(job: Job) -> bool:
    if attempt("schtasks", "/Query", "/TN", job.name).returncode:
        return False
    run("schtasks", "/Delete", "/F", "/TN", job.name)
    return True
