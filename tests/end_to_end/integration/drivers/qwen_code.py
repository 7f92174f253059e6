from integration.drivers.base import Driver, program
from integration.scripted_model import Call


class QwenCode(Driver):
    name = "qwen-code"

    def configure(self):
        self.environment |= {
            "OPENAI_BASE_URL": f"{self.model.url}/v1",
            "OPENAI_API_KEY": "made-up",
            "OPENAI_MODEL": "qwen3-coder-plus",
        }
        settings = {
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False},
            "memory": {"enableManagedAutoMemory": False},  # Its own agent would take steps from the script.
            "permissions": {"allow": ["run_shell_command", "write_file", "edit", "agent"]},
            "security": {"auth": {"selectedType": "openai"}},
        }
        self.write_settings(".qwen/settings.json", settings)
        return [program("INTEGRATION_NODE"), program("INTEGRATION_QWEN"), "--approval-mode=auto-edit", "-p"]

    def shell(self, command):
        return Call("run_shell_command", {"command": command, "is_background": False})

    def write(self, name, text):
        return Call("write_file", {"file_path": str(self.repo / name), "content": text})

    def edit(self, name, old, new):
        return Call("edit", {"file_path": str(self.repo / name), "old_string": old, "new_string": new})

    def delegate(self, task):
        agent = {"subagent_type": "general-purpose", "run_in_background": False}
        return [Call("agent", {"description": "An errand", "prompt": task, **agent})]

    def mcp(self, tool, **arguments):
        return Call(f"mcp__agent-recall__{tool}", arguments)
