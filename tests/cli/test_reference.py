"""What has to be kept in step with the commands: their page, their help, completion and `ar`."""

import os
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from agent_recall_cli.app import build
from agent_recall_cli.ar import is_our_command
from agent_recall_cli.help_text import DAILY, PANELS
from agent_recall_core.api import Store
from support.programs import script

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def commands():
    return typer.main.get_group(build(Store())).commands


@pytest.mark.parametrize("name", ["cli_reference.py", "mcp_reference.py", "sdk_reference.py"])
def test_the_reference_pages_are_current(name):
    generator = runpy.run_path(str(SCRIPTS / name))
    assert generator["PAGE"].read_text("utf-8") == generator["render"](), f"Run scripts/{name}"


def listed_in(text):
    return set(re.findall(r"^  (\S+)", text, re.MULTILINE))


def test_help_fits_one_screen_and_leads_to_the_rest(cli):
    text = cli("--help").stdout
    assert len(text.splitlines()) < 24
    assert max(map(len, text.splitlines())) < 80
    assert listed_in(text) == set(DAILY)
    assert "agent-recall help" in text


def test_the_long_help_shows_every_command_in_a_known_group(cli, commands):
    shown = {name: command for name, command in commands.items() if not command.hidden}
    assert {command.rich_help_panel for command in shown.values()} == set(PANELS)
    assert listed_in(cli("help").stdout) >= shown.keys()


def test_help_explains_one_command(cli):
    assert cli("help", "corrections", "list").stdout == cli("corrections", "list", "-h").stdout
    assert "--scope" in cli.json("help", "corrections", "list")["help"]
    assert "No such command" in cli("help", "nonsense", status=2).stderr


def every_help(command, context):
    yield command.get_help(context)
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_help(inner, typer.Context(inner, parent=context, info_name=name))


def test_no_help_names_a_python_type_or_is_too_wide():
    program = typer.main.get_group(build(Store()))
    for text in every_help(program, typer.Context(program, info_name="agent-recall")):
        assert not re.search(r"<\w+>|\{\w+\}|\[\[[A-Z]|\[default", text), text
        assert max(map(len, text.splitlines())) < 80, text


def test_a_mistake_points_to_the_help_of_its_command(cli):
    assert "`agent-recall corrections list --help`" in cli("corrections", "list", "--no", status=2).stderr


def test_ar_knows_each_command_from_the_archivers_keys(commands):
    assert [name for name in commands if not is_our_command([name])] == []
    assert not any(is_our_command([key]) for key in ("rcs", "crs", "cru", "qc", "t", "x", "rcsD", "-M"))


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"), [("pal", "palace"), ("palace wa", "walk"), ("palace walk --de", "--depth")]
)
def test_bash_completes_commands_and_options(typed, offered):
    lines = f"""
        eval "$("$0" completion bash)"
        COMP_WORDS=(agent-recall {typed}) COMP_CWORD={len(typed.split())}
        _agent_recall_completion "$0"
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(
        ["bash", "-c", lines, script("agent-recall")], capture_output=True, encoding="utf-8"
    )
    assert done.stdout.split() == [offered], done.stderr
