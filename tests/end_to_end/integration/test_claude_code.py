"""The correction loop in the real Claude Code."""

from pathlib import Path

import pytest

from integration.scripted_model import Call, bash
from support.programs import git, script

pytestmark = pytest.mark.integration

CHECKOUT = Path(__file__).parents[3]
RULE = "no, use pnpm, not npm"
# It shares no word with the rule, so only a briefing can bring the rule along.
TASK = "Get the shop ready to start."
REMEMBER = "mcp__agent-recall__remember"


def rules(cli):
    return cli.json("corrections", "list")["corrections"]


def test_a_correction_in_one_session_stops_the_mistake_in_the_next(real_claude, installs, cli, repo):
    with real_claude.session() as one:
        one.ask(TASK, bash("npm install"))
        one.ask(RULE)
    assert installs() == ["npm install"]

    with real_claude.session() as two:
        opening, *_, closing = two.ask(TASK, bash("npm install"), bash("pnpm install"))

    assert RULE in opening.text
    denial, _ = closing.results
    assert "AgentRecall stopped this call" in denial
    assert RULE in denial
    assert installs() == ["npm install", "pnpm install"]
    # The script holds no MCP call: the hooks did all of this.
    [rule] = rules(cli)
    assert (rule["rule"], rule["prevented_count"], rule["heeded_count"]) == (RULE, 1, 1)
    assert git(repo, "status", "--porcelain", "--ignored") == ""
    assert {hook["outcome"] for hook in one.hooks + two.hooks} == {"success"}
    assert cli.json("doctor")["problems"] == []


def test_the_mcp_server_connects_and_remembers(real_claude, cli):
    decision = "We chose Postgres for orders because refunds need transactions."
    with real_claude.session() as session:
        assert session.servers() == {"agent-recall": "connected"}
        opening, _ = session.ask(TASK, Call(REMEMBER, {"content": decision}))

    assert REMEMBER in opening.tools
    [found] = cli.json("recall", "refunds")["results"]
    assert (found["text"], found["project"]) == (decision, "shop")


def test_a_subagent_receives_the_rules(real_claude, cli):
    cli("correct", RULE)
    errand = "Count the shelves."
    delegation = {"description": "Count", "prompt": errand, "run_in_background": False}

    requests = real_claude.ask(TASK, Call("Agent", delegation))

    [subagent] = [request for request in requests if TASK not in request.text]
    assert errand in subagent.text
    assert RULE in subagent.text


def test_the_rules_come_back_after_compaction(real_claude, cli):
    cli("correct", RULE)
    with real_claude.session() as session:
        session.ask(TASK)
        session.ask("/compact")
        [request] = session.ask("Carry on.")

    assert TASK not in request.text
    assert RULE in request.text


def test_the_model_is_asked_to_confirm_a_candidate_and_can(real_claude, cli):
    with real_claude.session() as session:
        session.servers()
        [request] = session.ask("use tabs here")
        [candidate] = rules(cli)
        assert candidate["status"] == "candidate"
        assert f'confirms "{candidate["id"]}"' in request.text

        confirmation = {"content": "Indent with tabs", "type": "correction", "confirms": candidate["id"]}
        session.ask("Carry on.", Call(REMEMBER, confirmation))

    assert [(rule["rule"], rule["status"]) for rule in rules(cli)] == [("Indent with tabs", "active")]


def test_a_session_is_journaled_for_the_next(real_claude, root, repo):
    real_claude.ask(TASK, Call("Write", {"file_path": str(repo / "cart.py"), "content": "items = []\n"}))

    [entry] = (root / "projects" / "shop" / "journal").glob("*.md")
    assert "- cart.py" in entry.read_text("utf-8")
    [request] = real_claude.ask("Carry on.")
    assert TASK in request.text


def test_nothing_of_ours_runs_after_removal(real_claude, installs, cli):
    cli("correct", RULE)
    cli("setup", "--client", "claude-code", "--remove", "--yes")

    with real_claude.session() as session:
        assert session.servers() == {}
        *_, closing = session.ask(TASK, bash("npm install"))

    assert session.hooks == []
    assert RULE not in closing.text
    assert installs() == ["npm install"]


def test_the_repository_is_a_marketplace_whose_plugin_runs_the_loop(bare_claude, installs, cli, tools):
    for folder in (CHECKOUT, CHECKOUT / "claude-plugin"):
        assert "Validation passed" in bare_claude.run("plugin", "validate", folder)
    bare_claude.run("plugin", "marketplace", "add", CHECKOUT)
    bare_claude.run("plugin", "install", "agent-recall@agent-recall")
    for name in ("agent-recall", "agent-recall-mcp"):
        (tools / name).symlink_to(script(name))
    cli("correct", RULE)

    with bare_claude.session() as session:
        assert list(session.servers().values()) == ["connected"]
        session.ask(TASK, bash("npm install"))
    # With `setup` as well, every event arrives twice.
    cli("setup", "--client", "claude-code", "--yes")
    bare_claude.ask(TASK, bash("npm install"))

    assert installs() == []
    assert rules(cli)[0]["prevented_count"] == 2
