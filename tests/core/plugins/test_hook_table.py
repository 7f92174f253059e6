"""A hook process imports only the plugins that it needs, and still misses none."""

import json

import pytest

from agent_recall_core import api

HEADER = """
import sys
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_core.plugins import hookimpl
print("the stranger was imported", file=sys.stderr)
"""
IMPORTER = HEADER + "@hookimpl\ndef find_imports():\n    return []\n"
CODEX = """
class Codex:
    name = "codex"
    def parse(self, payload):
        return HookEvent("stop", self.name)
    def render(self, event, reply):
        return {"from": "the plugin"}
    def settings_files(self, home):
        return []

@hookimpl
def clients():
    return [Codex()]
"""
SHARED_STORAGE = """
from agent_recall_core.store.markdown import MarkdownStorage

@hookimpl
def open_storage(patience):
    return MarkdownStorage({folder!r}, patience)
"""
SHARED_BY_A_WRAPPER = """
from agent_recall_core.store.markdown import MarkdownStorage

@hookimpl(wrapper=True)
def open_storage(patience):
    yield
    return MarkdownStorage({folder!r}, patience)
"""


def handler(body, events=("pre_tool",)):
    return f"{HEADER}@hookimpl(events={events})\ndef handle_event(session):\n    {body}\n"


@pytest.fixture
def session(memory, claude):
    memory.correct("use pnpm, not npm")
    started = claude()
    started.start()
    return started


def test_an_importer_is_imported_by_no_hook_once_it_is_known(session, install_plugin):
    (install_plugin(IMPORTER) / "__pycache__").mkdir()
    assert "the stranger" in session.attempt("ls").stderr
    answers = [session.start(), session.prompt("never edit vendor/"), session.run("ls"), session.stop()]
    assert [answer.stderr for answer in answers] == [""] * 4


def test_a_handler_is_imported_for_its_own_events_alone(session, install_plugin):
    site = install_plugin(handler("return Reply(context='Mind the herons')", events=["prompt"]))
    (site / "__pycache__").mkdir()  # Or making it would look like another installation.
    assert "Mind the herons" in session.prompt("add a footer").context
    assert session.attempt("ls").stderr == ""


def test_a_hook_that_is_added_to_an_installed_plugin_is_seen(session, install_plugin):
    site = install_plugin(IMPORTER)
    assert session.attempt("ls").decision is None
    (site / "stranger.py").write_text(handler("return Reply(decision='deny', reason='No.')"), "utf-8")
    assert session.attempt("ls").decision == "deny"


def test_a_plugin_that_failed_to_load_is_tried_again(session, install_plugin):
    site = install_plugin("import its_dependency\n" + handler("return Reply(decision='ask', reason='Sure?')"))
    assert "its_dependency" in session.attempt("ls").stderr
    (site / "its_dependency.py").write_text("", "utf-8")
    assert session.attempt("ls").decision == "ask"


def test_a_handlers_question_does_not_soften_a_rules_denial(session, install_plugin):
    install_plugin(handler("return Reply(decision='ask', reason='Sure?')"))
    assert [session.attempt(command).decision for command in ("ls", "npm i")] == ["ask", "deny"]


@pytest.mark.parametrize(
    "body", ["raise ValueError", "sys.exit(2)", "return 'deny'", "return Reply(decision='allow')"]
)
def test_a_faulty_handler_is_reported_and_the_others_answer(session, install_plugin, body):
    install_plugin(handler(body))
    assert [session.attempt(command).decision for command in ("ls", "npm i")] == [None, "deny"]
    assert "plugin stranger" in session.start().context


@pytest.mark.parametrize("damage", ["", "[]", "{", "[1, 2, 3, 4]", "null"])
def test_a_damaged_table_is_made_again(session, root, damage):
    [table] = root.glob(".index/hooks-*.json")
    table.write_text(damage, "utf-8")
    assert session.attempt("npm i").decision == "deny"
    assert "handle_event" in table.read_text("utf-8")


def test_a_plugins_client_replaces_ours(session, cli, install_plugin):
    install_plugin(HEADER + CODEX)
    for _ in ("from a full load", "from the table"):
        assert json.loads(cli("hook", "--client", "codex", stdin="{}").stdout) == {"from": "the plugin"}


@pytest.mark.parametrize("plugin", [SHARED_STORAGE, SHARED_BY_A_WRAPPER], ids=["storage", "wrapper"])
def test_a_rule_binds_at_every_root_of_one_storage(session, cli, install_plugin, tmp_path, plugin):
    install_plugin(HEADER + plugin.format(folder=str(tmp_path / "shared")))
    assert [session.attempt("yarn add x").decision for _ in range(2)] == [None, None]
    cli("--root", str(tmp_path / "other"), "correct", "--global", "never use yarn")
    assert session.attempt("yarn add x").decision == "deny"


def test_a_program_sees_a_plugin_that_was_installed_since_its_last_store(home, install_plugin, monkeypatch):
    def hooks_in(name):
        listed = api.plugins(api.Memory(api.Store(home / name), "shop")).plugins
        return {each.name: each.hooks for each in listed}

    assert "stranger" not in hooks_in("first")
    monkeypatch.syspath_prepend(install_plugin(IMPORTER))
    assert hooks_in("second")["stranger"] == ["find_imports"]
