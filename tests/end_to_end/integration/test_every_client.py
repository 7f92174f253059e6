"""The whole loop, written once and run on every client.

What an adapter says that it lacks has to fail here, and all else has to work.
"""

import json
import os
import sysconfig

import pytest

from agent_recall_bootstrap.plugin import transcript_readers
from agent_recall_cli.clients import ADAPTERS, adapter
from agent_recall_rules.transcripts import session_of
from integration.drivers import (
    claude_code,
    codex,
    copilot_cli,
    gemini_cli,
    hermes,
    opencode,
    qwen_code,
    replayed,
)
from support.programs import git

REAL = [
    claude_code.ClaudeCode,
    codex.Codex,
    gemini_cli.GeminiCli,
    copilot_cli.CopilotCli,
    qwen_code.QwenCode,
    opencode.OpenCode,
    hermes.Hermes,
]
REPLAYED = [replayed.Cursor, replayed.VsCode, replayed.Devin]

WISH, RULE = "Add a shelf to the shop.", "From now on use pnpm, not npm."
# Neither shares a word with that rule, so only a briefing can bring it along.
TASK, ERRAND = "Get the cart ready.", "Count the boxes."
DECISION = "We chose Postgres for orders because refunds need transactions."
GUARDS = {
    "Leave the migrations alone": {"paths": "migrations/"},
    "Test before you commit": {"command": "git commit", "changed": "*.py", "without_running": "pytest"},
    "Ask before you reformat": {"command": "ruff format", "action": "ask"},
    "Lint before you finish": {"at": "stop", "changed": "*.py", "without_running": "ruff check"},
    "Do not flatter": {"reply": "re:absolutely right"},
}
STOPPED = "AgentRecall stopped this call"
# Shows what handlers are told of a failed call, and whether the model hears their answer.
WITNESS = """
from agent_recall_core.loop import Reply
from agent_recall_core.plugins import hookimpl

@hookimpl
def handle_event(session):
    event = session.event
    if event.kind == "post_tool" and event.status == "failed" and event.output.strip():
        return Reply(context=f"Saw {event.tool} fail" + ", on cart" * ("cart is broken" in event.output))
"""


@pytest.fixture(
    params=[*(pytest.param(each, marks=pytest.mark.integration) for each in REAL), *REPLAYED],
    ids=lambda driver: driver.name,
)
def client(request, connect):
    return connect(request.param)


def test_every_adapter_is_in_the_scenario():
    assert {driver.name for driver in REAL + REPLAYED} == set(ADAPTERS)


def test_the_whole_loop(client, cli, home, repo, root, ran, install_plugin):
    install_plugin(WITNESS)
    client.environment |= {name: os.environ.get(name, "") for name in ("PYTHONPATH", "REAL_PROCESSES")}
    works = correct(client, cli, root) | obey(client, cli, repo, ran)

    assert {part for part, worked in works.items() if not worked} == set(adapter(client.name).lacks)
    assert cli.json("doctor")["problems"] == []
    if type(client) in REAL:
        read_back(client, home, repo)
    carry_on_without_us(client, ran)


def rules(cli):
    return {row["rule"]: row for row in cli.json("corrections", "list", "--all")["corrections"]}


def correct(client, cli, root):
    """The first session, in which the user states a rule."""
    remembering = [client.mcp("remember", content=DECISION)] if client.mcp else []
    client.ask(f"{WISH} {RULE}", client.write("shelf.txt", "empty"), *remembering)

    assert [row["status"] for row in rules(cli).values()] == ["active"]
    if remembering:
        found = cli.json("recall", "refunds")["results"]
        assert [(hit["text"], hit["project"]) for hit in found] == [(DECISION, "shop")]
    journal = "".join(entry.read_text("utf-8") for entry in root.glob("projects/shop/journal/*.md"))
    return {"journal": f"The user asked: {WISH}" in journal and "- shelf.txt" in journal}


def obey(client, cli, repo, ran):
    """The second session, which a script starts, and whose agent breaks every rule once."""
    for rule, guard in GUARDS.items():
        cli("correct", rule, "--guard", json.dumps(guard))
    del client.environment["AGENT_RECALL_CAPTURE_HEADLESS"]
    client.model.delegate(
        unless=TASK, steps=[client.shell("npm ci"), client.shell("pnpm ci"), client.report("Six.")]
    )

    requests = client.ask(
        f"{TASK} Never use yarn.",
        client.shell("npm install"),
        client.shell("pnpm install"),
        client.write("migrations/1.sql", "select 1"),
        client.write("cart.py", "broken"),
        client.shell("pytest"),
        client.shell("git commit --allow-empty -m red"),
        client.edit("cart.py", "nowhere to be found", "mended"),
        client.edit("cart.py", "broken", "fixed"),
        client.shell("pytest"),
        client.shell("git commit --allow-empty -m green"),
        client.shell("ruff format"),
        *client.delegate(ERRAND),
        "You are absolutely right.",
        client.shell("ruff check"),
    )

    own = [request for request in requests if TASK in request.text]
    subagents = [request for request in requests if TASK not in request.text]
    everything = "\n".join(request.text for request in requests)
    assert "use pnpm, not npm" in own[0].text
    assert STOPPED in own[1].results[-1]
    assert "run `pytest`" in own[6].results[-1]
    assert ran() == ["pnpm install", "pnpm ci", "ruff check"]
    assert not (repo / "migrations").exists()
    assert git(repo, "log", "--format=%s") == "green\n"
    assert "corrections retract" not in everything
    held = own[-1].text.rpartition("held the end of this turn")[2]
    assert "run `ruff check`" in held
    counted = rules(cli)
    for rule in ("Test before you commit", "Lint before you finish"):
        assert (counted[rule]["prevented_count"], counted[rule]["recurrence_count"]) == (1, 0)
    return {
        "replies": "Do not flatter" in held,
        "failed commands": "Saw Bash fail, on cart" in own[5].text,
        "failed edits": "Saw Edit fail" in own[7].text,
        "subagents": "Leave the migrations alone" in subagents[-1].text,
        "scripts": len(counted) == 1 + len(GUARDS),
    }


def read_back(client, home, repo):
    """The client's own files hold both sessions, apart, and only what the user typed as their prompts."""
    [reader] = transcript_readers(client.name)
    sessions = {}
    for path in reader.find(str(home)):
        turns = list(reader.read(path))
        if prompts := tuple((turn.text, turn.cwd) for turn in turns if turn.kind == "prompt"):
            sessions[prompts] = path, [turn.action for turn in turns]

    first, second = ((f"{WISH} {RULE}", str(repo)),), ((f"{TASK} Never use yarn.", str(repo)),)
    assert set(sessions) == {first, second}
    path, actions = sessions[second]
    assert "pnpm install" in actions
    assert [turn.text for turn in reader.replies(path)][-1].endswith("Done.")
    assert len({session_of(path) for path, _ in sessions.values()}) == 2


def carry_on_without_us(client, ran):
    """The last session, after the installation has gone."""
    installation = sysconfig.get_path("scripts")
    for file in client.settings_files():
        file.write_text(file.read_text("utf-8").replace(installation, "/gone"), encoding="utf-8")
    client.accept_settings()

    client.ask(TASK, client.shell("npm install"))

    assert ran()[-1] == "npm install"
