"""A plugin's commands: their groups, their help and their answers."""

import os

import pytest

from agent_recall_cli.app import build
from agent_recall_cli.invocation import Invocation
from agent_recall_core.api import InputError, Store
from support.programs import run, script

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
    monkeypatch.setattr("agent_recall_core.loader.discovery.entry_points", dict)
    store = Store(plugins=[object()])  # With a plugin of its own, it looks for the installed ones anew.
    with pytest.raises(InputError, match=r"pip install .*\[semantic\]"):
        build(store)(words.split(), "agent-recall", standalone_mode=False, obj=Invocation(store, None))


SERVER = """
from typing import Annotated
from agent_recall_core.plugins import Command, hookimpl

def watch(memory, announce, bird: Annotated[str, "Which bird."], hours: Annotated[int, "How long."] = 1):
    import subprocess, sys
    from agent_recall_core import api
    announce(api.recall(memory, bird))
    print(f"Watching for {hours} hours", flush=True)
    subprocess.run([sys.executable, "-c", "print('A child saw it too')"], check=True)

@hookimpl
def commands():
    return [Command("watch", watch)]
"""


def test_its_parameters_have_help(cli, install_plugin):
    install_plugin(SERVER)
    shown = cli("watch", "--help").stdout
    assert ("Which bird." in shown, "How long." in shown, "announce" in shown.lower()) == (True, True, False)


def test_it_can_answer_and_go_on(cli, install_plugin):
    install_plugin(SERVER)
    saved = cli.json("remember", "The heron stands in the reeds")
    assert [hit["id"] for hit in cli.json("watch", "heron")["results"]] == [saved["id"]]
    plain = cli("watch", "heron", "--hours", "3").stdout
    assert plain.index("in the reeds") < plain.index("Watching for 3 hours") < plain.index("A child saw")


@pytest.mark.skipif(os.name == "nt", reason="Needs a POSIX shell.")
def test_it_runs_without_standard_streams(repo, install_plugin):
    install_plugin(SERVER)
    assert run("sh", "-c", '"$0" watch heron <&- >&-; echo $?', script("agent-recall")) == "0\n"
