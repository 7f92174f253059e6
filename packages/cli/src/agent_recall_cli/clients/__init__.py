"""Adapters for coding agents. A hook imports only the one that it needs."""

from __future__ import annotations

import sys

TYPE_CHECKING = False  # Spares a hook the import of `typing`.
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from agent_recall_cli.clients.claude_code import ClaudeCode

DEFAULT = "claude-code"
_ADAPTERS = {
    DEFAULT: "ClaudeCode",
    "codex": "Codex",
    "gemini-cli": "GeminiCli",
    "cursor": "Cursor",
    "vscode": "VsCode",
}


def adapter(name: str) -> ClaudeCode | None:
    """The built-in adapter for a client's hooks, found without loading the plugins."""
    if name not in _ADAPTERS:
        return None
    module = f"{__name__}.{name.replace('-', '_')}"
    __import__(module)
    found: ClaudeCode = getattr(sys.modules[module], _ADAPTERS[name])()
    return found


def sender_of(payload: Mapping[str, Any]) -> str:
    """Who sent a payload that came through Claude Code's hook file, which other clients run too."""
    transcript = str(payload.get("transcript_path")).replace("\\", "/")
    if "cursor_version" in payload or "conversation_id" in payload:
        return "cursor"
    if "prompt_id" in payload or "/.claude/projects/" in transcript:
        return DEFAULT
    if "turn_id" in payload or "/rollout-" in transcript:
        return "codex"
    if str(payload.get("hook_event_name")).startswith(("Before", "After")) or "/.gemini/" in transcript:
        return "gemini-cli"
    return "vscode" if "hookEventName" in payload or "timestamp" in payload else DEFAULT
