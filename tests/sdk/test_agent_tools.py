import asyncio
import inspect
import runpy
from pathlib import Path
from typing import get_args, get_type_hints

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent_recall_core.api import KINDS
from agent_recall_sdk import AsyncAgentRecall

EXAMPLE = Path(__file__).parents[2] / "examples" / "langchain_agent.py"


class OneCallModel(BaseChatModel):
    """Makes one tool call, and then repeats its result."""

    call: dict
    _llm_type = "one-call"

    def bind_tools(self, tools, **_):
        assert self.call["name"] in [convert_to_openai_tool(each)["function"]["name"] for each in tools]
        return self

    def _generate(self, messages, *_, **__):
        if isinstance(messages[-1], ToolMessage):
            reply = AIMessage(messages[-1].content)
        else:
            reply = AIMessage("", tool_calls=[{**self.call, "id": "1"}])
        return ChatResult(generations=[ChatGeneration(message=reply)])


def test_the_langchain_example_remembers_from_one_run_to_the_next(memory):
    answer = runpy.run_path(str(EXAMPLE))["answer"]

    def run(name, **arguments):
        return answer(OneCallModel(call={"name": name, "args": arguments}), memory, "Go on")

    run("remember", content="We use GraphQL, not REST", type="decision")
    run("session_end", summary="Built the API", trajectory="Add paging", insight="Page with cursors")
    found = run("recall", query="graphql")
    assert "We use GraphQL, not REST" in found
    assert found.startswith("⟦agentrecall:memory⟧")
    assert "Add paging" in run("session_start")
    assert "recorded" in run("check", goal="Add paging")
    assert run("remember", content=" ").startswith("Error: The content is empty")


def test_tools_are_plain_functions_with_every_argument_typed_and_described(memory):
    tools = {function.__name__: function for function in memory.tools()}
    assert list(tools) == ["session_start", "remember", "recall", "check", "session_end"]
    for function in tools.values():
        assert inspect.isfunction(function)
        assert inspect.signature(function).return_annotation is get_type_hints(function)["return"] is str
        fields = convert_to_openai_tool(function)["function"]["parameters"]["properties"]
        assert all(field["type"] and field["description"] for field in fields.values())
    assert set(get_args(get_type_hints(tools["remember"])["type"])) == {"auto", *KINDS}


def test_the_async_clients_tools_are_awaited(repo):
    async def run():
        async with AsyncAgentRecall() as memory:
            tools = {function.__name__: tool(function) for function in memory.tools()}
            assert all(each.coroutine for each in tools.values())
            await tools["remember"].ainvoke({"content": "部署之前先备份数据库"})
            return await tools["recall"].ainvoke({"query": "备份"})

    assert "部署之前先备份数据库" in asyncio.run(run())
