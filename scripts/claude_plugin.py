"""Writes the Claude Code plugin from what `setup` installs, so that the two cannot drift apart."""

import json
from pathlib import Path

from agent_recall_cli.clients.table import HOSTS
from agent_recall_cli.setup import agent_files
from agent_recall_core import __version__
from agent_recall_core.plugins import Launch

ROOT = Path(__file__).parents[1]
PLUGIN = ROOT / "claude-plugin"
ABOUT = {
    "name": "agent-recall",
    "description": "A local memory that makes corrections stick. Needs the agent-recall command on PATH.",
}
AUTHOR = {"name": "AgentRecall"}


def render() -> dict[Path, str]:
    launch = Launch(["agent-recall", "hook", "--client", "claude-code"], ["agent-recall-mcp"])
    hooks, server = {}, {}
    claude_code = next(host for host in HOSTS if host.name == "claude-code")
    for file, settings in zip(claude_code.settings_files(""), (hooks, server), strict=True):
        file.add(settings, launch)
    values = {
        ROOT / ".claude-plugin/marketplace.json": {
            **ABOUT,
            "owner": AUTHOR,
            "plugins": [{**ABOUT, "source": f"./{PLUGIN.name}"}],
        },
        PLUGIN / ".claude-plugin/plugin.json": {
            **ABOUT,
            "version": __version__,
            "author": AUTHOR,
            "license": "MIT",
        },
        PLUGIN / "hooks/hooks.json": hooks,
        PLUGIN / ".mcp.json": server,
    }
    manifests = {path: json.dumps(value, indent=2) + "\n" for path, value in values.items()}
    return manifests | {PLUGIN / name: text for name, text in agent_files.texts("agent-recall")}


if __name__ == "__main__":
    for path, text in render().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
