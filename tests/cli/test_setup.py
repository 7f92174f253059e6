"""`setup` edits files that are someone else's."""

import json
import subprocess

import pytest

FOREIGN = {"matcher": "Bash", "hooks": [{"type": "command", "command": "their-linter"}]}


@pytest.fixture
def settings(home):
    (home / ".claude").mkdir()
    return home / ".claude" / "settings.json"


def load(file):
    return json.loads(file.read_bytes())


def our_handlers(settings, event="PreToolUse"):
    handlers = (handler for group in load(settings)["hooks"][event] for handler in group["hooks"])
    return [handler for handler in handlers if "claude-code" in handler["command"]]


def test_setup_merges_repeats_safely_and_is_undone_byte_for_byte(cli, settings, home):
    original = json.dumps(
        {"model": "big", "hooks": {"PreToolUse": [FOREIGN], "Stop": []}}, indent="\t"
    ).encode()
    settings.write_bytes(original)
    assert "+" in cli("setup", "--client", "claude-code", "--yes").stdout
    installed = settings.read_bytes()
    assert "already set up" in cli("setup", "--yes").stdout
    assert settings.read_bytes() == installed

    assert load(settings)["hooks"]["PreToolUse"][0] == FOREIGN
    for event in (
        "SessionStart",
        "SubagentStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUse",
        "Stop",
        "SessionEnd",
    ):
        assert len(our_handlers(settings, event)) == 1
    assert "agent-recall" in load(home / ".claude.json")["mcpServers"]

    cli("setup", "--remove", "--yes")
    assert settings.read_bytes() == original
    assert sorted(path.name for path in home.rglob("*.json*")) == ["settings.json"]


def test_remove_keeps_what_was_changed_since(cli, settings):
    cli("setup", "--yes")
    changed = load(settings) | {"model": "big"}
    changed["hooks"]["Stop"].append(FOREIGN)
    settings.write_text(json.dumps(changed), encoding="utf-8")
    cli("setup", "--remove", "--yes")
    assert load(settings) == {"model": "big", "hooks": {"Stop": [FOREIGN]}}


@pytest.mark.parametrize(("flags", "answer", "status"), [(["--dry-run"], "", 0), ([], "n\n", 0), ([], "", 1)])
def test_the_change_is_shown_and_nothing_is_written_without_consent(
    cli, home, settings, flags, answer, status
):
    assert "hook --client claude-code" in cli("setup", *flags, stdin=answer, status=status).stdout
    assert list(home.rglob("*.json")) == list(settings.parent.iterdir()) == []


@pytest.mark.parametrize("content", ['{"hooks": ', "[]", '{"hooks": {"Stop": "x"}}', '{"hooks": []}'])
def test_a_file_that_is_not_understood_is_not_touched(cli, settings, home, content):
    settings.write_text(content, encoding="utf-8")
    assert str(settings) in cli("setup", "--yes", status=1).stderr
    assert settings.read_text(encoding="utf-8") == content
    assert not (home / ".claude.json").exists()


def test_an_entry_from_a_deleted_environment_is_replaced(cli, settings):
    stale = {"type": "command", "command": "'/gone/my env/agent-recall' hook --client claude-code"}
    settings.write_text(json.dumps({"hooks": {"PreToolUse": [{"hooks": [stale]}]}}), encoding="utf-8")
    cli("setup", "--yes")
    [handler] = our_handlers(settings)
    assert "/gone/" not in handler["command"]


def test_the_written_command_works_with_any_root_and_no_path(cli, settings, repo, tmp_path):
    root = tmp_path / "it's $a store"
    cli("correct", "never use yarn", "--root", root)
    cli("setup", "--root", root, stdin="y\n")
    payload = {
        "hook_event_name": "PreToolUse",
        "cwd": str(repo),
        "tool_name": "Bash",
        "tool_input": {"command": "yarn"},
    }
    command = our_handlers(settings)[0]["command"]
    answer = subprocess.check_output(
        command, shell=True, input=json.dumps(payload).encode(), env={"HOME": str(tmp_path / "x")}
    )
    assert json.loads(answer)["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_a_linked_settings_file_stays_a_link_and_the_config_folder_can_move(cli, home, monkeypatch):
    moved, dotfile = home / "moved", home / "dotfiles.json"
    moved.mkdir()
    dotfile.write_text("{}", encoding="utf-8")
    (moved / "settings.json").symlink_to(dotfile)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(moved))
    cli("setup", "--yes")
    assert our_handlers(dotfile)
    assert (moved / ".claude.json").exists()
