"""Strangers use the same hooks as the built-ins."""

from pathlib import Path

import pluggy
import pytest

from agent_recall_core.api import Ranking
from agent_recall_core.plugins import Finding, hookimpl
from agent_recall_sdk import AgentRecall, StoreError

COMMAND_PLUGIN = '''
from agent_recall_core.plugins import Command, hookimpl

def find_twice(memory, word: str, at_most: int = 5):
    """Recall a word."""
    from agent_recall_core import api
    return api.recall(memory, word, at_most)

@hookimpl
def commands():
    return [Command("find-twice", find_twice)]
'''


def test_a_classifier_is_asked_first_and_belongs_to_one_object(memory):
    class Decisive:
        @hookimpl
        def classify_memory(self, text):
            return "decision" if "heron" in text else None

    with AgentRecall(plugins=[Decisive()]) as own:
        assert [own.remember(text).kind for text in ("a heron", "a walrus")] == ["decision", "note"]
    assert memory.remember("a heron").kind == "note"


def test_a_ranker_is_fused_with_the_keyword_ranker(memory):
    class Birds:
        @hookimpl
        def rank(self, memory, query):
            return Ranking(
                [(each, 1.0) for each in memory.store.index.passages(query) if "heron" in each.text], 2
            )

    memory.remember("a heron")
    memory.remember("a bird")
    with AgentRecall(plugins=[Birds()]) as own:
        assert [hit.text for hit in own.recall("bird").results] == ["a heron", "a bird"]


def test_an_importer_that_fails_half_way_keeps_what_it_gave(repo):
    class Wiki:
        @hookimpl
        def find_imports(self):
            yield Finding("wiki/queues", "We run walrus", folder=str(repo))
            raise ConnectionError("wiki is down")

    with AgentRecall(plugins=[Wiki()]) as memory:
        items = memory.bootstrap(save=True).items
        assert [item.state for item in items if item.kind == "note"] == ["imported"]
        assert memory.recall("walrus").results[0].project == "shop"
        assert "wiki is down" in memory.doctor().problems[0].message


def test_a_storage_failure_is_an_error(repo):
    class Full:
        @hookimpl(wrapper=True)
        def open_storage(self):
            storage = yield
            storage.write = self.write
            return storage

        def write(self, record):
            raise StoreError("no room")

    with AgentRecall(plugins=[Full()]) as memory, pytest.raises(StoreError, match="no room"):
        memory.remember("a note")


def test_a_misspelt_hook_is_refused(repo):
    class Typo:
        @hookimpl
        def clasify_memory(self):
            return "note"

    with pytest.raises(pluggy.PluginValidationError, match="clasify_memory"):
        AgentRecall(plugins=[Typo()])


def test_an_installed_plugin_adds_a_command(cli, install_plugin):
    install_plugin(COMMAND_PLUGIN)
    cli("remember", "a heron")
    assert cli.json("find-twice", "heron", "--at-most", "1")["results"][0]["text"] == "a heron"


def test_every_hook_is_documented():
    from agent_recall_core.plugins import hookspecs

    page = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
    names = [name for name, value in vars(hookspecs).items() if hasattr(value, "agent_recall_spec")]
    assert 4 <= len(names) < 10
    assert [name for name in names if f"`{name}(" not in page] == []
