"""Clients that cannot be run here. Each class sends the payloads of its client's documentation or source to
the hooks that `setup` wrote, and gives the model those parts of the answers that the client would."""

import json
import subprocess
import uuid

from agent_recall_cli.clients.entries import commands_in
from integration.drivers.base import Driver
from integration.scripted_model import Call, Request


class Replayed(Driver):
    hook_file: str
    shell_tool: str
    mcp = None

    def configure(self):
        return []

    def settings_files(self):
        return [self.home / self.hook_file]

    def shell(self, command):
        return Call(self.shell_tool, {"command": command})

    def run(self, prompt):
        self.session, self.turn = uuid.uuid4().hex, uuid.uuid4().hex
        self.transcript = self.home / f"{self.session}.jsonl"
        seen, holds = [self.start(), prompt, self.submit(prompt)], 0
        while reason := self.stop(self._converse(seen), holds):
            seen.append(reason)
            holds += 1
        self.send("SessionEnd")
        return ""

    def send(self, event, **fields):
        hooks = json.loads((self.home / self.hook_file).read_text("utf-8"))["hooks"]
        name, common = self.envelope(event)
        for entry in commands_in(hooks.get(name)):
            done = self._sh(entry["command"], json.dumps(common | fields))
            assert done.returncode == 0
            return json.loads(done.stdout or "{}")
        return {}

    def record(self, row):
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def start(self):
        return self.context(self.send("SessionStart", source="new"))

    def submit(self, prompt):
        return self.context(self.send("UserPromptSubmit", prompt=prompt))

    def start_subagent(self, task):
        return self.context(self.send("SubagentStart", agent_id="errand"))

    def context(self, answer):
        return answer.get("hookSpecificOutput", {}).get("additionalContext", "")

    def _converse(self, seen):
        """Until the model replies."""
        while isinstance(
            step := self.model.next_step(Request({"tools": [{}], "messages": list(seen)})), Call
        ):
            call = {"tool_name": step.tool, "tool_input": step.arguments, "tool_use_id": uuid.uuid4().hex}
            if not (result := self.refusal(call)):
                has_failed, output = self._perform(step)
                result = f"{output}\n{self.after(call, output, has_failed)}"
            seen.append({"role": "tool", "content": result})
        return step

    def _perform(self, call):
        """Whether it failed, and its output."""
        first, *rest = call.arguments.values()
        if call.tool == self.shell_tool:
            done = self._sh(first)
            return bool(done.returncode), done.stdout + done.stderr
        if "prompt" in call.arguments:
            return False, self._converse([self.start_subagent(first), first])
        file = self.repo / first
        if len(rest) == 1:
            file.parent.mkdir(exist_ok=True)
            file.write_text(rest[0], encoding="utf-8")
        elif rest[0] in file.read_text("utf-8"):
            file.write_text(file.read_text("utf-8").replace(*rest), encoding="utf-8")
        else:
            return True, "The text was not found."
        return False, "Saved."

    def _sh(self, line, stdin=""):
        options = {"cwd": self.repo, "env": self.environment, "encoding": "utf-8"}
        return subprocess.run(["sh", "-c", line], input=stdin, capture_output=True, **options)


class Cursor(Replayed):
    name, hook_file, shell_tool = "cursor", ".cursor/hooks.json", "Shell"

    def write(self, name, text):
        return Call("Write", {"path": name, "contents": text})

    def edit(self, name, old, new):
        return Call("StrReplace", {"path": name, "old_string": old, "new_string": new})

    def delegate(self, task):
        return [Call("Task", {"prompt": task})]

    def envelope(self, event):
        name = "beforeSubmitPrompt" if event == "UserPromptSubmit" else event[0].lower() + event[1:]
        ids = {"conversation_id": self.session, "generation_id": self.turn, "cursor_version": "3.20"}
        places = {"workspace_roots": [str(self.repo)], "transcript_path": str(self.transcript)}
        return name, {"hook_event_name": name, **ids, **places}

    def context(self, answer):
        return answer.get("additional_context", "")

    def submit(self, prompt):
        self.record({"role": "user", "message": {"content": f"<user_query>\n{prompt}\n</user_query>"}})
        return super().submit(prompt)

    def refusal(self, call):
        block = {"type": "tool_use", "name": call["tool_name"], "input": call["tool_input"]}
        self.record({"role": "assistant", "message": {"content": [block]}})
        answer = self.send("PreToolUse", **call)
        if call["tool_name"] == "Shell" and answer.get("permission") != "deny":
            answer = self.send("BeforeShellExecution", **call["tool_input"])
        if not answer.get("permission"):
            return ""
        self.send("PostToolUseFailure", **call, failure_type="permission_denied")
        return answer["user_message"]

    def after(self, call, output, has_failed):
        if has_failed:
            return self.context(self.send("PostToolUseFailure", **call, error_message=output))
        return self.context(self.send("PostToolUse", **call, tool_output=output))

    def stop(self, reply, holds):
        self.send("AfterAgentResponse", text=reply)
        return self.send("Stop", status="completed", loop_count=holds).get("followup_message")


class VsCode(Replayed):
    name, hook_file, shell_tool = "vscode", ".copilot/hooks/agent-recall.json", "run_in_terminal"

    def write(self, name, text):
        return Call("create_file", {"filePath": name, "content": text})

    def edit(self, name, old, new):
        return Call("replace_string_in_file", {"filePath": name, "oldString": old, "newString": new})

    def delegate(self, task):
        return [Call("runSubagent", {"prompt": task})]

    def envelope(self, event):
        places = {"cwd": str(self.repo), "transcript_path": str(self.transcript)}
        common = {"hookEventName": event, "sessionId": self.session, "timestamp": uuid.uuid4().hex, **places}
        return None if event == "SessionEnd" else event, common

    def start_subagent(self, task):
        return super().start_subagent(task) + self.submit(task)

    def refusal(self, call):
        return self.send("PreToolUse", **call).get("hookSpecificOutput", {}).get("permissionDecisionReason")

    def after(self, call, output, has_failed):
        if has_failed and call["tool_name"] != self.shell_tool:
            return ""
        response = f"{output}\nCommand exited with code 1" if has_failed else output
        return self.context(self.send("PostToolUse", **call, tool_response=response))

    def stop(self, reply, holds):
        self.record({"type": "assistant.message", "data": {"content": reply, "toolRequests": []}})
        return self.send("Stop", stop_hook_active=holds > 0).get("hookSpecificOutput", {}).get("reason")


class Devin(Replayed):
    name, hook_file, shell_tool = "devin", ".claude/settings.json", "exec"

    def set_up(self, cli):
        self.environment["DEVIN_PROJECT_DIR"] = str(self.repo)
        cli("setup", "--client", "claude-code", "--yes")

    def write(self, name, text):
        return Call("write", {"file_path": name, "content": text})

    def edit(self, name, old, new):
        return Call("edit", {"file_path": name, "old_string": old, "new_string": new})

    def delegate(self, task):
        return [Call("run_subagent", {"prompt": task})]

    def envelope(self, event):
        common = {"hook_event_name": event, "session_id": self.session, "prompt_id": self.turn}
        return None if event == "SubagentStart" else event, common

    def refusal(self, call):
        return self.send("PreToolUse", **call).get("reason")

    def after(self, call, output, has_failed):
        response = {"success": not has_failed, "output": output, "error": None}
        return self.context(self.send("PostToolUse", **call, tool_response=response))

    def stop(self, reply, holds):
        return self.send("Stop", stop_hook_active=holds > 0).get("reason")
