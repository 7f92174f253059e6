from integration.drivers.base import Driver, program
from integration.scripted_model import Call

_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")


class OpenCode(Driver):
    name = "opencode"

    def configure(self):
        self.environment |= {f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF}
        self.environment["npm_config_offline"] = "true"  # It would fetch the types for plugins.
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "made-up"},
            "models": {"claude-sonnet-4-5": {}},
        }
        settings = {"provider": {"scripted": provider}, "model": "scripted/claude-sonnet-4-5"}
        self.write_settings(
            ".config/opencode/opencode.json", {**settings, "permission": "allow", "share": "disabled"}
        )
        return [program("INTEGRATION_OPENCODE"), "run"]

    def shell(self, command):
        return Call("bash", {"command": command})

    def write(self, name, text):
        return Call("write", {"filePath": str(self.repo / name), "content": text})

    def edit(self, name, old, new):
        return Call("edit", {"filePath": str(self.repo / name), "oldString": old, "newString": new})

    def delegate(self, task):
        return [Call("task", {"description": "An errand", "prompt": task, "subagent_type": "general"})]

    def mcp(self, tool, **arguments):
        return Call(f"agent-recall_{tool}", arguments)
