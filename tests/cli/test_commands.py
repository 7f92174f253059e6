"""The command line's contract with people and programs."""

import json
from pathlib import Path

import pytest

ROW = {
    "id",
    "rule",
    "status",
    "severity",
    "guard",
    "retrieved_count",
    "heeded_count",
    "prevented_count",
    "recurrence_count",
}


def test_the_json_fields_that_programs_rely_on(cli):
    saved = cli.json("remember", "We decided on walrus")
    assert Path(saved["path"]).is_file()
    [hit] = cli.json("recall", "walrus", "--limit", 1)["results"]
    assert hit.keys() >= {"id", "kind", "project", "title", "text", "path", "date", "score"}
    rule = cli.json("correct", "never use yarn", "--global")
    assert rule.keys() >= ROW
    assert cli.json("corrections", "retract", rule["id"])["status"] == "retracted"
    assert cli.json("corrections", "list")["corrections"] == []
    assert cli.json("corrections", "list", "--all")["corrections"][0].keys() >= ROW
    assert cli.json("corrections", "confirm", rule["id"])["status"] == "active"
    assert cli.json("status")["projects"][0].keys() >= {"project", "next", "blocked", "last_activity"}
    assert cli.json("forget", saved["id"])["id"] == saved["id"]


def test_global_options_work_anywhere(cli, tmp_path):
    cli("--root", tmp_path / "store", "remember", "walrus", "--project=blog")
    found = cli("recall", "--json", "walrus", "--project", "blog", f"--root={tmp_path / 'store'}")
    assert json.loads(found.stdout)["results"][0]["project"] == "blog"


def test_text_may_come_from_stdin_or_start_with_a_dash(cli):
    cli("remember", "-", "--type", "note", stdin="\ufeff--no-verify 用户\r\n")
    assert cli.json("recall", "--no-verify")["results"][0]["text"] == "--no-verify 用户"
    assert cli.json("recall", "--", "--json")["results"] == []


def test_stored_text_is_shown_as_text(cli):
    cli("correct", "never print [bold]x[/] or \x1b[31m")
    for command in (["corrections", "list"], ["recall", "print"], ["session-start"], ["stats"]):
        shown = cli(*command).stdout
        assert "[bold]x[/]" in shown
        assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["recall"], 2, "query"),
        (["recal", "x"], 2, "recal"),
        (["recall", "x", "--limit", "many"], 2, "--limit"),
        (["forget", "nothing"], 1, "No memory"),
        (["correct", "no yarn", "--guard", "{"], 1, "JSON"),
        (["config", "guards", "maybe"], 1, "off, warn or enforce"),
        (["corrections", "import", "missing.json"], 1, "missing.json"),
        (["palace"], 2, "command"),
        (["setup", "--client", "nobody"], 1, "claude-code"),
        (["status", "--root"], 1, "need a value"),
    ],
)
def test_an_error_is_a_line_on_stderr(cli, arguments, status, cause):
    done = cli("--json", *arguments, status=status)
    assert done.stdout == ""
    assert cause.lower() in done.stderr.lower()
    assert len(done.stderr.splitlines()) <= 2


def test_review_walks_through_the_candidates(cli, drop):
    for number, text in enumerate(["no yarn", "no bun", "no deno", "no gulp"]):
        drop(f"projects/shop/corrections/{number}.md", f"---\nstatus: candidate\n---\n{text}")
    cli("corrections", "review", stdin="c\nr\n?\ne\nNever use deno\ns\n")
    statuses = {row["rule"]: row["status"] for row in cli.json("corrections", "list", "--all")["corrections"]}
    assert statuses == {
        "no yarn": "active",
        "no bun": "retracted",
        "Never use deno": "active",
        "no gulp": "candidate",
    }


def test_test_shows_what_a_rule_does_to_a_call(cli):
    rule = cli.json("correct", "never edit migrations/")
    assert cli.json("corrections", "test", "rm migrations/1.sql", "--rule", rule["id"])["decision"] == "deny"
    assert cli.json("corrections", "test", "--tool", "Read", "migrations/1.sql")["decision"] == "pass"
    assert cli.json("corrections", "test", "yarn add x", "--rule", "never use yarn")["decision"] == "deny"


def test_export_pipes_into_import(cli, tmp_path):
    cli("correct", "never use yarn")
    exported = cli("corrections", "export").stdout
    cli("corrections", "import", "-", "--project", "blog", stdin=exported)
    assert cli.json("corrections", "test", "yarn", "--project", "blog")["decision"] == "deny"


def test_a_broken_config_is_reported_and_not_overwritten(cli, drop):
    config = drop("config.json", '{"guards": ')
    assert "cannot be read as JSON (line 1: " in cli("config", "guards", "off", status=1).stderr
    assert cli.json("doctor", status=1)["problems"][0]["path"] == str(config)
    assert config.read_text(encoding="utf-8") == '{"guards": '


def test_the_demo_plays_the_loop_and_leaves_the_store_alone(cli, root):
    shown = cli("demo").stdout
    assert "AgentRecall stopped this call" in shown
    assert "AgentRecall held the end of this turn" in shown
    assert '"Run the tests before you finish": retracted' in shown
    assert not root.exists()


@pytest.mark.parametrize(
    "words",
    [
        ["heron"],
        ["--limit", "1", "heron"],
        ["heron", "--all-projects"],
        ["-"],
        ["heron", "--project", "blog"],
    ],
    ids=" ".join,
)
def test_a_plain_recall_answers_as_the_parser_does(cli, drop, words):
    for project, name in (("shop", "grey"), ("shop", "white"), ("blog", "blue")):
        drop(f"projects/{project}/{name}.md", f"A {name} heron")
    plain = cli.json("recall", *words, stdin="heron")
    assert plain["results"]
    assert plain == cli.json("recall", *words, "--since", "2000-01-01", stdin="heron")


def test_an_error_does_not_repeat_a_password(cli):
    error = cli("doctor", "postgresql://me:" + "tr0ub4dor@localhost/db", status=2).stderr
    assert "localhost" in error
    assert "tr0ub4dor" not in error
