import yaml

from integration.drivers.base import GIVE_UP_SECONDS, Driver, program
from integration.scripted_model import Call


class Hermes(Driver):
    name = "hermes"

    def configure(self):
        self.environment["HERMES_ACCEPT_HOOKS"] = "1"
        model = {"provider": "custom", "default": "hermes-4-70b", "context_length": 128_000}
        settings = {
            "model": {**model, "base_url": f"{self.model.url}/v1", "api_key": "made-up"},
            # Each of these would download something.
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
            "lsp": {"enabled": False},
            "skills": {"creation_nudge_interval": 0},  # Its reviewing agent would take steps from the script.
            "agent": {"verify_on_stop": False},  # It would hold the turn before we do.
            "mcp_discovery_timeout": 120,
        }
        (self.home / ".hermes").mkdir()
        (self.home / ".hermes" / "config.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        # Its login shell would reset PATH, and find the real npm.
        (self.home / ".profile").write_text(f"export PATH='{self.environment['PATH']}'\n", encoding="utf-8")
        return [program("INTEGRATION_HERMES"), "chat", "-Q", "--yolo", "-q"]

    def shell(self, command):
        return Call("terminal", {"command": command})

    def write(self, name, text):
        return Call("write_file", {"path": str(self.repo / name), "content": text})

    def edit(self, name, old, new):
        change = {"mode": "replace", "old_string": old, "new_string": new}
        return Call("patch", {"path": str(self.repo / name), **change})

    def delegate(self, task):
        def wait(_):  # The subagent runs in the background, and would end with its parent.
            self.model.subagent_done.wait(GIVE_UP_SECONDS)
            return self.shell("true")

        return [Call("delegate_task", {"goal": task}), wait]

    def mcp(self, tool, **arguments):
        return Call(f"mcp__agent_recall__{tool}", arguments)
