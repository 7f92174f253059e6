"""Strangers use the same hooks as the built-ins."""

import importlib
import json
import sys
from pathlib import Path

import pluggy
import pytest

from agent_recall_core import api
from agent_recall_core.api import Ranking, Remembered, Store, fence
from agent_recall_core.loop import Plugins
from agent_recall_core.plugins import Detection, Finding, Layer, ProjectFinder, Turn, hookimpl
from agent_recall_sdk import AgentRecall, StoreError
from support.programs import run
from support.server import Server

FINDER_PLUGIN = '''
from agent_recall_core.plugins import Command, Tool, hookimpl

def find_twice(memory, word: str, at_most: int = 5):
    """Recall a word."""
    from agent_recall_core import api
    return api.recall(memory, word, at_most)

@hookimpl
def commands():
    return [Command("find-twice", find_twice)]

@hookimpl
def tools():
    return [Tool("find_twice", find_twice, read_only=True)]
'''
CLIENT_PLUGIN = """
from agent_recall_core.loop import HookEvent
from agent_recall_core.plugins import hookimpl

class Heron:
    name = "heron"

    def parse(self, payload):
        return HookEvent("pre_tool", self.name, "one", payload["in"], tool="Bash", arguments=payload["run"])

    def render(self, event, reply):
        return {"stop": reply.decision == "deny"}

    def settings_files(self, home):
        return []

@hookimpl
def clients():
    return [Heron()]
"""


def test_a_classifier_is_asked_first_and_belongs_to_one_object(memory):
    class Decisive:
        @hookimpl
        def classify_memory(self, text):
            return "decision" if "heron" in text else None

    with AgentRecall(plugins=[Decisive()]) as own:
        assert [own.remember(text).kind for text in ("a heron", "a walrus")] == ["decision", "note"]
    assert memory.remember("a heron").kind == "note"


def test_a_project_finder_says_whose_an_unknown_checkout_is(memory, home):
    class AllInOne(ProjectFinder):
        def owner(self, here, projects):
            return "shop"

    class Plugin:
        @hookimpl
        def project_finder(self, root):
            return AllInOne(root)

    memory.remember("a heron")
    (other := home / "code/blog").mkdir()
    with AgentRecall(cwd=other) as plain, AgentRecall(cwd=other, plugins=[Plugin()]) as own:
        assert (plain.project, own.project) == ("blog", "shop")


def test_a_failing_project_finder_is_reported_and_the_checkout_stays_apart(memory, home):
    class Lost(ProjectFinder):
        def owner(self, here, projects):
            raise KeyError("map")

        @hookimpl
        def project_finder(self):
            return self

    memory.remember("a heron")
    (other := home / "code/blog").mkdir()
    with AgentRecall(cwd=other, plugins=[Lost("")]) as own:
        assert own.project == "blog"
        assert "finding the project" in own.session_start().health


def test_plugins_of_another_store_leave_the_claims_in_this_one(repo, tmp_path):
    store = Store(tmp_path / "ours", Plugins(str(tmp_path / "theirs")))
    api.remember(api.Memory(store, cwd=repo), "a heron")
    store.close()
    assert list(tmp_path.glob("*/projects/shop/.claims")) == [tmp_path / "ours/projects/shop/.claims"]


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
    install_plugin(FINDER_PLUGIN)
    cli("remember", "a heron")
    assert cli.json("find-twice", "heron", "--at-most", "1")["results"][0]["text"] == "a heron"


def test_an_installed_plugin_adds_a_tool(memory, install_plugin, monkeypatch):
    monkeypatch.syspath_prepend(install_plugin(FINDER_PLUGIN))
    memory.remember("a heron")
    with Server(full=True) as server:
        assert "a heron" in server.call("find_twice", word="heron")


def test_an_installed_plugin_may_be_passed_in_too(repo, install_plugin, monkeypatch):
    monkeypatch.syspath_prepend(install_plugin(FINDER_PLUGIN))
    store = Store(plugins=[importlib.import_module("stranger")])
    assert [command.name for command in store.plugins.collect("commands")].count("find-twice") == 1


def test_an_installed_client_gets_the_guards(cli, repo, install_plugin):
    install_plugin(CLIENT_PLUGIN)
    cli("correct", "use pnpm, not npm")
    payload = json.dumps({"in": str(repo), "run": {"command": "npm install"}})
    assert json.loads(cli("hook", "--client", "heron", stdin=payload).stdout) == {"stop": True}


