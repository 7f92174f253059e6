"""The options and aliases through which the everyday commands reach the layers."""

import json

import pytest

from support.files import files_in


def test_remember_supersedes_and_recall_rates(cli, memory):
    old = memory.remember("We chose REST for the API", "decision").id
    new = cli.json("remember", "We chose GraphQL for the API", "--supersedes", old)["id"]
    assert [hit.id for hit in memory.recall("API").results] == [new]

    memory.remember("We chose JSON for the API")
    first, second = (hit.id for hit in memory.recall("API").results)
    cli("recall", "API", "--useless", first, "--useful", second)
    assert memory.recall("API").results[0].id == second


def test_sessions_keep_trails_and_phases(cli, memory):
    factor = json.dumps({"factor": "Twice as fast", "direction": "supports"})
    cli("check", "Move to SQLite", "--prior", 0.4, "--evidence", factor, "--posterior", 0.8)
    assert "Twice as fast" in memory.palace_read("decisions").card()

    phase = json.dumps({"phase_name": "Port", "goal": "Run on SQLite"})
    cli("session-end", "Planned the move", "--insight", "Lock files drift", "--open-phase", phase)
    assert "Run on SQLite" in memory.pipeline_current().card()
    assert "Lock files" not in cli("session-start", "--mode", "lite").stdout


@pytest.mark.parametrize(
    ("arguments", "accepted"),
    [
        (["session-end", "Did some work", "--open-phase", "{oops"], "not valid JSON"),
        (["session-end", "Did some work", "--close-phase", "[1]"], "what_was_hard"),
        (["check", "Move", "--evidence", "7"], "factor"),
        (["completion", "csh"], "bash"),
    ],
)
def test_a_wrong_option_is_explained_and_writes_nothing(cli, memory, root, arguments, accepted):
    memory.remember("A heron")
    before = files_in(root)
    assert accepted in cli(*arguments, status=2 if arguments[0] == "completion" else 1).stderr
    assert files_in(root) == before


def test_the_pretool_and_ambient_aliases_assume_their_events(cli, memory):
    memory.correct("use pnpm, not npm")
    assert (
        '"deny"' in cli("hook-pretool", stdin=json.dumps({"tool_input": {"command": "npm install"}})).stdout
    )
    assert "pnpm" in cli("hook-ambient", stdin="should the pnpm and npm lock files differ?").stdout


def test_config_shows_the_switches_of_the_layers(cli):
    shown = cli.json("config", "ambient", "off")
    assert (shown["ambient"], shown["clean_slate"]) == (False, False)


def test_the_version_can_be_had_as_json(cli):
    assert cli.json("--version") == {"version": cli("--version").stdout.strip()}
