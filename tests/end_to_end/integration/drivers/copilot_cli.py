"""Copilot CLI, under a model that edits with patches."""

from integration.drivers.base import Driver, patch, program
from integration.scripted_model import Call


class CopilotCli(Driver):
    name = "copilot-cli"

    def configure(self):
        self.environment |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_PROVIDER_WIRE_API": "responses",
            "COPILOT_MODEL": "gpt-5.4",
        }
        return [program("INTEGRATION_COPILOT"), "--allow-all", "--no-auto-update", "-p"]

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run it"})

    def write(self, name, text):
        return Call("apply_patch", patch(f"Add File: {name}", f"+{text}"))

    def edit(self, name, old, new):
        return Call("apply_patch", patch(f"Update File: {name}", "@@", f"-{old}", f"+{new}"))

    def delegate(self, task):
        agent = {"name": "errand", "agent_type": "general-purpose", "mode": "sync"}
        return [Call("task", {"description": "An errand", "prompt": task, **agent})]

    def mcp(self, tool, **arguments):
        return Call(f"agent-recall-{tool}", arguments)
