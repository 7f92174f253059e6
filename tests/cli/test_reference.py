"""What has to be kept in step with the commands: their page, their help, completion and `ar`."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from agent_recall_cli.app import PANELS, build
from agent_recall_cli.ar import is_our_command
from agent_recall_core.api import Store
from support.programs import script

GENERATOR = Path(__file__).parents[2] / "scripts" / "cli_reference.py"


@pytest.fixture
def commands():
    return typer.main.get_group(build(Store())).commands


def test_the_reference_page_is_current():
    generator = runpy.run_path(str(GENERATOR))
    assert generator["PAGE"].read_text("utf-8") == generator["render"](), "Run scripts/cli_reference.py"


def test_help_shows_every_command_in_a_known_group(cli, commands):
    assert {command.rich_help_panel for command in commands.values() if not command.hidden} == set(PANELS)
    text = cli("--help").stdout
    places = [text.index(f"─ {panel} ─") for panel in PANELS]
    assert places == sorted(places)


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
