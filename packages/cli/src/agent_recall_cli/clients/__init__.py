"""Adapters for coding agents. A hook imports only the one that it needs."""

import os

from agent_recall_cli.clients.base import Adapter, Fields

DEFAULT = "claude-code"
ADAPTERS = {
    DEFAULT: "ClaudeCode",
    "codex": "Codex",
    "gemini-cli": "GeminiCli",
    "copilot-cli": "CopilotCli",
    "qwen-code": "QwenCode",
    "opencode": "OpenCode",
    "hermes": "Hermes",
    "cursor": "Cursor",
    "vscode": "VsCode",
    "devin": "Devin",
}
COPILOT_HOOK_FILES = {"vscode": "agent-recall.json", "copilot-cli": "agent-recall-cli.json"}
"""They lie in one folder, and each of the two clients runs both."""
_DEVIN_TOOLS = ("exec", "write", "edit", "read", "write_to_process", "run_subagent")


def adapter(name: str) -> Adapter | None:
    """The built-in adapter for a client's hooks, found without loading the plugins."""
    if name not in ADAPTERS:
        return None
    # `importlib` would add to every hook's start-up.
    module = __import__(f"{__name__}.{name.replace('-', '_')}", fromlist=[ADAPTERS[name]])
    found: Adapter = getattr(module, ADAPTERS[name])()
    return found


def sender_of(payload: Fields, named: str = DEFAULT) -> str:
    """Who sent a payload to the hook of the `named` client. Some clients run the hook files of others."""
    if named != DEFAULT and named not in COPILOT_HOOK_FILES:
        return named
    transcript = str(payload.get("transcript_path")).replace("\\", "/")
    if named in COPILOT_HOOK_FILES:
        return _copilot_or_vscode(payload, transcript, named)
    if "cursor_version" in payload or "conversation_id" in payload:
        return "cursor"
    if "/.claude/projects/" in transcript:
        return DEFAULT
    if "/.qwen/" in transcript:
        return "qwen-code"
    if "turn_id" in payload or "/rollout-" in transcript:
        return "codex"
    if str(payload.get("hook_event_name")).startswith(("Before", "After")) or "/.gemini/" in transcript:
        return "gemini-cli"
    if "prompt_id" not in payload and ("hookEventName" in payload or "timestamp" in payload):
        return _copilot_or_vscode(payload, transcript, "vscode")
    is_devin = "DEVIN_PROJECT_DIR" in os.environ or payload.get("tool_name") in _DEVIN_TOOLS
    return "devin" if is_devin else DEFAULT


def has_own_hook(sender: str, named: str) -> bool:
    """Whether the sender also runs a hook file that was written for it, so that this one may stay silent."""
    if sender == named or not {sender, named} <= COPILOT_HOOK_FILES.keys():
        return False
    from agent_recall_cli.clients.copilot_cli import copilot_home

    try:
        with open(os.path.join(copilot_home(), "hooks", COPILOT_HOOK_FILES[sender]), "rb") as file:
            return f"--client {sender}".encode() in file.read()
    except OSError:
        return False


def _copilot_or_vscode(payload: Fields, transcript: str, otherwise: str) -> str:
    if "/session-state/" in transcript or {"tool_result", "agentName", "initial_prompt"} & payload.keys():
        return "copilot-cli"
    if "hookEventName" in payload or "copilot-chat" in transcript:
        return "vscode"
    is_copilots_tool = payload.get("tool_name") in ("Bash", "Write", "Edit", "Read", "Agent")
    return "copilot-cli" if is_copilots_tool or "COPILOT_CLI" in os.environ else otherwise