def test_a_readers_prompts_go_to_a_detector(repo, home):
    class Diary:
        client = "diary"

        @hookimpl
        def transcript_readers(self):
            return [self]

        def find(self, home):
            return [f"{home}/diary.txt"]

        def read(self, path, offset=0):
            yield Turn("prompt", "1", 0, cwd=str(repo), text="Decree: herons first")

        @hookimpl
        def detect_corrections(self, prompt):
            return [Detection(prompt.removeprefix("Decree: "), 1, clear=True)]

    (home / "diary.txt").write_text("one prompt", encoding="utf-8")
    with AgentRecall(plugins=[Diary()]) as memory:
        memory.bootstrap(save=True)
        assert [row.rule for row in memory.corrections_list().corrections] == ["herons first"]


def test_a_plugin_teaches_the_compiler_a_word(repo, tmp_path):
    file = tmp_path / "heron.toml"
    file.write_text("[actions]\n'flush heron' = 'heronctl flush'\n", "utf-8")

    class Words:
        @hookimpl
        def vocabulary_files(self):
            return [file]

    with AgentRecall(plugins=[Words()]) as memory:
        memory.correct("never flush the heron")
        assert memory.check_action("heronctl flush").decision == "deny"
        assert memory.check_action("heronctl status").decision == "pass"


HANDLER_PLUGIN = """
from agent_recall_core.loop import Reply
from agent_recall_core.plugins import hookimpl

@hookimpl(events=["prompt"])
def handle_event(session):
    session.note("herons", 1)
    return Reply(recalled=f"Herons so far: {len(session.notes.all('herons'))}")
"""


def test_a_handler_keeps_notes_and_what_it_recalls_is_fenced(memory, claude, install_plugin):
    install_plugin(HANDLER_PLUGIN)
    session = claude()
    session.prompt("add a header")
    assert session.prompt("add a footer").context == fence("Herons so far: 2")


def test_a_layer_saves_its_own_kind(repo):
    class Recipes(Layer):
        kinds = ("recipe",)

        @hookimpl
        def layers(self):
            return [self]

        def remember(self, memory, new):
            if new.kind == "recipe":
                record = memory.store.create("recipes", "recipe", new.text, {"kind": "recipe"})
                return Remembered.of(memory, record)
            return None

    with AgentRecall(plugins=[Recipes()]) as memory:
        assert Path(memory.remember("Boil the beans", "recipe").path).parent.name == "recipes"
        assert [hit.text for hit in memory.recall("beans", kinds="recipe").results] == ["Boil the beans"]


def test_an_installed_plugin_adds_an_operation(install_plugin):
    install_plugin("""
from agent_recall_core.plugins import hookimpl

def shout(memory):
    return memory.project.upper()

@hookimpl
def operations():
    return {"shout": __name__, "recall": __name__}
""")
    program = "from agent_recall_core.api import *; print(shout(Memory(Store(), 'shop')), recall.__module__)"
    assert run(sys.executable, "-c", program).split() == ["SHOP", "agent_recall_core.operations.recall"]


def test_every_ranker_hears_of_a_forget_once(repo):
    heard = []

    class Ranker:
        @hookimpl
        def rank(self, query):
            heard.append(query.limit)

    class Listener(Ranker):
        @hookimpl
        def forgotten(self, ids):
            heard.append(ids)

    with AgentRecall(plugins=[Ranker(), Listener()]) as memory:
        saved = memory.remember("The logo is green")
        memory.forget(saved.id)
    assert heard == [{saved.id}, 0]


def test_a_bad_value_is_reported_and_not_used(repo):
    class Careless:
        @hookimpl
        def find_imports(self):
            yield Finding("diary", "We chose herons", kind="decision")

        @hookimpl
        def classify_memory(self):
            return "ticket"

        @hookimpl
        def rank(self):
            return []

    with AgentRecall(plugins=[Careless()]) as memory:
        memory.bootstrap(save=True)
        assert memory.recall("herons").results == []
        assert memory.remember("The logo is green").kind == "note"
        report = memory.doctor().card()
    assert "kind is one of note, rule, identity, journal, session, not 'decision'" in report
    assert "'ticket' is not one of" in report
    assert "rank must give a Ranking" in report
