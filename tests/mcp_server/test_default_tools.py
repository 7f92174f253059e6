"""The server over stdio, through a real client."""

import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from support.programs import script

NOISY_PLUGIN = """
from agent_recall_core.plugins import Tool, hookimpl
print("imported")

@hookimpl
def classify_memory():
    print("classifying")

def find(memory, word: str):
    "Recall a word."
    from agent_recall_core import api
    return api.recall(memory, word)

@hookimpl
def tools():
    return [Tool("find", find, read_only=True)]
"""


def converse(talk, *arguments, program="agent-recall-mcp", **options):
    async def run():
        server = StdioServerParameters(
            command=script(program), args=list(arguments), env=dict(os.environ), cwd=os.getcwd()
        )
        async with Client(server, **options) as client:
            await talk(client)

    asyncio.run(run())


async def call(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error is fails, result.content
    return result.content[0].text


@pytest.mark.parametrize("options", [{}, {"mode": "legacy"}], ids=["discover", "initialize"])
def test_the_five_tools_on_both_handshakes(memory, options):
    async def talk(client):
        assert "session_start" in client.instructions
        listed = await client.list_tools()
        assert {tool.name for tool in listed.tools} == {
            "session_start",
            "session_end",
            "remember",
            "recall",
            "check",
        }
        assert all(tool.annotations.destructive_hint is False and tool.description for tool in listed.tools)
        wire = json.dumps(listed.model_dump(mode="json", by_alias=True, exclude_none=True))
        assert len(wire) < 5000
        assert not any(keyword in wire for keyword in ("anyOf", "oneOf", "allOf", "$ref"))

        await call(client, "remember", content="Use pnpm, not npm", type="correction")
        assert "Use pnpm, not npm" in await call(client, "check", goal="install the packages")
        insight = {"title": "Lock files drift", "evidence": "Twice", "applies_when": ["install"]}
        assert "arsave" in await call(
            client, "session_end", summary="Moved to pnpm", insights=[insight], trajectory="Fix CI"
        )
        briefing = await call(client, "session_start")
        assert all(
            part in briefing for part in ("⟦agentrecall:memory⟧", "Use pnpm", "Lock files drift", "Fix CI")
        )
        assert memory.corrections_list().corrections[0].id in await call(client, "recall", query="pnpm")

    converse(talk, **options)
    assert memory.check_action("npm install").decision == "deny"


def test_arguments_as_clients_really_send_them(memory):
    async def talk(client):
        for tags in ("heron", '["heron", "b"]', None):
            await call(client, "remember", content='{"walrus": [1]}', tags=tags, type=None)
        found = await call(client, "recall", query="heron", limit="5")
        assert '{"walrus": [1]}' in found
        assert "and 1 more like it" in found
        await call(client, "remember", content="no bun", type="correction", guard={"command": "bun"})
        await call(client, "session_end", summary="Did some work", insights='[{"title": "Strings work too"}]')
        await call(client, "remember", content="a seal", project="blog")
        assert "seal" not in await call(client, "recall", query="seal")
        assert "correction, decision" in await call(client, "remember", fails=True, content="x", type="poem")

    converse(talk)
    assert memory.check_action("bun add x").decision == "deny"
    assert memory.recall("strings").results[0].kind == "insight"


def test_full_adds_check_action_and_the_tools_of_a_plugin_that_prints(memory, install_plugin, caplog):
    install_plugin(NOISY_PLUGIN)
    memory.correct("never force push")

    async def talk(client):
        await call(client, "remember", content="a heron")
        assert "a heron" in await call(client, "find", word="heron")
        expected = memory.check_action("git push -f").card()
        assert expected.startswith("Denied")
        assert expected in await call(client, "check_action", action_description="git push -f")

    converse(talk, "mcp", "--full", program="agent-recall")
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
