"""The SDK on the in-memory storage."""

import asyncio
import gc
from pathlib import Path

import pytest

from agent_recall_sdk import AgentRecall, AsyncAgentRecall, InMemory, StoreError
from support.every_layer import fill


def found(memory, query):
    return sorted((hit.kind, hit.text) for hit in memory.recall(query, 50).results)


def test_every_layer_answers_as_it_does_on_files(memory):
    with AgentRecall.in_memory() as other:
        for each in (memory, other):
            fill(each)
            each.archive(0)
            assert each.dream().failures == []
            each.projects_rename("shop", "market")

        assert len({kind for kind, _ in found(memory, "walrus")}) >= 8
        assert found(other, "walrus") == found(memory, "walrus")
        assert other.check_action("npm install").decision == "deny"
        assert other.session_start().next == memory.session_start().next == "Feed the walrus"
        assert [row.retrieved_count for row in other.corrections_list().corrections] == [
            row.retrieved_count for row in memory.corrections_list().corrections
        ]
        assert other.palace.get_room("birds").description == "What flies"
        assert other.doctor().problems == []


def test_nothing_outlives_the_client(repo, root):
    with AgentRecall.in_memory() as memory:
        fill(memory)
    assert memory.recall("walrus").results[0].path.startswith("memory:")
    scratch = Path(memory.root)

    del memory
    gc.collect()

    assert not scratch.exists()
    assert not root.exists()


def test_clients_share_memories_only_through_one_plugin():
    plugin = InMemory()

    async def write():
        async with AsyncAgentRecall("shop", plugin.root, plugins=[plugin]) as writer:
            await asyncio.gather(*(writer.remember(f"walrus {number}") for number in range(20)))

    asyncio.run(write())
    with AgentRecall("shop", plugin.root, plugins=[plugin]) as reader, AgentRecall.in_memory("shop") as apart:
        assert (len(found(reader, "walrus")), found(apart, "walrus")) == (20, [])


def test_it_keeps_out_of_a_real_store(repo, root):
    with pytest.raises(StoreError, match="in_memory"):
        AgentRecall(plugins=[InMemory()]).remember("a note")
    assert not root.exists()
