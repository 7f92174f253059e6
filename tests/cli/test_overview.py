"""Finding one's way: the bare command, the list of rules, and a search that finds nothing."""

import shutil

from support.programs import ClaudeSession


def commands_offered(cli):
    return [each["command"] for each in cli.json()["attention"]]


def test_without_a_store_it_says_how_to_begin_and_creates_nothing(cli, root, repo):
    assert "agent-recall setup" in cli().stdout
    assert cli.json()["has_store"] is False
    assert not root.exists()


def test_it_does_not_offer_a_setup_that_is_done(cli, repo):
    cli("setup", "--client", "claude-code", "--yes")
    assert "agent-recall setup" not in cli().stdout


def test_it_counts_rules_and_stops(cli, repo, tmp_path):
    cli("correct", "never use npm")
    cli("correct", "keep answers short")
    assert ClaudeSession(repo, tmp_path).attempt("npm install").decision == "deny"
    rules = cli.json()["rules"]
    assert (rules["active"], rules["guarded"], rules["stops_this_week"]) == (2, 1, 1)
    assert "npm install" in cli().stdout


def test_what_it_offers_ends_what_needs_attention(cli, repo):
    cli("correct", "never use npm")
    cli("pause")
    cli("config", "guards", "warn")
    cli("config", "capture", "off")
    setup, *others = commands_offered(cli)
    assert (setup, len(others)) == ("setup", 3)
    for command in others:
        cli(*command.split())
    cli("setup", "--client", "claude-code", "--yes")
    assert "Nothing needs attention" in cli().stdout
    assert cli.json()["clients"] == ["claude-code"]


def test_it_names_untrusted_team_rules_and_unreadable_files(cli, root, repo):
    rule = cli.json("correct", "never use npm")
    cli("corrections", "share", rule["id"])
    shutil.rmtree(root)
    assert commands_offered(cli) == ["corrections trust"]
    assert "corrections trust" in cli("corrections", "list").stderr
    assert not root.exists()
    cli("remember", "The heron stands in the reeds")
    (root / "config.json").write_text("{", encoding="utf-8")
    assert commands_offered(cli)[-2:] == ["corrections trust", "doctor"]


def test_the_list_is_one_line_a_rule_and_filters(cli, repo):
    long = "keep answers short, " + "and plain, " * 12 + "and kind"
    cli("correct", long)
    cli("correct", "never use npm", "--global")
    cli("corrections", "retract", cli.json("correct", "never use yarn")["id"])

    def listed(*filters):
        return [
            line.split(maxsplit=4)[1:]
            for line in cli("corrections", "list", *filters).stdout.splitlines()[1:]
        ]

    npm = ["active", "global", "deny", "never use npm"]
    assert sorted(listed()) == [npm, ["active", "project", "-", long]]
    assert listed("NPM") == listed("--scope", "global") == [npm]
    assert listed("--status", "retracted") == [["retracted", "project", "deny", "never use yarn"]]
    assert cli("corrections", "list", "heron").stdout == "No rule matches.\n"


def test_search_points_to_recall_only_when_the_journal_has_nothing(cli, repo):
    cli("write", "Fed the egret")
    assert "agent-recall recall 'grey heron'" in cli("search", "grey heron").stdout
    assert "agent-recall recall" not in cli("search", "egret").stdout
    assert cli.json("search", "grey heron")["results"] == []
