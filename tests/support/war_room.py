"""Starts the War Room as a user would, and a browser to look at it."""

import json
import shutil
import subprocess
from contextlib import contextmanager

from support.programs import git, script

MARKUP = (
    '<script>window.ran = 1</script> <img src=x onerror="window.ran = 1"> '
    "[click](javascript:window.ran=1) </textarea></title></svg>{{ 7 * 7 }}"
)
SECTIONS = (
    "corrections",
    "stops",
    "review",
    "team",
    "projects",
    "insights",
    "palace",
    "memories",
    "dreams",
    "clients",
)


def share_in(repo, name, content, subject=""):
    """A teammate's rule file, committed if there is a subject."""
    (repo / ".agent-rules").mkdir(exist_ok=True)
    (repo / ".agent-rules" / name).write_text(content, encoding="utf-8")
    if subject:
        git(repo, "add", ".agent-rules")
        git(repo, "commit", "-m", subject)


@contextmanager
def running(*arguments):
    """Gives the link that the command prints."""
    command = [
        script("agent-recall"),
        "--json",
        "dashboard",
        "--no-open",
        "--port",
        "0",
        *map(str, arguments),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
