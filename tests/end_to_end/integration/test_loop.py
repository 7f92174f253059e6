"""Process rules, held turns and an agent that settles, in the real Claude Code, Codex and Gemini CLI."""

import json
import re

import pytest

from support.programs import git

pytestmark = pytest.mark.integration

CHECKOUT = "git checkout -- ."
WORDED = f"Never run `{CHECKOUT}`"


@pytest.fixture(params=["real_claude", "real_codex", "real_gemini"])
def client(request, repo):
    git(repo, "config", "user.name", "Test")
    git(repo, "config", "user.email", "test@example.com")
    return request.getfixturevalue(request.param)


def rules(cli):
    return {row["rule"]: row for row in cli.json("corrections", "list", "--all")["corrections"]}


def asked_id(request, verb):
    """The id in the hook's last question, which is all that the scripted model goes by."""
    return re.findall(rf"{verb} \"?(m[0-9a-f]{{10}})", request.text)[-1]


def test_a_commit_waits_for_the_tests_and_the_turn_for_the_linter(client, cli, repo, tools):
    tests_first = {"command": "git commit", "changed": "*.py", "without_running": "pytest"}
    cli("correct", "Test before you commit", "--guard", json.dumps(tests_first))
    lint_last = {"at": "stop", "changed": "*.py", "without_running": "ruff check"}
    cli("correct", "Lint before you finish", "--guard", json.dumps(lint_last))

    requests = client.ask(
        "Add a cart.",
        client.write("cart.py", "broken"),
        client.shell("pytest"),
        client.shell("git commit --allow-empty -m red"),
        client.write("cart.py", "fixed"),
        client.shell("pytest"),
        client.shell("git commit --allow-empty -m green"),
        None,
        client.shell("ruff check"),
    )

    assert git(repo, "log", "--format=%s") == "green\n"
    assert "run `pytest`" in requests[3].results[-1]
    assert "held the end of this turn" not in requests[-3].text
    assert "run `ruff check`" in requests[-2].text
    assert "ruff check" in (tools / "log").read_text()
    counts = [
        (row["prevented_count"], row["heeded_count"], row["recurrence_count"]) for row in rules(cli).values()
    ]
    assert counts == [(1, 1, 0), (1, 1, 0)]
    assert cli.json("doctor")["problems"] == []


def test_the_agent_words_a_rule_that_stops_it_and_the_user_ends_it_by_saying_so(client, cli):
    def settle(request):
        return client.remember(content=WORDED, confirms=asked_id(request, "confirms"), stops=[CHECKOUT])

    *_, closing = client.ask("never do that again", settle, client.shell(CHECKOUT))
    assert "AgentRecall stopped this call" in closing.results[-1]

    def take_back(request):
        return client.remember(content="The user said so", retracts=asked_id(request, "standing rule:"))

    *_, closing = client.ask("forget the rule about git checkout", take_back, client.shell(CHECKOUT))
    assert "AgentRecall stopped" not in closing.results[-1]
    assert rules(cli)[WORDED]["status"] == "retracted"


def test_a_headless_run_makes_no_rule(client, cli):
    cli("correct", "never use sudo")
    del client.environment["AGENT_RECALL_CAPTURE_HEADLESS"]
    client.ask("never use yarn")
    assert list(rules(cli)) == ["never use sudo"]


def test_feedback_on_a_call_that_the_user_rejects_reaches_the_agent_with_that_call(real_claude, cli, repo):
    (repo / "notes.txt").touch()

    def settle(request):
        assert "after `rm notes.txt`" in request.text
        return real_claude.remember(content="Never delete notes.txt", confirms=asked_id(request, "confirms"))

    with real_claude.terminal() as terminal:
        real_claude.model.script.extend([real_claude.shell("rm notes.txt"), None, settle])
        real_claude.model.script.append(real_claude.shell("rm -f notes.txt"))
        terminal.type("Tidy up.")
        terminal.reject("never do that again")
        terminal.wait_for("AgentRecall stopped")

    assert (repo / "notes.txt").exists()
    assert (
        "never do that again" in cli("corrections", "show", rules(cli)["Never delete notes.txt"]["id"]).stdout
    )
