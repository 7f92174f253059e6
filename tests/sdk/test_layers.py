import asyncio
import inspect
from pathlib import Path

from agent_recall_sdk import AgentRecall, AsyncAgentRecall


def methods(holder):
    return {name: method for name, method in inspect.getmembers(holder, callable) if not name.startswith("_")}


def test_the_async_client_mirrors_the_sync_one_and_the_manual_names_every_method(memory):
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "sdk.md").read_text("utf-8")
    other = AsyncAgentRecall()
    for plain, awaited in ((memory, other), (memory.palace, other.palace), (memory.graph, other.graph)):
        assert methods(plain).keys() == methods(awaited).keys()
        for name, method in methods(plain).items():
            assert f"{name}(" in manual
            if name not in ("close", "in_memory", "tools"):
                assert inspect.iscoroutinefunction(getattr(awaited, name))
                assert inspect.signature(getattr(awaited, name)) == inspect.signature(method)


def test_the_short_names_reach_their_layers(memory):
    memory.capture("Which stack?", "Postgres and Drizzle", palace_room="architecture")
    memory.journal_write("We decided to use GraphQL", section="decisions")
    memory.state("write", '{"counts": {"tests": 3}}')
    memory.awareness_update([{"title": "Lock files drift", "applies_when": ["install"]}])

    assert "Drizzle" in memory.walk("full").card()
    assert "GraphQL" in memory.cold_start().card()
    assert "GraphQL" in memory.synthesize(focus="decisions").card()
    assert "tests" in memory.state("read").card()
    assert "Lock files drift" in memory.read_awareness()
    assert "shop" in memory.projects().card()
    assert all(result.card() for result in (memory.archive(), memory.rollup(dry_run=True), memory.lint()))


def test_palace_and_graph_work_on_their_clients_project(memory):
    async def build():
        async with AsyncAgentRecall() as other:
            await other.palace.ensure_initialized()
            await other.palace.create_room("birds", "Birds", "What flies", ["heron"])
            await other.graph.add_edge("birds", "goals")

    assert not memory.palace.room_exists("birds")
    asyncio.run(build())
    assert memory.palace.get_room("birds").description == "What flies"
    assert "birds" in memory.palace.list_rooms().card()
    assert "birds" in memory.graph.get_connected_rooms("goals").card()
    assert len(memory.graph.read_graph().edges) == 1
    with AgentRecall("blog") as blog:
        assert not blog.palace.room_exists("birds")
