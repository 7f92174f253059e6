"""Files as people and their tools write them, and input at the limits."""

import json
import os
import subprocess

import pytest

from agent_recall_core.api import StoreError
from support.programs import script

NOTE = "projects/shop/palace/rooms/notes/a.md"


@pytest.mark.parametrize(
    "config",
    [
        '{"capture": false,}',
        '// mine\n{"capture": /* for now */ "no", "url": "https://example.com/a,}"}',
        '{"capture": 0, "guards": null, "reflect_every": 20.0}',
        '{"capture": false, "projects": {"shop": {"capture": null}}}',
        '{"capture": "OFF"}'.encode("utf-16"),
    ],
    ids=["trailing comma", "comments", "numbers and null", "null in a project", "utf-16"],
)
def test_capture_stays_off_however_the_config_spells_it(memory, claude, drop, config):
    drop("config.json", config)
    claude().prompt("never use yarn")
    assert memory.corrections_list().corrections == []
    assert memory.doctor().problems == []


def test_a_config_that_is_all_comments_sets_nothing(memory, drop):
    drop("config.json", '// {"capture": false}\n')
    assert memory.doctor().problems == []


def test_comments_in_the_config_are_not_overwritten(memory, drop):
    config = drop("config.json", "// mine\n{}")
    with pytest.raises(StoreError, match="has comments"):
        memory.config("guards", "warn")
    assert config.read_bytes() == b"// mine\n{}"


def test_colour_codes_are_dropped_and_joiners_kept(memory, repo):
    word = "می\u200cخواهم"
    (repo / "CLAUDE.md").write_text(f"\x1b[32m- Never say {word}.\x1b[0m", encoding="utf-8")
    found = memory.bootstrap().items
    assert [item.title for item in found if item.kind == "rule"] == [f"Never say {word}."]
    memory.session_end("Done", trajectory=f"\x1b[1mTranslate\x1b[0m {word}")
    assert f"Translate {word}" in memory.session_start().card()


def test_every_text_names_its_encoding(repo, monkeypatch):
    """In an ASCII locale, and with a default encoding made an error."""
    (repo / "CLAUDE.md").write_text("Le café 咖啡", encoding="utf-8")
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def run(*arguments, stdin=""):
        command, environment = [script("agent-recall"), *arguments], os.environ | strict | ascii_only
        done = subprocess.run(command, input=stdin.encode(), env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    run("setup", "--client", "claude-code", "--yes")
    run("bootstrap", "--import")
    run("remember", "-", stdin="Le thé 茶")
    assert b"saved a rule" in run("hook-correction", stdin="以后不要用 yarn")
    found = json.loads(run("--json", "recall", "cafe the"))["results"]
    assert "Le café 咖啡" in [hit["text"] for hit in found]
    assert run("recall", "cafe")


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("a: " + "[" * 90_000, "nested more than 50"),
        ("a: " + "[" * 900 + "]" * 900, "nested more than 50"),
        ("a:\n" + "- " * 5000 + "b", "nested more than 50"),
        ("a: &a [b]\nc: [" + "*a, " * 11 + "]", "more than 10 YAML aliases"),
        ("a: b c\n" * 20_000, "longer than 100,000"),
    ],
    ids=["open brackets", "json", "lists", "aliases", "long"],
)
def test_front_matter_past_a_limit_is_reported_and_its_note_still_found(memory, drop, header, cause):
    drop(NOTE, f"---\n{header}\n---\nwalrus")
    assert memory.recall("walrus").results
    [problem] = memory.doctor().problems
    assert cause in problem.message


def test_front_matter_that_we_wrote_is_read_at_any_length(memory):
    saved = memory.remember("walrus", "decision", tags=[f"tag number {number}" for number in range(8000)])
    assert [hit.id for hit in memory.recall("walrus").results] == [saved.id]


def test_files_past_their_size_are_reported(memory, drop, repo):
    drop("config.json", " " * 1_100_000)
    assert "larger than 1 MB" in memory.doctor().problems[0].message
    (repo / "CLAUDE.md").write_bytes(b"a" * 1_100_000)
    assert any("larger than 1 MB" in item.problem for item in memory.bootstrap().items)


# At these sizes, time that grew with the square would outlast the limit on a program's run.
@pytest.mark.parametrize("unit", ["a", "key=", "[[a]] ", "ERROR token=7\n"])
def test_a_rule_is_heard_beside_a_paste_of_five_megabytes(claude, memory, unit):
    claude().prompt(f"never use yarn\n\n{unit * (5_000_000 // len(unit))}")
    assert [row.rule for row in memory.corrections_list().corrections] == ["never use yarn"]


def test_long_runs_of_white_space_in_other_programs_files(cli, home):
    feedback = home / ".claude/projects/any/memory/a.md"
    settings = home / ".gemini/settings.json"
    texts = {
        feedback: "---\ntype: feedback\n---\nNo mocks" + "\n" * 200_000 + ".",
        settings: "{}" + " " * 200_000,
    }
    for path, text in texts.items():
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
    assert "rule" in [item["kind"] for item in cli.json("bootstrap")["items"]]
    cli("setup", "--client", "gemini-cli", "--yes")
    assert "mcpServers" in json.loads(settings.read_bytes())
