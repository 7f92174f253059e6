"""Runs the real Claude Code headless, against a scripted model and nothing else."""

import json
import os
import subprocess
import threading
import time
from contextlib import contextmanager

from integration.scripted_model import bash

_GIVE_UP_SECONDS = 300
_SWITCHED_OFF = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_TELEMETRY": "1",
}


class RealClaude:
    shell = staticmethod(bash)

    def __init__(self, program, model, home, repo, tools):
        self.program, self.model, self.repo = program, model, repo
        # Nothing is inherited, so the client cannot find a developer's login or settings.
        self.environment = {
            "HOME": str(home),
            "TMPDIR": str(home.parent),
            "PATH": os.pathsep.join([str(tools), os.defpath]),
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_AUTH_TOKEN": "made-up",
            **_SWITCHED_OFF,
        }

    def ask(self, prompt, *calls):
        """A whole session of one turn."""
        with self.session() as session:
            return session.ask(prompt, *calls)

    def run(self, *arguments):
        """One of its commands that needs no model."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_GIVE_UP_SECONDS,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def session(self):
        """One process for several turns. `--resume` would brief the agent anew before each of them."""
        streaming = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"]
        with subprocess.Popen(
            [self.program, *streaming, "--include-hook-events", "--permission-mode=default"],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            watchdog = threading.Timer(_GIVE_UP_SECONDS, process.kill)
            watchdog.start()
            try:
                yield Session(process, self.model)
                process.communicate()
            finally:
                watchdog.cancel()
                process.kill()
        assert process.returncode == 0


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
