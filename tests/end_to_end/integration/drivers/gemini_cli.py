from integration.drivers.base import Driver, program
from integration.scripted_model import Call

_COMMANDS = ("npm", "pnpm", "pytest", "ruff", "git")


class GeminiCli(Driver):
    name = "gemini-cli"

    def configure(self):
        self.environment |= {
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_API_KEY": "made-up",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
        allowed = ["invoke_agent", *(f"run_shell_command({command})" for command in _COMMANDS)]
        settings = {
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "tools": {"allowed": allowed, "useRipgrep": False},  # It might fetch ripgrep.
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        self.write_settings(".gemini/settings.json", settings)
        options = ["-m", "gemini-2.5-pro", "--approval-mode", "auto_edit", "-p"]
        return [program("INTEGRATION_NODE"), program("INTEGRATION_GEMINI"), *options]

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def write(self, name, text):
        return Call("write_file", {"file_path": str(self.repo / name), "content": text})

    def edit(self, name, old, new):
        change = {"old_string": old, "new_string": new, "instruction": "Change it."}
        return Call("replace", {"file_path": str(self.repo / name), **change})

    def delegate(self, task):
        return [Call("invoke_agent", {"agent_name": "generalist", "prompt": task})]

    def report(self, text):
        return Call("complete_task", {"result": {"response": text}})

    def mcp(self, tool, **arguments):
        return Call(f"mcp_agent-recall_{tool}", arguments)
