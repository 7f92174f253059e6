import re

import pytest
import typer
import yaml

from agent_recall_cli.app import build
from agent_recall_core.api import Store
from support.server import Server

COMMANDS = {"arstart", "arsave", "arrecall", "arreflect", "arrules", "arstatus", "arsaveall", "arbootstrap"}


@pytest.fixture
def folder(home):
    return home / ".claude"


def states(cli, *arguments):
    return {file["state"] for file in cli.json("install-commands", *arguments)["files"]}


def test_commands_and_skill_come_and_go_without_a_trace(cli, folder):
    assert states(cli, "--dry-run") == {"added"}
    assert not folder.exists()

    cli("install-commands")
    assert {path.stem for path in (folder / "commands").iterdir()} == COMMANDS
    assert (folder / "skills/agent-recall/SKILL.md").exists()
    for path in folder.rglob("*.md"):
        _, front_matter, body = path.read_text("utf-8").split("---\n", 2)
        assert yaml.safe_load(front_matter)["description"]
        assert "\n1. " in "\n" + body
        assert "{" not in body
    assert states(cli) == {"current"}

    cli("install-commands", "--remove")
    assert not list(folder.iterdir())


def test_the_users_own_and_edited_files_are_kept(cli, folder, home):
    own, edited, untouched = (folder / f"commands/{name}.md" for name in ("arsave", "arstart", "arstatus"))
    own.parent.mkdir(parents=True)
    own.write_text("Mine", encoding="utf-8")
    cli("install-commands")
    edited.write_text("Be brief.\n" + edited.read_text("utf-8"), encoding="utf-8")

    assert states(cli, "--root", home / "other") == {"kept", "updated"}
    assert "--root" in untouched.read_text("utf-8")
    cli("install-commands", "--remove")
    assert set(folder.rglob("*.md")) == {own, edited}
    assert own.read_text("utf-8") == "Mine"


def test_every_command_and_tool_that_they_name_exists(cli, folder):
    cli("install-commands")
    text = "".join(path.read_text("utf-8") for path in folder.rglob("*.md"))
    commands = typer.main.get_group(build(Store())).commands
    lines = re.findall(r"agent-recall(?:\.exe)?'? ([a-z-]+)([^`\n]*)`", text)
    assert len(lines) > 5
    for name, rest in lines:
        command = commands[name]
        command = getattr(command, "commands", {}).get(next(iter(rest.split()), ""), command)
        assert set(re.findall(r"--[\w-]+", rest)) <= {"--project"}.union(*(p.opts for p in command.params))
    with Server(full=True) as server:
        offered = {tool.name for tool in server.ask("list_tools").tools}
    assert set(re.findall(r"(?:tool|[Cc]all) `(\w+)`", text)) <= offered
