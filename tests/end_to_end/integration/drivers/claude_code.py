"""Claude Code: headless, for one turn or several, and in its terminal UI."""

import json
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from integration.drivers.base import GIVE_UP_SECONDS, Driver, program
from integration.scripted_model import Call
from support.programs import run

_SWITCHED_OFF = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_TELEMETRY": "1",
}


class ClaudeCode(Driver):
    name = "claude-code"

    def configure(self):
        self.environment |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_AUTH_TOKEN": "made-up",
            **_SWITCHED_OFF,
        }
        commands = [f"Bash({name}:*)" for name in ("npm", "pnpm", "pytest", "ruff", "git")]
        allowed = [*commands, "Agent", "Edit", "Write", "Monitor"]
        self.write_settings(".claude/settings.json", {"permissions": {"allow": allowed}})
        return [program("INTEGRATION_CLAUDE")]

    def shell(self, command):
        return Call("Bash", {"command": command})

    def write(self, name, text):
        return Call("Write", {"file_path": str(self.repo / name), "content": text})

    def edit(self, name, old, new):
        return Call("Edit", {"file_path": str(self.repo / name), "old_string": old, "new_string": new})

    def delegate(self, task):
        return [Call("Agent", {"description": "An errand", "prompt": task, "run_in_background": False})]

    def mcp(self, tool, **arguments):
        return Call(f"mcp__agent-recall__{tool}", arguments)

    def ask(self, prompt, *steps):
        with self.session() as session:
            session.servers()
            return session.ask(prompt, *steps)

    @contextmanager
    def session(self):
        """One process for several turns. `--resume` would brief the agent anew before each of them."""
        streaming = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"]
        with subprocess.Popen(
            [*self.command, *streaming, "--include-hook-events", "--permission-mode=default"],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            watchdog = threading.Timer(GIVE_UP_SECONDS, process.kill)
            watchdog.start()
            try:
                yield Session(process, self.model)
                process.communicate()
            finally:
                watchdog.cancel()
                process.kill()
        assert process.returncode == 0

    @contextmanager
    def terminal(self):
        """The client as a person runs it, under a tmux server of its own."""
        home = Path(self.environment["HOME"])
        state = json.loads((home / ".claude.json").read_text("utf-8"))
        state |= {
            "hasCompletedOnboarding": True,
            "projects": {str(self.repo): {"hasTrustDialogAccepted": True}},
        }
        (home / ".claude.json").write_text(json.dumps(state), encoding="utf-8")
        variables = {name: value for name, value in self.environment.items() if "HEADLESS" not in name}
        with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
            terminal = Terminal(f"{folder}/tmux", variables | {"LANG": "C.UTF-8"})
            size = ["-x", "160", "-y", "100"]
            terminal.tmux(
                "new-session", "-d", *size, "-c", self.repo, *self.command, "--permission-mode=default"
            )
            try:
                terminal.wait_for("for shortcuts")
                yield terminal
            finally:
                terminal.tmux("kill-server")


class Terminal:
    def __init__(self, socket, environment):
        self._socket, self._environment = socket, environment

    def tmux(self, *arguments):
        return run(shutil.which("tmux"), "-S", self._socket, *map(str, arguments), env=self._environment)

    def type(self, text):
        self.tmux("send-keys", "-l", text)
        self.wait_for(text)
        self.tmux("send-keys", "Enter")

    def reject(self, feedback):
        """Answer the permission dialog with its last choice, "No", and say why."""
        self.wait_for("Do you want to proceed?")
        while not re.search(r"❯ \d\. No", self.tmux("capture-pane", "-p")):
            self.tmux("send-keys", "Down")
            time.sleep(0.5)
        self.tmux("send-keys", "Tab")
        time.sleep(0.5)
        self.type(feedback)

    def wait_for(self, text):
        deadline = time.monotonic() + GIVE_UP_SECONDS / 3
        while text not in (screen := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.2)


class Session:
    def __init__(self, process, model):
        self._process, self._model = process, model
        self.output = []

    @property
    def hooks(self):
        """The client's report on each hook that it ran."""
        return [line for line in self.output if line.get("subtype") == "hook_response"]

    def ask(self, prompt, *calls):
        """Type a prompt, which the model answers with these calls. Returns the requests that it got."""
        earlier = len(self._model.requests)
        self._model.script.extend(calls)
        result = self._exchange("result", type="user", message={"role": "user", "content": prompt})
        assert not result["is_error"], result
        assert not self._model.script, "the turn ended before the script did"
        return self._model.requests[earlier:]

    def servers(self):
        """The state of each MCP server once it has started. The client does not wait for slow ones."""
        while True:
            answer = self._exchange(
                "control_response", type="control_request", request_id="1", request={"subtype": "mcp_status"}
            )
            states = {each["name"]: each["status"] for each in answer["response"]["response"]["mcpServers"]}
            if "pending" not in states.values():
                return states
            time.sleep(0.2)

    def _exchange(self, awaited, **message):
        print(json.dumps(message), file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            self.output.append(json.loads(line))
            if self.output[-1]["type"] == awaited:
                return self.output[-1]
        raise AssertionError(f"Claude Code stopped without a {awaited}, after {self.output[-3:]}")
