"""Codex, under a model whose one tool is a script that calls the others."""

import json
import os
import subprocess
import threading

import tomlkit

from integration.drivers.base import GIVE_UP_SECONDS, Driver, patch, program
from integration.scripted_model import Call

_SWITCHED_OFF = "daemon_auto_start daemon_updates apps plugins remote_plugin unbounded_connection_retries"


def _script(tool, arguments):
    source = (
        f"try {{ text(await tools.{tool}({json.dumps(arguments)})) }} catch (error) {{ text(String(error)) }}"
    )
    return Call("exec", '// @exec: {"yield_time_ms": 60000}\n' + source)


class Codex(Driver):
    name = "codex"

    def configure(self):
        self.environment["SCRIPTED_KEY"] = "made-up"
        provider = {"name": "scripted", "base_url": f"{self.model.url}/v1", "wire_api": "responses"}
        settings = {
            "model": "gpt-6-sol",
            "model_provider": "scripted",
            # Its sandbox needs kernel features that a container may lack, and the script is our own.
            "sandbox_mode": "danger-full-access",
            "check_for_update_on_startup": False,
            "analytics": {"enabled": False},
            "feedback": {"enabled": False},
            "features": dict.fromkeys(_SWITCHED_OFF.split(), False),
            "model_providers": {"scripted": {**provider, "env_key": "SCRIPTED_KEY"}},
        }
        self.config = self.home / ".codex" / "config.toml"
        self.config.parent.mkdir()
        self.config.write_text(tomlkit.dumps(settings), encoding="utf-8")
        return [program("INTEGRATION_CODEX"), "exec"]

    def shell(self, command):
        # A login shell would reset PATH, and find the real npm.
        return _script("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})

    def write(self, name, text):
        return _script("apply_patch", patch(f"Add File: {name}", f"+{text}"))

    def edit(self, name, old, new):
        return _script("apply_patch", patch(f"Update File: {name}", "@@", f"-{old}", f"+{new}"))

    def delegate(self, task):
        spawn = {"task_name": "errand", "message": task, "fork_turns": "none"}
        return [Call("spawn_agent", spawn, "collaboration"), Call("wait_agent", {}, "collaboration")]

    def mcp(self, tool, **arguments):
        return _script(f"mcp__agent_recall__{tool}", arguments)

    def accept_settings(self):
        """What the user does with /hooks. Codex is also made to wait for an MCP server that exists."""
        settings = tomlkit.parse(self.config.read_text("utf-8"))
        settings["hooks"] = {
            "state": {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in self._hooks()}
        }
        server = settings["mcp_servers"]["agent-recall"]
        server.update(required=os.path.exists(server["command"]), startup_timeout_sec=120)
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

            watchdog = threading.Timer(GIVE_UP_SECONDS, server.kill)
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
