"""Where each client keeps its settings, and how it wants our entries written."""

from agent_recall_cli.clients import COPILOT_HOOK_FILES
from agent_recall_cli.clients.approvals import AllowList, ApprovalModes
from agent_recall_cli.clients.entries import Hooks, Server
from agent_recall_cli.clients.host import File, Host

_STDIO = {"type": "stdio"}
_COPILOT_HOOKS = Hooks(nested=False, timeout=15)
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
                hooks=Hooks(timeout=15, starter="git-bash"),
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
        signs=["{app}/Code/User", "{app}/Code - Insiders/User"],
        files=[
            File(["{home}/.copilot/hooks/" + COPILOT_HOOK_FILES["vscode"]], "json5", hooks=_COPILOT_HOOKS),
            File(
                ["{app}/Code/User/mcp.json", "{app}/Code - Insiders/User/mcp.json"],
                "json5",
                server=Server(["servers"], extra=_STDIO),
            ),
        ],
    ),
    Host(
        "windsurf",
        "Windsurf",
        signs=["{home}/.codeium/windsurf", "{devin}"],
        files=[
            File(
                ["{home}/.codeium/windsurf/mcp_config.json", "{devin}/mcp_config.json"],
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
            File(
                ["{codex}/config.toml"],
                "toml",
                server=Server(["mcp_servers"], forwards="env_vars"),
                approvals=ApprovalModes(),
            ),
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
                Server(forwards="$NAME"),
                Hooks(timeout=15_000),
                approvals=AllowList(["tools", "allowed"], "mcp_agent-recall_"),
            )
        ],
        agent_folder="{gemini}/.gemini",
        agent_files=["skills"],
    ),
    Host(
        "copilot-cli",
        "Copilot CLI",
        # Not the folder itself, which VS Code's hooks bring about.
        signs=["{copilot}/config.json", "{copilot}/settings.json", "{copilot}/mcp-config.json"],
        files=[
            File(["{copilot}/hooks/" + COPILOT_HOOK_FILES["copilot-cli"]], hooks=_COPILOT_HOOKS),
            File(
                ["{copilot}/mcp-config.json"],
                "json5",
                Server(extra={"type": "local", "tools": ["*"]}),
            ),
        ],
        agent_folder="{copilot}",
        agent_files=["skills"],
    ),
    Host(
        "qwen-code",
        "Qwen Code",
        signs=["{qwen}"],
        files=[
            File(
                ["{qwen}/settings.json"],
                "json5",
                Server(extra={"alwaysLoadTools": True}),
                Hooks(timeout=15),
                approvals=AllowList(["permissions", "allow"], "mcp__agent-recall__"),
            )
        ],
        agent_folder="{qwen}",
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
            ),
            File(
                ["{xdg}/opencode/agent-recall.json"],
                hooks=Hooks(nested=False, timeout=15, starter="arguments"),
            ),
        ],
        agent_folder="{xdg}/opencode",
        agent_files=["plugins", "skills"],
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
        files=[
            File(
                ["{hermes}/config.yaml"],
                "yaml",
                Server(["mcp_servers"], forwards="${NAME}"),
                Hooks(nested=False, timeout=15, starter="words"),
            )
        ],
        advice="Hermes asks you once about each hook, when it next starts.",
    ),
    Host(
        "openclaw",
        "OpenClaw",
        signs=["{openclaw}", "{openclaw_config}"],
        files=[File(["{openclaw_config}"], "json5", Server(["mcp", "servers"]))],
    ),
]
