"""`setup` and `doctor` across the table of clients, their file formats and their systems."""

import json
import runpy
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from agent_recall_cli.running import run
from agent_recall_cli.setup import json_text
from support.files import snapshot

TYPESCRIPT_SERVER = {"command": "npx", "args": ["-y", "agent-recall-mcp"]}
TYPESCRIPT_HOOK = {"command": "node ~/lib/agent-recall-cli/dist/index.js hook-start 2>/dev/null || true"}
THEIRS = '{"mcpServers": {"theirs": {"command": "x"}}}'
COMMENTED = """// first
{
    /* second */ "theme": "http://dark", // third
    "%s": {
        "theirs": {"command": "x"} // fourth
    },
}
"""
# Each client's file on Linux, the way to its servers, and what someone else has written there.
SERVER_FILES = {
    "claude-code": (".claude.json", "mcpServers", THEIRS),
    "claude-desktop": (".config/Claude/claude_desktop_config.json", "mcpServers", THEIRS),
    "cursor": (".cursor/mcp.json", "mcpServers", "\ufeff" + THEIRS),
    "vscode": (".config/Code/User/mcp.json", "servers", COMMENTED % "servers"),
    "windsurf": (".codeium/windsurf/mcp_config.json", "mcpServers", THEIRS),
    "codex": (
        ".codex/config.toml",
        "mcp_servers",
        "# first\n[mcp_servers.theirs]\ncommand = 'x' # second\n\n[tui]\n",
    ),
    "gemini-cli": (".gemini/settings.json", "mcpServers", (COMMENTED % "mcpServers").replace("\n", "\r\n")),
    "copilot-cli": (".copilot/mcp-config.json", "mcpServers", THEIRS),
    "qwen-code": (".qwen/settings.json", "mcpServers", COMMENTED % "mcpServers"),
    "opencode": (".config/opencode/opencode.jsonc", "mcp", COMMENTED % "mcp"),
    "cline": (".cline/data/settings/cline_mcp_settings.json", "mcpServers", THEIRS),
    "zed": (".config/zed/settings.json", "context_servers", COMMENTED % "context_servers"),
    "continue": (
        ".continue/config.yaml",
        "mcpServers",
        "# first\nmcpServers:\n- name: theirs # second\n  command: x\n",
    ),
    "hermes": (
        ".hermes/config.yaml",
        "mcp_servers",
        "mcp_servers:\n    theirs:\n        command: 'x'\n# first\non: yes\nnone: ~\n",
    ),
    "openclaw": (
        ".openclaw/openclaw.json",
        "mcp.servers",
        "{mcp: {servers: {theirs: {command: 'x'},},}, n: 0x1F} // first",
    ),
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the paths are those of Linux")


@pytest.fixture
def write(home):
    def write(path, content):
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return home / path

    return write


def read(file):
    parse = {".toml": tomllib.loads, ".yaml": yaml.safe_load}.get(file.suffix, json_text.load)
    return parse(file.read_text("utf-8-sig"))


def servers(file, way):
    found = read(file)
    for key in way.split("."):
        found = found[key]
    return {each["name"]: each for each in found} if isinstance(found, list) else found


def test_all_clients_are_found_set_up_beside_what_they_have_and_restored(cli, write, home):
    for path, _, content in SERVER_FILES.values():
        write(path, content)
    before = snapshot(home)

    assert {each["client"] for each in cli.json("setup", "--yes")["clients"]} == set(SERVER_FILES)

    for path, way, content in SERVER_FILES.values():
        found, text = servers(home / path, way), (home / path).read_bytes().decode()
        assert found["theirs"]["command"] == "x"
        command = found["agent-recall"]["command"]
        assert Path(command[0] if isinstance(command, list) else command).is_file()
        for kept in ("first", "second", "third", "fourth", "'x'", "\ufeff", "0x1F", "on: yes", "none: ~"):
            assert text.count(kept) == content.count(kept), path
        assert text.count("\r\n") == (text.count("\n") if "\r\n" in content else 0)
    assert cli.json("setup", "--yes")["files"] == []
    cli("setup", "--remove", "--yes")
    assert snapshot(home) == before


@pytest.mark.parametrize("client", ["zed", "codex", "hermes", "continue"])
def test_removal_keeps_a_comment_that_was_written_since(cli, write, client):
    path, way, content = SERVER_FILES[client]
    file = write(path, content)
    cli("setup", "--yes")
    write(path, file.read_text("utf-8") + ("// later\n" if client == "zed" else "# later\n"))
    cli("setup", "--remove", "--yes")
    assert list(servers(file, way)) == ["theirs"]
    assert all(comment in file.read_text("utf-8") for comment in ("first", "later"))


@pytest.mark.parametrize(
    ("platform", "paths"),
    [
        (
            "darwin",
            ["Library/Application Support/Claude/claude_desktop_config.json", ".config/zed/settings.json"],
        ),
        ("linux", [".config/Code - Insiders/User/mcp.json"]),
        ("win32", ["AppData/Roaming/devin/mcp_config.json"]),
        ("win32", ["AppData/Roaming/Code/User/mcp.json", "AppData/Local/hermes/config.yaml"]),
        (
            "win32",
            [
                "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json"
            ],
        ),
    ],
)
def test_other_systems(home, monkeypatch, capsys, platform, paths):
    for path in paths:
        (home / path).parent.mkdir(parents=True)
    monkeypatch.setattr("agent_recall_cli.clients.folders.sys", type("System", (), {"platform": platform}))
    assert run(["--json", "setup", "--dry-run"], sys.stdout) == 0
    assert {str(home / path) for path in paths} <= set(json.loads(capsys.readouterr().out)["files"])


def test_on_windows_a_hook_is_written_for_the_shell_that_runs_it(home, monkeypatch, capsys):
    monkeypatch.setattr("agent_recall_cli.clients.shells.sys", type("System", (), {"platform": "win32"}))
    monkeypatch.setattr("shutil.which", lambda name, path=None: f"C:/Ann's tools/{name}.exe")
    run(["setup", "--print", "--client", "gemini-cli"], sys.stdout)
    assert (
        "\"& 'C:/Ann''s tools/agent-recall.exe' hook --client gemini-cli ; exit 0\""
        in capsys.readouterr().out
    )


def test_each_client_gets_hooks_in_its_own_shape(cli, home):
    cli("setup", "--yes", *(f"--client={name}" for name in ("codex", "gemini-cli", "cursor", "vscode")))
    assert read(home / ".gemini/settings.json")["hooks"]["BeforeTool"][0]["hooks"][0]["timeout"] == 15_000
    assert read(home / ".codex/hooks.json")["hooks"]["SessionEnd"][0]["hooks"][0]["timeout"] == 3
    cursor = read(home / ".cursor/hooks.json")
    assert (cursor["version"], list(cursor["hooks"]["beforeShellExecution"][0])) == (1, ["command"])
    assert "--client vscode" in read(home / ".copilot/hooks/agent-recall.json")["hooks"]["Stop"][0]["command"]
    assert cli("doctor").stdout.count("ran the hooks and the MCP server") == 4


@pytest.mark.parametrize(
    ("client", "content"),
    [("codex", "a = "), ("hermes", "a: [1"), ("hermes", "- a"), ("zed", "{a: 1 /* }"), ("cline", "{} // no")],
)
def test_a_file_that_cannot_be_parsed_stays_and_the_others_go_on(cli, write, client, content):
    broken, sound = write(SERVER_FILES[client][0], content), write(".cursor/mcp.json", THEIRS)
    assert str(broken) in cli("setup", "--yes", status=1).stderr
    assert list(broken.parent.iterdir()) == [broken]
    assert broken.read_text("utf-8") == content
    assert "agent-recall" in servers(sound, "mcpServers")


def test_without_a_client_it_says_how_to_name_one(cli):
    assert "setup --client NAME" in cli("setup", "--yes", status=1).stderr
    assert "openclaw" in cli("setup", "--client", "nobody", status=1).stderr


def test_print_writes_nothing_and_reads_nothing(cli, write, home):
    write(".codex/config.toml", "a = ")
    before = snapshot(home)
    snippet = cli.json("setup", "--print")["snippets"][str(home / ".codex/config.toml")]
    assert list(tomllib.loads(snippet)["mcp_servers"]) == ["agent-recall"]
    assert snapshot(home) == before


@pytest.fixture
def typescript(write):
    own_script = {"command": "ar hook-end && notify me"}
    hooks = {
        "SessionStart": [TYPESCRIPT_HOOK],
        "Stop": [{"matcher": "", "hooks": [own_script, {"command": "ar hook-end"}]}],
    }
    state = {
        "mcpServers": {"agent-recall": TYPESCRIPT_SERVER},
        "projects": {"/shop": {"trusted": True, "mcpServers": {"memory": TYPESCRIPT_SERVER}}},
    }
    return write(".claude/settings.json", {"hooks": hooks}), write(".claude.json", state)


def test_the_typescript_version_is_replaced_and_comes_back(cli, typescript, write):
    settings, state = typescript
    original, original_state = settings.read_bytes(), read(state)
    cli("setup", stdin="y\ny\nn\n")
    assert settings.read_text("utf-8").count(" hook-") == 1
    assert "notify me" in settings.read_text("utf-8")
    assert "npx" not in state.read_text("utf-8")

    write(".claude.json", read(state) | {"startups": 2})
    cli("setup", "--remove", "--yes")
    assert settings.read_bytes() == original
    assert read(state) == original_state | {"startups": 2}


def test_the_full_set_of_tools_survives_the_replacement(cli, write):
    theirs = {"mcpServers": {"agent-recall": {"command": "npx", "args": ["agent-recall-mcp", "--full"]}}}
    file = write(".cursor/mcp.json", theirs)
    for _ in range(2):
        cli("setup", "--yes")
        assert servers(file, "mcpServers")["agent-recall"]["args"] == ["--full"]
    cli("setup", "--remove", "--yes")
    assert read(file) == theirs


@pytest.mark.parametrize("client", ["cursor", "codex", "hermes", "zed"])
def test_an_empty_file_comes_back_empty(cli, write, home, client):
    write(SERVER_FILES[client][0], "")
    before = snapshot(home)
    cli("setup", "--client", client, "--yes")
    cli("setup", "--remove", "--yes")
    assert snapshot(home) == before


def test_a_server_installed_by_npm_is_told_from_ours_and_from_a_stranger(cli, write, home):
    write("lib/node_modules/agent-recall-mcp/index.js", "").chmod(0o755)
    (home / "bin").mkdir()
    (home / "bin/agent-recall-mcp").symlink_to(home / "lib/node_modules/agent-recall-mcp/index.js")
    stranger = {"command": "files", "args": ["/code/agent-recall-mcp"]}
    file = write(
        ".cursor/mcp.json",
        {"mcpServers": {"old": {"command": f"{home}/bin/agent-recall-mcp"}, "files": stranger}},
    )
    cli("setup", "--yes")
    assert list(servers(file, "mcpServers")) == ["files", "agent-recall"]


def test_a_comment_outlives_the_entry_above_it(cli, write):
    old = '[mcp_servers.old]\ncommand = "npx"\nargs = ["agent-recall-mcp@3"]\n'
    file = write(".codex/config.toml", f"{old}\n# The look\n[tui]\ncolour = true\n")
    cli("setup", "--yes")
    assert "# The look\n[tui]" in file.read_text("utf-8")
    assert list(servers(file, "mcp_servers")) == ["agent-recall"]


def test_the_typescript_version_stays_if_the_user_says_so(cli, typescript):
    assert "still runs" in cli("setup", stdin="n\ny\nn\n").stdout
    assert servers(typescript[1], "mcpServers")["agent-recall"] == TYPESCRIPT_SERVER
    assert "TypeScript" in cli("doctor", status=1).stdout


@pytest.mark.parametrize(
    ("flags", "answers", "imports"),
    [([], "y\ny\n", True), ([], "y\nn\n", False), (["--yes"], "", False), (["--yes", "--import"], "", True)],
)
def test_it_ends_by_offering_to_import(cli, repo, flags, answers, imports):
    (repo / "CLAUDE.md").write_text("Orders live in Postgres.\n", encoding="utf-8")
    cli("setup", "--client", "zed", *flags, stdin=answers)
    assert bool(cli.json("recall", "postgres")["results"]) == imports


def test_doctor_runs_the_commands_without_a_trace_and_mends_them(cli, home, write):
    store = home / "it's $a store"
    cli("correct", "never use yarn", "--root", store)
    cli("setup", "--client", "gemini-cli", "--yes", "--root", store)
    file = home / ".gemini/settings.json"
    sound, before = file.read_text("utf-8"), snapshot(store)
    assert "ran the hooks and the MCP server" in cli("doctor").stdout
    assert all(data == before[path] for path, data in snapshot(store).items() if ".index" not in path.parts)

    write(file, sound.replace("/agent-recall", "/gone/agent-recall"))
    hook, server = (problem["message"] for problem in cli.json("doctor", status=1)["problems"])
    assert hook.startswith("the hook stops no call")
    assert "not found" in hook
    assert server.startswith("the MCP server does not start")
    assert cli.json("doctor", "--fix") == {"problems": []}
    assert file.read_text("utf-8") == sound


def test_doctor_names_programs_that_run_but_do_not_work(cli, write):
    hook, server = (
        write(name, "#!/bin/sh\necho no module >&2\n") for name in ("agent-recall", "agent-recall-mcp")
    )
    hook.chmod(0o755)
    server.chmod(0o755)
    write(".cursor/hooks.json", {"hooks": {"stop": [{"command": f"{hook} hook --client cursor"}]}})
    write(".cursor/mcp.json", {"mcpServers": {"agent-recall": {"command": str(server)}}})
    report = cli("doctor", status=1).stdout
    assert "stops no call (no module)" in report
    assert "lists no tools (no module)" in report


def test_doctor_names_a_store_that_cannot_be_written(memory, root, monkeypatch):
    memory.remember("Orders live in Postgres.")
    monkeypatch.setattr("os.access", lambda path, _: path != str(root))  # Permissions do not bind root.
    [problem] = memory.doctor().problems
    assert "nothing is saved" in problem.message


def test_doctor_rebuilds_an_index_whose_damage_no_query_has_met(cli, root):
    cli("remember", "Orders live in Postgres.")
    [index] = (root / ".index").glob("*.sqlite3")
    with closing(sqlite3.connect(index)) as db:
        db.executescript(
            "CREATE TABLE t (a); PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE name = 't'"
        )
    assert "index is damaged" in cli("doctor", status=1).stdout
    cli("doctor", "--fix")
    assert cli.json("doctor") == {"problems": []}
    assert cli.json("recall", "postgres")["results"]


def test_the_claude_code_plugin_is_current():
    generator = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "claude_plugin.py"))
    for path, text in generator["render"]().items():
        assert path.read_text("utf-8") == text, "Run scripts/claude_plugin.py"
