"""The SDK's two clients."""

import asyncio
import inspect

from agent_recall_sdk import AgentRecall, AsyncAgentRecall, Insight


def test_instances_share_nothing(tmp_path):
    with AgentRecall("app", tmp_path / "one") as one, AgentRecall("app", tmp_path / "two") as two:
        saved = one.remember("We use GraphQL, not REST")
        assert one.recall("graphql", limit=5).results[0].id == saved.id
        assert two.recall("graphql").results == []


def test_the_async_client_works_concurrently(repo):
    async def use():
        async with AsyncAgentRecall() as memory:
            await asyncio.gather(*(memory.remember(f"walrus {number}") for number in range(8)))
            await memory.session_end("Counted the walruses", [Insight("Count twice", "We miscounted")])
            return await memory.recall("walrus", 20)

    assert len(asyncio.run(use()).results) == 9


def test_both_clients_have_the_same_documented_methods():
    def methods(client):
        public = ((name, value) for name, value in inspect.getmembers(client) if not name.startswith("_"))
        return {
            name: (inspect.signature(value).parameters, value.__doc__)
            for name, value in public
            if inspect.isfunction(value)
        }

    assert methods(AgentRecall) == methods(AsyncAgentRecall)
    assert list(inspect.signature(AgentRecall().recall).parameters)[:2] == ["query", "limit"]
    assert all(doc for _, doc in methods(AgentRecall).values())
