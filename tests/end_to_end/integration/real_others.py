"""Runs the real Codex and Gemini CLI headless, against a scripted model and nothing else."""

import json
import os
import shutil
import subprocess
import threading

import tomlkit

from integration.scripted_model import Call

_GIVE_UP_SECONDS = 300


class Headless:
    def __init__(self, command, model, home, repo, tools, **variables):
        self.command, self.model, self.repo, self.tools = command, model, repo, tools
        # Nothing is inherited, so the client cannot find a developer's login or settings.
        path = os.pathsep.join([str(tools), os.defpath])
        self.environment = {"HOME": str(home), "TMPDIR": str(home.parent), "PATH": path, **variables}
        self.environment["AGENT_RECALL_CAPTURE_HEADLESS"] = "1"
        self.output = ""

    def ask(self, prompt, *calls):
        """A session of one turn, in which the model makes these calls. Returns the requests that it got."""
        earlier = len(self.model.requests)
        self.model.script.extend(calls)
        done = subprocess.run(
            [*self.command, prompt],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_GIVE_UP_SECONDS,
        )
        self.output = done.stdout + done.stderr
        assert done.returncode == 0, self.output
        assert not self.model.script, f"the turn ended before the script did: {self.output}"
        return self.model.requests[earlier:]


class RealCodex(Headless):
    def __init__(self, program, model, home, repo, tools):
        super().__init__([program, "exec"], model, home, repo, tools, SCRIPTED_KEY="made-up")
        self.config = home / ".codex" / "config.toml"
        self.config.parent.mkdir()
        features = "daemon_auto_start daemon_updates apps plugins remote_plugin unbounded_connection_retries"
        provider = {"name": "scripted", "base_url": f"{model.url}/v1", "wire_api": "responses"}
        settings = {
            "model": "scripted",
            "model_provider": "scripted",
            # Its sandbox needs kernel features that a container may lack, and the script is our own.
            "sandbox_mode": "danger-full-access",
            "check_for_update_on_startup": False,
            "analytics": {"enabled": False},
            "feedback": {"enabled": False},
            "features": dict.fromkeys(features.split(), False),
            "model_providers": {"scripted": {**provider, "env_key": "SCRIPTED_KEY"}},
        }
        self.config.write_text(tomlkit.dumps(settings), encoding="utf-8")

    @staticmethod
    def shell(command):
        # A login shell would reset PATH, and find the real npm.
        return Call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})

    def write(self, name, text):
        return self.shell(f"echo {text} > {name}")

    @staticmethod
    def remember(**arguments):
        return Call("remember", arguments, namespace="mcp__agent_recall")

    def trust_hooks(self):
        """What the user does with /hooks. Codex is also made to wait for the MCP server."""
        settings = tomlkit.parse(self.config.read_text("utf-8"))
        settings["hooks"] = {
            "state": {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in self._hooks()}
        }
        settings["mcp_servers"]["agent-recall"].update(required=True, startup_timeout_sec=120)
        self.config.write_text(tomlkit.dumps(settings), encoding="utf-8")

    def ask_about_every_tool(self):
        settings = tomlkit.parse(self.config.read_text("utf-8"))
        settings["sandbox_mode"] = "read-only"
        settings["mcp_servers"]["agent-recall"]["default_tools_approval_mode"] = "prompt"
        self.config.write_text(tomlkit.dumps(settings), encoding="utf-8")

    def _hooks(self):
        with subprocess.Popen(
            [self.command[0], "app-server"],
            cwd=self.repo,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as server:

            def send(**message):
                print(json.dumps(message), file=server.stdin, flush=True)
                answers = map(json.loads, server.stdout)
                return "id" in message and next(each for each in answers if each.get("id") == message["id"])

            watchdog = threading.Timer(_GIVE_UP_SECONDS, server.kill)
            watchdog.start()
            try:
                send(id=1, method="initialize", params={"clientInfo": {"name": "test", "version": "1"}})
                send(method="initialized")
                [listed] = send(id=2, method="hooks/list", params={"cwds": [str(self.repo)]})["result"][
                    "data"
                ]
                server.communicate()
            finally:
                watchdog.cancel()
                server.kill()
        assert (listed["warnings"], listed["errors"]) == ([], [])
        return listed["hooks"]


class RealGemini(Headless):
    def __init__(self, program, model, home, repo, tools):
        options = ["-m", "gemini-2.5-pro", "--approval-mode", "auto_edit", "-p"]
        super().__init__(
            [shutil.which("node"), program, *options],
            model,
            home,
            repo,
            tools,
            GOOGLE_GEMINI_BASE_URL=model.url,
            GEMINI_API_KEY="made-up",
            GEMINI_CLI_TRUST_WORKSPACE="true",
        )
        commands = ("npm install", "pnpm install", "pytest", "ruff check", "git")
        allowed = [f"run_shell_command({command})" for command in commands]
        settings = {
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "tools": {"allowed": allowed, "useRipgrep": False},  # It might fetch ripgrep.
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        (home / ".gemini").mkdir()
        (home / ".gemini" / "settings.json").write_text(json.dumps(settings, indent=2), encoding="utf-8")

    @staticmethod
    def shell(command):
        return Call("run_shell_command", {"command": command})

    def write(self, name, text):
        return Call("write_file", {"file_path": str(self.repo / name), "content": text})

    @staticmethod
    def remember(**arguments):
        return Call("mcp_agent-recall_remember", arguments)
