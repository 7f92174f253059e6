"""Hooks, servers and the nightly job stay on one store."""

import json
import shlex

import pytest

from agent_recall_core import api
from support.programs import script


@pytest.fixture
def vault(home):
    (home / "my vault").mkdir()
    return str(home / "my vault")


@pytest.fixture
def cursor(home):
    (home / ".cursor").mkdir()
    return Cursor(home / ".cursor")


class Cursor:
    def __init__(self, folder):
        self.hooks_file, self.servers_file = folder / "hooks.json", folder / "mcp.json"

    def hook(self):
        return shlex.split(json.loads(self.hooks_file.read_bytes())["hooks"]["stop"][0]["command"])[:-3]

    def server(self):
        return json.loads(self.servers_file.read_bytes())["mcpServers"]["agent-recall"]

    def set_server(self, entry):
        self.servers_file.write_text(json.dumps({"mcpServers": {"agent-recall": entry}}), encoding="utf-8")


def test_a_plain_setup_keeps_the_root_and_gives_it_to_a_new_client(cli, cursor, vault, home, repo):
    cli("--root", vault, "setup", "--yes")
    assert cli.json("setup", "--yes")["files"] == []
    (repo / "CLAUDE.md").write_text("Orders live in Postgres.\n", encoding="utf-8")
    cli("setup", "--client", "gemini-cli", "--yes", "--import")
    gemini = json.loads((home / ".gemini/settings.json").read_bytes())
    assert gemini["mcpServers"]["agent-recall"]["args"] == ["--root", vault]
    assert cli.json("--root", vault, "recall", "postgres")["results"]
    assert vault in cli("dream", "--schedule", "--scheduler", "cron", "--dry-run").stdout


def test_clients_that_were_given_different_stores_keep_them(cli, cursor, vault):
    cli("--root", vault, "setup", "--yes")
    cli("--root", vault + "2", "setup", "--client", "gemini-cli", "--yes")
    assert cli.json("setup", "--yes")["files"] == []


@pytest.mark.parametrize("is_ours", [True, False])
@pytest.mark.parametrize(
    ("arguments", "variable"), [([], "~/my vault"), ([], "${HOME}/my vault/"), (["--root=~/my vault"], "")]
)
def test_the_root_of_a_server_entry_goes_to_the_hooks_too(cli, cursor, vault, is_ours, arguments, variable):
    program, *first = [script("agent-recall-mcp")] if is_ours else ["npx", "agent-recall-mcp"]
    cursor.set_server({"command": program, "args": first + arguments, "env": {"AGENT_RECALL_ROOT": variable}})
    assert f"Its store is {vault}" in cli("setup", "--yes").stdout
    assert cursor.hook()[-2:] == cursor.server()["args"] == ["--root", vault]


def test_doctor_names_a_split_and_its_command_mends_it(cli, cursor, vault, root):
    cli("setup", "--yes")
    cursor.set_server(cursor.server() | {"env": {"AGENT_RECALL_ROOT": vault}})
    [problem] = cli.json("doctor", status=1)["problems"]
    assert f"{vault} for the MCP server and {root} for the hooks" in problem["message"]
    cli(*shlex.split(problem["message"].split("`")[1])[1:], "--yes")
    assert cli.json("doctor") == {"problems": []}


def test_choosing_the_default_store_overrules_the_servers_environment(cli, cursor, vault, root):
    variables = {"AGENT_RECALL_ROOT": vault, "TZ": "UTC"}
    cursor.set_server({"command": script("agent-recall-mcp"), "env": variables})
    assert f"no longer uses the store {vault}" in cli("--root", root, "setup", "--yes").stdout
    assert (cursor.server()["env"], cursor.server()["args"]) == ({"TZ": "UTC"}, [])
    assert "--root" not in cursor.hook()


def test_a_nightly_job_that_is_left_behind_is_named(cli, cursor, vault):
    cli("setup", "--yes")
    api.Store().configure("dream", {"scheduler": "cron"})
    assert "dream --schedule --remove" in cli("--root", vault, "setup", "--yes").stdout
    [problem] = cli.json("doctor", status=1)["problems"]
    assert f"not for {vault}" in problem["message"]


def test_an_exported_root_reaches_the_hooks_of_codex_but_not_its_server(cli, vault, monkeypatch):
    cli("setup", "--client", "codex", "--yes")
    monkeypatch.setenv("AGENT_RECALL_ROOT", vault)
    assert f"{vault} for the hooks" in cli("doctor", status=1).stdout
    cli("setup", "--yes")
    assert cli.json("doctor") == {"problems": []}


def test_a_server_that_was_tied_to_a_project_stays_so(cli, cursor):
    cursor.set_server(
        {"command": "npx", "args": ["agent-recall-mcp"], "env": {"AGENT_RECALL_PROJECT": "notes"}}
    )
    for _ in range(2):
        cli("setup", "--yes")
        assert cursor.server()["args"] == ["--project=notes"]
