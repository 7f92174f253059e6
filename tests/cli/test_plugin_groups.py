"""A plugin's command of two words joins a group."""

import pytest

from agent_recall_cli.app import build
from agent_recall_cli.invocation import Invocation
from agent_recall_core.api import InputError, Store

PLUGIN = """
from agent_recall_core.plugins import Command, hookimpl

def find(memory, word: str):
    from agent_recall_core import api
    return api.recall(memory, word)

@hookimpl
def commands():
    return [Command("birds find", find), Command("setup birds", find), Command("palace birds", find)]
"""


@pytest.mark.parametrize("words", ["birds find", "setup birds", "palace birds"])
def test_it_joins_a_new_group_or_one_of_ours(cli, install_plugin, words):
    install_plugin(PLUGIN)
    saved = cli.json("remember", "The heron stands in the reeds")
    assert [hit["id"] for hit in cli.json(*words.split(), "heron")["results"]] == [saved["id"]]


@pytest.mark.parametrize("words", ["embeddings setup --model x", "setup supabase --migrate"])
def test_a_command_of_a_missing_package_says_what_to_install(monkeypatch, words):
    monkeypatch.setattr("agent_recall_core.plugins.manager.entry_points", dict)
    store = Store()
    with pytest.raises(InputError, match=r"pip install .*\[semantic\]"):
        build(store)(words.split(), "agent-recall", standalone_mode=False, obj=Invocation(store, None))
