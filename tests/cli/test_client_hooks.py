"""The commands that `setup` writes, started as each client starts them, and what `doctor` says of them."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from agent_recall_cli.clients import shells
from agent_recall_cli.running import run
from support.programs import script

CALL = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "npm i"}}


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shells, "sys", type("System", (), {"platform": "win32"}))


@pytest.fixture(params=["sh", pytest.param("powershell", marks=pytest.mark.integration)])
def start(request, monkeypatch):
    """Writes a command as a hook's entry, and runs that on a call."""
    if request.param == "powershell":
        if not os.environ.get("INTEGRATION_POWERSHELL"):
            pytest.fail("INTEGRATION_POWERSHELL must name pwsh; `nox -s integration` installs it")
        request.getfixturevalue("windows")
        monkeypatch.setenv("PATH", str(Path(os.environ["INTEGRATION_POWERSHELL"]).parent), prepend=os.pathsep)
        for name in ("POWERSHELL_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"):
            monkeypatch.setenv(name, "1")
        monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")

    def start(*command):
        process = shells.started_as(shells.handler(list(map(str, command)), "git-bash"), "git-bash")
        return subprocess.run(process, input=json.dumps(CALL), capture_output=True, encoding="utf-8")

    return start


def test_a_hook_runs_from_any_folder_and_never_fails(start, cli, home):
    folder = home / "Ann's ’odd’ $HOME & 工具"
    folder.mkdir()
    program, store = folder / "agent-recall", folder / "store"
    program.symlink_to(script("agent-recall"))
    cli("--root", store, "correct", "never use npm", "--global")

    answer = json.loads(start(program, "hook", "--root", store).stdout)
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"

    program.unlink()
    assert (start(program, "hook").returncode, start("/bin/sh", "-c", "exit 2").returncode) == (0, 0)


def test_claude_code_on_windows_gets_a_line_for_the_shell_that_it_has(windows, monkeypatch, home):
    command = ["C:/My tools/agent-recall.exe", "hook"]
    assert shells.handler(command, "git-bash") == {
        "command": "& 'C:/My tools/agent-recall.exe' hook ; exit 0",
        "shell": "powershell",
    }
    earlier = {"command": "'C:/My tools/agent-recall.exe' hook"}
    assert shells.started_as(earlier, "git-bash")[-2:] == ["-Command", earlier["command"]]

    (bash := home / "bash.exe").touch()
    monkeypatch.setenv("CLAUDE_CODE_GIT_BASH_PATH", str(bash))
    entry = shells.handler(command, "git-bash")
    assert shells.started_as(entry, "git-bash") == [str(bash), "-c", f"{earlier['command']} ; exit 0"]


def test_doctor_says_when_a_client_has_not_called_since_setup(cli, claude):
    cli("correct", "never use npm")
    cli("setup", "--client", "claude-code", "--yes")
    assert "has not called AgentRecall since" in cli("doctor").stdout
    claude().start()
    assert "has not called" not in cli("doctor").stdout
    cli("setup", "--client", "claude-code", "--yes", "--no-approve")
    assert "has not called" in cli("doctor").stdout


def test_doctor_mends_an_earlier_hook_that_would_lock_copilot_out(cli, home):
    cli("setup", "--client", "vscode", "--yes")
    file = home / ".copilot/hooks/agent-recall.json"
    sound = file.read_text("utf-8")
    file.write_text(sound.replace(" ; exit 0", ""), encoding="utf-8")
    assert "would refuse every call" in cli("doctor", status=1).stdout
    cli("doctor", "--fix")
    assert file.read_text("utf-8") == sound


def test_doctor_puts_back_the_plugin_of_opencode(cli, home):
    cli("setup", "--client", "opencode", "--yes")
    (plugin := home / ".config/opencode/plugins/agent-recall.js").unlink()
    assert "plugin that runs the hooks is missing" in cli("doctor", status=1).stdout
    cli("doctor", "--fix")
    assert plugin.exists()


def test_setting_up_vscode_does_not_make_copilot_cli_look_installed(cli, home):
    (home / ".config/Code/User").mkdir(parents=True)
    cli("setup", "--yes")
    assert cli.json("setup", "--yes")["files"] == []


@pytest.mark.parametrize(
    ("variable", "value", "file"),
    [
        ("OPENCLAW_STATE_DIR", "~/claw", "claw/openclaw.json"),
        ("OPENCLAW_PROFILE", "work", ".openclaw-work/openclaw.json"),
        ("OPENCLAW_CONFIG_PATH", "~/claw/own.json", "claw/own.json"),
        ("COPILOT_HOME", "~/pilot", "pilot/mcp-config.json"),
        ("QWEN_HOME", "~/q", "q/settings.json"),
    ],
)
def test_a_clients_own_variables_are_honoured(home, monkeypatch, capsys, variable, value, file):
    monkeypatch.setenv(variable, value)
    (home / file).parent.mkdir()
    (home / file).write_text("{}", encoding="utf-8")
    assert run(["--json", "setup", "--dry-run"], sys.stdout) == 0
    assert str(home / file) in json.loads(capsys.readouterr().out)["files"]


def test_the_table_in_the_docs_is_current():
    generator = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "clients_table.py"))
    assert generator["PAGE"].read_text("utf-8") == generator["render"](), "Run scripts/clients_table.py"
