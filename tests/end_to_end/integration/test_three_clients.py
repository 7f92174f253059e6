"""One memory behind the real Claude Code, Codex and Gemini CLI, each configured by `setup`."""

import pytest

from integration.scripted_model import Call

pytestmark = pytest.mark.integration

RULE = "no, use pnpm, not npm"
# It shares no word with the rule, so only a briefing can bring the rule along.
TASK = "Get the shop ready to start."
DECISION = "We chose Postgres for orders because refunds need transactions."
PATCH = """apply_patch <<'EOF'
*** Begin Patch
*** Add File: cart.py
+items = []
*** Add File: migrations/0001.sql
+select 1;
*** End Patch
EOF"""


@pytest.mark.parametrize("told", ["claude", "codex", "gemini"])
def test_a_rule_typed_in_one_stops_the_call_in_the_other_two(
    told, real_claude, real_codex, real_gemini, installs, cli
):
    clients = {"claude": real_claude, "codex": real_codex, "gemini": real_gemini}
    clients.pop(told).ask(RULE)

    for client in clients.values():
        opening, *_, closing = client.ask(TASK, client.shell("npm install"), client.shell("pnpm install"))
        assert RULE in opening.text
        denial, _ = closing.results
        assert "AgentRecall stopped this call" in denial
        assert RULE in denial

    assert installs() == ["pnpm install", "pnpm install"]
    [rule] = cli.json("corrections", "list")["corrections"]
    assert (rule["rule"], rule["prevented_count"], rule["heeded_count"]) == (RULE, 2, 2)
    assert cli.json("doctor")["problems"] == []


def test_codex_is_stopped_at_any_file_of_a_patch_and_however_it_insists(real_codex, cli, repo):
    cli("correct", "never edit migrations/")

    *_, closing = real_codex.ask(TASK, real_codex.shell(PATCH), real_codex.shell(PATCH))

    assert ["AgentRecall stopped this call" in result for result in closing.results] == [True, True]
    assert [path.name for path in repo.iterdir()] == [".git"]
    assert "Failed" not in real_codex.output


def test_gemini_hears_a_warning_with_the_result_of_the_call(real_gemini, installs, cli):
    cli("correct", RULE)
    cli("config", "guards", "warn")

    *_, closing = real_gemini.ask(TASK, real_gemini.shell("npm install"))

    assert installs() == ["npm install"]
    assert "goes against a standing rule" in closing.results[0]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("real_codex", Call("remember", {"content": DECISION}, namespace="mcp__agent_recall")),
        ("real_gemini", Call("mcp_agent-recall_remember", {"content": DECISION})),
    ],
)
def test_the_server_and_the_skill_are_found(name, call, request, cli):
    opening, closing = request.getfixturevalue(name).ask(TASK, call)

    assert "agent-recall/SKILL.md" in opening.text
    found = [(hit["text"], hit["project"]) for hit in cli.json("recall", "refunds")["results"]]
    assert found == [(DECISION, "shop")], closing.results


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize("name", ["claude", "codex", "gemini"])
def test_setup_spares_the_question_before_a_default_tool(name, approve, request, cli, home):
    client = request.getfixturevalue(f"real_{name}")
    if name == "codex":  # Left to itself, it does not ask about a tool that calls itself harmless.
        client.ask_about_every_tool()
    cli("setup", "--yes", "--approve" if approve else "--no-approve")
    calls = {
        "claude": Call("mcp__agent-recall__remember", {"content": DECISION}),
        "codex": Call("remember", {"content": DECISION}, namespace="mcp__agent_recall"),
        "gemini": Call("mcp_agent-recall_remember", {"content": DECISION}),
    }

    client.ask(TASK, calls[name])

    assert bool(cli.json("recall", "refunds")["results"]) == approve
