"""`setup` lets a client call the five default tools without asking, and no others."""

import json
import tomllib

import pytest

from agent_recall_mcp.tools import DEFAULT
from support.files import snapshot

TOOLS = [tool.name for tool in DEFAULT]
IN_CLAUDE = [f"mcp__agent-recall__{tool}" for tool in TOOLS]
CLIENTS = [f"--client={name}" for name in ("claude-code", "codex", "gemini-cli")]


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude" / "settings.json"


def load(file):
    return json.loads(file.read_bytes())


def change(file, **values):
    file.write_text(json.dumps((load(file) if file.exists() else {}) | values), encoding="utf-8")


def test_each_client_gets_the_five_by_name_and_loses_them_again(cli, settings, home):
    change(settings, permissions={"allow": [], "deny": ["WebFetch"]})
    before = snapshot(home)
    plan = cli("setup", *CLIENTS, "--dry-run").stdout
    assert IN_CLAUDE[1] in plan
    assert "--no-approve" in plan

    cli("setup", *CLIENTS, "--yes")
    assert load(settings)["permissions"] == {"allow": IN_CLAUDE, "deny": ["WebFetch"]}
    assert load(home / ".gemini/settings.json")["tools"] == {
        "allowed": [f"mcp_agent-recall_{t}" for t in TOOLS]
    }
    codex = tomllib.loads((home / ".codex/config.toml").read_text("utf-8"))["mcp_servers"]["agent-recall"]
    assert codex["tools"] == {tool: {"approval_mode": "approve"} for tool in TOOLS}

    cli("setup", "--remove", "--yes")
    assert snapshot(home) == before


def test_declining_adds_none_and_takes_back_ours(cli, home):
    assert "approv" not in cli("setup", *CLIENTS, "--yes", "--no-approve").stdout.replace(str(home), "")
    declined = snapshot(home)
    assert not any(b"agent-recall__" in data for path, data in declined.items() if path.suffix == ".json")
    assert len(cli.json("setup", "--yes")["files"]) == 3
    cli("setup", "--yes", "--no-approve")
    assert all(path.read_bytes().strip() == data.strip() for path, data in declined.items())


@pytest.mark.parametrize("was_set_up", [False, True])
def test_an_approval_that_the_user_gave_stays(cli, settings, was_set_up):
    if was_set_up:
        cli("setup", "--yes", "--no-approve")
    change(settings, permissions={"allow": [IN_CLAUDE[2]]})
    cli("setup", "--yes")
    change(settings, model="big")
    cli("setup", "--remove", "--yes")
    assert load(settings) == {"permissions": {"allow": [IN_CLAUDE[2]]}, "model": "big"}


def test_someone_elses_server_of_our_name_gets_none(cli, settings, home):
    change(home / ".claude.json", mcpServers={"agent-recall": {"command": "theirs"}})
    cli("setup", "--yes")
    assert "permissions" not in load(settings)


def test_the_rest_go_when_the_user_has_withdrawn_one(cli, settings):
    cli("setup", "--yes")
    change(settings, permissions={"allow": [*IN_CLAUDE[1:], "Edit"]})
    cli("setup", "--remove", "--yes")
    assert load(settings) == {"permissions": {"allow": ["Edit"]}}
