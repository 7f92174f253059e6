"""Our entries in Claude Code's settings: the hooks, and the MCP server."""

import os
import re
import shlex
from typing import Any

from agent_recall_cli.clients.claude_code import EVENTS
from agent_recall_core.plugins import Launch, SettingsFile

_SERVER = "agent-recall"
_TIMEOUT_SECONDS = 15
_TOOL_SETS = ("--full", "--legacy")
# Whatever its path, so that an entry from an environment that is gone is replaced too.
_OUR_COMMAND = re.compile(r"(?:agent-recall(?:\.exe)?'?|-m agent_recall_cli) hook --client claude-code\b")


def claude_folder(home: str) -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(home, ".claude")


def settings_files(home: str) -> list[SettingsFile]:
    moved = os.environ.get("CLAUDE_CONFIG_DIR")
    return [
        SettingsFile(os.path.join(claude_folder(home), "settings.json"), _add_hooks, _remove_hooks),
        SettingsFile(os.path.join(moved or home, ".claude.json"), _add_server, _remove_server),
    ]


def _add_hooks(settings: dict[str, Any], launch: Launch) -> None:
    # The command runs in a POSIX shell, which on Windows is Git Bash.
    handler = {"type": "command", "command": shlex.join(launch.hook), "timeout": _TIMEOUT_SECONDS}
    for event in EVENTS:
        groups = settings.setdefault("hooks", {}).setdefault(event, [])
        ours = [each for group in groups for each in group.get("hooks", ()) if _is_ours(each)]
        for existing in ours:
            existing["command"] = handler["command"]
        if not ours:
            groups.append({"hooks": [dict(handler)]})


def _remove_hooks(settings: dict[str, Any]) -> None:
    hooks = settings.get("hooks", {})
    for event in EVENTS.keys() & hooks.keys():
        for group in [group for group in hooks[event] if any(map(_is_ours, group.get("hooks", ())))]:
            group["hooks"] = [each for each in group["hooks"] if not _is_ours(each)]
            if not group["hooks"]:
                hooks[event].remove(group)
            if not hooks[event]:
                del hooks[event]
            if not hooks:
                del settings["hooks"]


def _is_ours(handler: dict[str, Any]) -> bool:
    return bool(_OUR_COMMAND.search(str(handler.get("command"))))


def _add_server(settings: dict[str, Any], launch: Launch) -> None:
    entry = settings.setdefault("mcpServers", {}).setdefault(_SERVER, {})
    chosen = [flag for flag in _TOOL_SETS if _is_our_server(entry) and flag in entry.get("args", ())]
    entry.update(type="stdio", command=launch.server[0], args=[*launch.server[1:], *chosen])


def _remove_server(settings: dict[str, Any]) -> None:
    servers = settings.get("mcpServers", {})
    if _is_our_server(servers.get(_SERVER, {})):
        del servers[_SERVER]
        if not servers:
            del settings["mcpServers"]


def _is_our_server(entry: dict[str, Any]) -> bool:
    program = os.path.basename(str(entry.get("command")))
    return program.startswith("agent-recall-mcp") or "agent_recall_mcp" in entry.get("args", ())
