"""What the scenario for every client leaves out, in the real programs that it bears on."""

import json
import re

import pytest

from integration.drivers.base import patch
from integration.drivers.claude_code import ClaudeCode
from integration.drivers.codex import Codex
from integration.drivers.copilot_cli import CopilotCli
from integration.drivers.gemini_cli import GeminiCli
from integration.drivers.qwen_code import QwenCode
from semantic.embeddings.conftest import provider  # noqa: F401

pytestmark = pytest.mark.integration

RULE = "no, use pnpm, not npm"
TASK = "Get the shop ready to start."
STOPPED = "AgentRecall stopped this call"
CHECKOUT = "git checkout -- ."
WORDED = f"Never run `{CHECKOUT}`"


def asked_id(request, verb):
    """The id in the hook's last question, which is all that the scripted model goes by."""
    return re.findall(rf"{verb} \"?(m[0-9a-f]{{10}})", request.text)[-1]


def test_a_rule_that_is_worded_in_one_client_stops_another_until_the_user_ends_it(connect, cli):
    claude, codex = connect(ClaudeCode), connect(Codex)

    def settle(request):
        return claude.mcp(
            "remember", content=WORDED, confirms=asked_id(request, "confirms"), stops=[CHECKOUT]
        )

    def take_back(request):
        return codex.mcp("remember", content="The user said so", retracts=asked_id(request, "standing rule:"))

    claude.ask("never do that again", settle)
    *_, closing = codex.ask(TASK, codex.shell(CHECKOUT))
    assert STOPPED in closing.results[-1]

    *_, closing = codex.ask("forget the rule about git checkout", take_back, codex.shell(CHECKOUT))
    assert STOPPED not in closing.results[-1]
    [rule] = cli.json("corrections", "list", "--all")["corrections"]
    assert (rule["rule"], rule["status"]) == (WORDED, "retracted")


def test_codex_is_stopped_at_any_file_of_a_patch_and_however_it_insists(connect, cli, repo):
    codex = connect(Codex)
    cli("correct", "never edit migrations/")
    text = patch("Add File: cart.py", "+items = []", "*** Add File: migrations/0001.sql", "+select 1;")
    through_the_shell = codex.shell(f"apply_patch <<'END'\n{text}\nEND")

    *_, closing = codex.ask(TASK, through_the_shell, through_the_shell)

    assert [STOPPED in result for result in closing.results] == [True, True]
    assert [path.name for path in repo.iterdir()] == [".git"]
    assert "Failed" not in codex.output


def test_gemini_hears_a_warning_with_the_result_of_the_call(connect, ran, cli):
    gemini = connect(GeminiCli)
    cli("correct", RULE)
    cli("config", "guards", "warn")

    *_, closing = gemini.ask(TASK, gemini.shell("npm install"))

    assert ran() == ["npm install"]
    assert "goes against a standing rule" in closing.results[0]


def test_copilot_gets_one_answer_whichever_hook_files_it_finds(connect, cli, ran):
    copilot = connect(CopilotCli)
    cli("correct", RULE)
    cli("setup", "--client", "vscode", "--yes")
    with_both = copilot.ask(TASK, copilot.shell("npm install"))
    cli("setup", "--client", "copilot-cli", "--remove", "--yes")
    with_that_of_vscode = copilot.ask(TASK, copilot.shell("npm install"))

    assert with_both[0].text.count(RULE) == with_that_of_vscode[0].text.count(RULE) == 1
    assert ran() == []
    assert cli.json("corrections", "list")["corrections"][0]["prevented_count"] == 2


@pytest.mark.parametrize("driver", [Codex, GeminiCli, CopilotCli])
def test_the_skill_is_found_and_the_server_gets_an_exported_key(driver, connect, cli, memory, provider):  # noqa: F811
    client = connect(driver)
    memory.remember("Ask the physician")
    cli("embeddings", "setup", "--provider", "openai")
    # Copilot CLI gives the usual variable to no server, whatever its settings say.
    variable = "AGENT_RECALL_OPENAI_API_KEY" if driver is CopilotCli else "OPENAI_API_KEY"
    client.environment[variable] = "exported-key"

    opening, closing = client.ask(TASK, client.mcp("recall", query="doctor"))

    assert "Ask the physician" in closing.results[0]
    assert provider.requests[-1]["key"] == "Bearer exported-key"
    assert not any("exported-key" in file.read_text("utf-8") for file in client.settings_files())
    assert re.search(r"agent-recall/SKILL\.md|<name>agent-recall<", json.dumps(opening.body))


@pytest.mark.parametrize("driver", [ClaudeCode, Codex, GeminiCli, QwenCode])
def test_only_the_approval_spares_the_question_before_a_default_tool(driver, connect, cli):
    client = connect(driver)
    if driver is Codex:  # Left to itself, it does not ask about a tool that calls itself harmless.
        client.ask_about_every_tool()
        client.ask(TASK, client.mcp("remember", content="Refunds need transactions."))
        assert cli.json("recall", "refunds")["results"]
    cli("setup", "--client", client.name, "--yes", "--no-approve")

    client.ask(TASK, client.mcp("remember", content="Orders live in Postgres."))

    assert cli.json("recall", "postgres")["results"] == []
