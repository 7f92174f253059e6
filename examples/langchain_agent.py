"""Gives a LangChain chat model a memory. Needs `langchain-core`, and a model that can call tools.

from langchain_anthropic import ChatAnthropic

with AgentRecall(project="my-app") as memory:
    print(answer(ChatAnthropic(model=...), memory, "Which API style did we choose?"))
"""

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from langchain_core.tools import tool

from agent_recall_sdk import AgentRecall

MAX_STEPS = 10
INSTRUCTIONS = "You have a lasting memory. Call session_start first, and remember decisions and rules."


def answer(model: BaseChatModel, memory: AgentRecall, question: str) -> str:
    tools = {function.__name__: tool(function, parse_docstring=True) for function in memory.tools()}
    agent = model.bind_tools(list(tools.values()))
    messages: list[BaseMessage] = [SystemMessage(INSTRUCTIONS), HumanMessage(question)]
    for _ in range(MAX_STEPS):
        reply = agent.invoke(messages)
        if not reply.tool_calls:
            return reply.text
        messages += [reply, *(tools[call["name"]].invoke(call) for call in reply.tool_calls)]
    raise RuntimeError(f"The model was still calling tools after {MAX_STEPS} steps.")
