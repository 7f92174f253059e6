"""What only the real Claude Code has: monitors, compaction, its terminal UI and its plugins."""

import re
from pathlib import Path

import pytest

from integration.drivers.claude_code import ClaudeCode
from integration.scripted_model import Call
from support.programs import git, script

pytestmark = pytest.mark.integration

CHECKOUT = Path(__file__).parents[3]
RULE = "no, use pnpm, not npm"
# It shares no word with the rule, so only a briefing can bring the rule along.
TASK = "Get the shop ready to start."


def rules(cli):
    return cli.json("corrections", "list")["corrections"]


@pytest.fixture
def real_claude(connect):
    return connect(ClaudeCode)


def test_a_command_that_is_run_as_a_monitor_is_checked(real_claude, ran, cli, repo):
    cli("correct", RULE)
    monitor = {"command": "npm install", "description": "Watch", "timeout_ms": 10_000, "persistent": False}
    with real_claude.session() as session:
        *_, closing = session.ask(TASK, Call("Monitor", monitor))

    assert "AgentRecall stopped this call" in closing.results[0]
    assert ran() == []
    assert {hook["outcome"] for hook in session.hooks} == {"success"}
    assert git(repo, "status", "--porcelain", "--ignored") == ""


def test_the_rules_come_back_after_compaction(real_claude, cli):
    cli("correct", RULE)
    with real_claude.session() as session:
        session.ask(TASK)
        session.ask("/compact")
        [request] = session.ask("Carry on.")

    assert TASK not in request.text
    assert RULE in request.text


def test_feedback_on_a_call_that_the_user_rejects_reaches_the_agent_with_that_call(real_claude, cli, repo):
    (repo / "notes.txt").touch()

    def settle(request):
        assert "after `rm notes.txt`" in request.text
        [*_, candidate] = re.findall(r'confirms "(\w+)"', request.text)
        return real_claude.mcp("remember", content="Never delete notes.txt", confirms=candidate)

    with real_claude.terminal() as terminal:
        real_claude.model.script.extend([real_claude.shell("rm notes.txt"), "Done.", settle])
        real_claude.model.script.append(real_claude.shell("rm -f notes.txt"))
        terminal.type("Tidy up.")
        terminal.reject("never do that again")
        terminal.wait_for("AgentRecall stopped")

    assert (repo / "notes.txt").exists()
    assert "never do that again" in cli("corrections", "show", rules(cli)[0]["id"]).stdout


def test_nothing_of_ours_runs_after_removal(real_claude, ran, cli):
    cli("correct", RULE)
    cli("setup", "--client", "claude-code", "--remove", "--yes")

    with real_claude.session() as session:
        assert session.servers() == {}
        *_, closing = session.ask(TASK, real_claude.shell("npm install"))

    assert session.hooks == []
    assert RULE not in closing.text
    assert ran() == ["npm install"]


def test_the_repository_is_a_marketplace_whose_plugin_runs_the_loop(model, home, repo, tools, ran, cli):
    bare_claude = ClaudeCode(model, home, repo, tools)
    for folder in (CHECKOUT, CHECKOUT / "claude-plugin"):
        assert "Validation passed" in bare_claude.run("plugin", "validate", folder)
    bare_claude.run("plugin", "marketplace", "add", CHECKOUT)
    bare_claude.run("plugin", "install", "agent-recall@agent-recall")
    for name in ("agent-recall", "agent-recall-mcp"):
        (tools / name).symlink_to(script(name))
    cli("correct", RULE)

    with bare_claude.session() as session:
        assert list(session.servers().values()) == ["connected"]
        session.ask(TASK, bare_claude.shell("npm install"))
    # With `setup` as well, every event arrives twice.
    cli("setup", "--client", "claude-code", "--yes")
    bare_claude.ask(TASK, bare_claude.shell("npm install"))

    assert ran() == []
    assert rules(cli)[0]["prevented_count"] == 2
