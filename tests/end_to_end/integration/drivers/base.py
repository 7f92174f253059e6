"""What the scenario needs of a client: a way to run one turn, and the calls that its model would make."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from agent_recall_cli.clients.table import HOSTS

GIVE_UP_SECONDS = 300


def program(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} must name a copy of the client; `nox -s integration` installs one")
    return os.environ[variable]


class Driver:
    """Runs a real client headless, against a scripted model and nothing else.

    A subclass has `configure`, and the steps `shell`, `write`, `edit`, `delegate` and `mcp`. Each client
    permits the scripted calls, so that only we can stop one.
    """

    name: str
    """As `setup --client` takes it."""

    def __init__(self, model, home, repo, tools):
        self.model, self.home, self.repo = model, home, repo
        # Nothing is inherited, so the client cannot find a developer's login or settings.
        self.environment = {
            "HOME": str(home),
            "TMPDIR": str(home.parent),
            "PATH": os.pathsep.join([str(tools), os.defpath]),
            "AGENT_RECALL_CAPTURE_HEADLESS": "1",
        }
        self.output = ""
        self.command = self.configure()

    def set_up(self, cli):
        cli("setup", "--client", self.name, "--yes")
        self.accept_settings()

    def accept_settings(self):
        """What the user has to do in the client after `setup`."""

    def settings_files(self):
        [host] = (host for host in HOSTS if host.name == self.name)
        return [Path(file.path) for file in host.settings_files(str(self.home))]

    def report(self, text):
        """The step with which a subagent ends."""
        return text

    def write_settings(self, path, settings):
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(json.dumps(settings, indent=2), encoding="utf-8")

    def ask(self, prompt, *steps):
        """A session of one turn, in which the model takes these steps. Returns the requests that it got."""
        earlier = len(self.model.requests)
        self.model.script.extend(steps)
        self.output = self.run(prompt)
        return self.model.requests[earlier:]

    def run(self, *arguments):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=GIVE_UP_SECONDS,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr


def patch(header, *lines):
    return "\n".join(["*** Begin Patch", f"*** {header}", *lines, "*** End Patch"])
