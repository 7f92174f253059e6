import json
import subprocess
import sys
from contextlib import closing

from agent_recall_core import api
from agent_recall_dashboard.client_status import survey
from agent_recall_dashboard.view import View


def states(shop):
    return {client.name: client.state for client in survey(shop.store)}


def test_all_clients_follow_setup_and_its_removal(shop, cli, visitor):
    assert list(states(shop).values()) == ["absent"] * 15
    cli("setup", "--yes", *(f"--client={name}" for name in states(shop)))
    assert set(states(shop).values()) == {"connected"}
    assert "15 of 15 clients set up" in visitor.read("clients")
    cli("setup", "--remove", "--yes")
    assert set(states(shop).values()) <= {"found", "absent"}
    with_hooks = {client.name for client in survey(shop.store) if client.has_hooks}
    assert with_hooks == {
        "claude-code",
        "codex",
        "cursor",
        "gemini-cli",
        "vscode",
        "copilot-cli",
        "qwen-code",
        "opencode",
        "hermes",
    }


def test_settings_as_people_leave_them(shop, cli, home):
    cli("setup", "--yes", "--client=cursor")
    (home / ".cursor" / "hooks.json").unlink()
    files = {
        ".claude.json": json.dumps({"mcpServers": {"agent-recall": {"command": "npx", "args": ["other"]}}}),
        ".codex/config.toml": "[mcp_servers.agent-recall",
        ".openclaw/openclaw.json": """// it's mine
            {mcp: {servers: {\t'agent-recall': {command: "/a//b/agent-recall-mcp", /* ours */ },},},}""",
    }
    for path, text in files.items():
        (home / path).parent.mkdir(exist_ok=True)
        (home / path).write_text(text, encoding="utf-8")
    found = {name: state for name, state in states(shop).items() if state != "absent"}
    assert found == {
        "openclaw": "connected",
        "cursor": "partly",
        "codex": "unreadable",
        "claude-code": "found",
    }


def test_commands_to_copy_name_a_store_that_lies_elsewhere(shop, tmp_path):
    with closing(api.Store(tmp_path / "my store")) as store:
        line = View(api.Memory(store), token="any").command("agent-recall setup")
    assert line == f"agent-recall setup --root '{tmp_path / 'my store'}'"
    assert View(shop, token="any").command("agent-recall setup") == "agent-recall setup"


def test_without_adapters_the_guide_says_what_to_install(visitor, shop, monkeypatch):
    monkeypatch.setattr(shop.store.plugins, "collect", lambda hook: [])
    assert "The command line is not installed here" in visitor.read("clients")


def test_it_runs_as_a_module(shop, tmp_path):
    file = tmp_path / "page.html"
    subprocess.run([sys.executable, "-m", "agent_recall_dashboard", "--export", file], check=True)
    assert "No rules yet" in file.read_text(encoding="utf-8")
