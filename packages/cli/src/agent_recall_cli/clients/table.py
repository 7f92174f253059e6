"""Where each client keeps its settings, and how it wants our entries written."""

from agent_recall_cli.clients.approvals import AllowList, ApprovalModes
from agent_recall_cli.clients.entries import Hooks, Server
from agent_recall_cli.clients.host import File, Host

_STDIO = {"type": "stdio"}
_CLINE_EXTENSION = "{app}/Code/User/globalStorage/saoudrizwan.claude-dev"
_CLAUDE_FROM_THE_STORE = "{local}/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude"

HOSTS = [
    Host(
        "claude-code",
        "Claude Code",
        signs=["{claude}", "{claude_state}/.claude.json"],
        files=[
            File(
                ["{claude}/settings.json"],
                hooks=Hooks(timeout=15, always_posix=True),
                approvals=AllowList(["permissions", "allow"], "mcp__agent-recall__"),
            ),
            File(["{claude_state}/.claude.json"], server=Server(extra=_STDIO)),
        ],
        agent_folder="{claude}",
        agent_files=["commands", "skills"],
    ),
    Host(
        "claude-desktop",
        "Claude Desktop",
        signs=["{app}/Claude", _CLAUDE_FROM_THE_STORE],
        files=[
            File(
                [
                    "{app}/Claude/claude_desktop_config.json",
                    _CLAUDE_FROM_THE_STORE + "/claude_desktop_config.json",
                ],
                server=Server(),
            )
        ],
    ),
    Host(
        "cursor",
        "Cursor",
        signs=["{home}/.cursor"],
        files=[
            File(["{home}/.cursor/hooks.json"], "json5", hooks=Hooks(nested=False), required={"version": 1}),
            File(["{home}/.cursor/mcp.json"], "json5", server=Server()),
        ],
    ),
    Host(
        "vscode",
        "VS Code",
        signs=["{app}/Code/User"],
        files=[
            File(["{home}/.copilot/hooks/agent-recall.json"], "json5", hooks=Hooks(nested=False, timeout=15)),
            File(["{app}/Code/User/mcp.json"], "json5", server=Server(["servers"], extra=_STDIO)),
        ],
    ),
    Host(
        "windsurf",
        "Windsurf",
        signs=["{home}/.codeium/windsurf", "{home}/.config/devin"],
        files=[
            File(
                ["{home}/.codeium/windsurf/mcp_config.json", "{home}/.config/devin/mcp_config.json"],
                server=Server(),
            )
        ],
    ),
    Host(
        "codex",
        "Codex",
        signs=["{codex}"],
        files=[
            File(["{codex}/hooks.json"], hooks=Hooks(timeout=15, closing_timeout=3)),
            File(["{codex}/config.toml"], "toml", server=Server(["mcp_servers"]), approvals=ApprovalModes()),
        ],
        agent_folder="{codex}",
        agent_files=["skills"],
        advice="Codex runs a hook only once you have trusted it: type /hooks there.",
    ),
    Host(
        "gemini-cli",
        "Gemini CLI",
        signs=["{gemini}/.gemini"],
        files=[
            File(
                ["{gemini}/.gemini/settings.json"],
                "json5",
                Server(),
                Hooks(timeout=15_000),
                approvals=AllowList(["tools", "allowed"], "mcp_agent-recall_"),
            )
        ],
        agent_folder="{gemini}/.gemini",
        agent_files=["skills"],
    ),
    Host(
        "opencode",
        "OpenCode",
        signs=["{xdg}/opencode"],
        files=[
            File(
                ["{xdg}/opencode/opencode.json", "{xdg}/opencode/opencode.jsonc"],
                "json5",
                Server(["mcp"], extra={"type": "local"}, one_list=True),
            )
        ],
    ),
    Host(
        "cline",
        "Cline",
        signs=["{home}/.cline", _CLINE_EXTENSION],
        files=[
            File(
                [
                    "{home}/.cline/data/settings/cline_mcp_settings.json",
                    _CLINE_EXTENSION + "/settings/cline_mcp_settings.json",
                ],
                server=Server(),
            )
        ],
    ),
    Host(
        "zed",
        "Zed",
        signs=["{zed}"],
        files=[File(["{zed}/settings.json"], "json5", Server(["context_servers"]))],
    ),
    Host(
        "continue",
        "Continue",
        signs=["{home}/.continue"],
        files=[
            File(
                # A new config.yaml would hide the config.json of earlier versions.
                ["{home}/.continue/mcpServers/agent-recall.yaml", "{home}/.continue/config.yaml"],
                "yaml",
                Server(listed=True),
                required={"name": "AgentRecall", "version": "1.0.0", "schema": "v1"},
            )
        ],
    ),
    Host(
        "hermes",
        "Hermes",
        signs=["{hermes}"],
        files=[File(["{hermes}/config.yaml"], "yaml", Server(["mcp_servers"]))],
    ),
    Host(
        "openclaw",
        "OpenClaw",
        signs=["{home}/.openclaw"],
        files=[File(["{home}/.openclaw/openclaw.json"], "json5", Server(["mcp", "servers"]))],
    ),
]
