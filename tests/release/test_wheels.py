"""Each wheel, alone in a new environment with what it declares, does its job. `nox -s build` runs this."""

import asyncio
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from support.programs import git, run

pytestmark = pytest.mark.integration

TOP = Path(__file__).parents[2]
PYTHONS = os.environ.get("RELEASE_PYTHONS", sys.executable).split(os.pathsep)
DECISION = "We chose Postgres for orders because refunds need transactions."
OPENING = f"""
from agent_recall_core import api

memory = api.Memory(api.Store())
api.remember(memory, {DECISION!r})
commands = {{command.name: command.run for command in memory.store.plugins.collect("commands")}}
"""
IMPORT_EVERY_MODULE = """
import importlib, pkgutil, sys

package = importlib.import_module(sys.argv[1])
for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""
FOLDERS = {
    source.name: source for source in sorted(TOP.glob("packages/*/src/agent_recall_*")) if source.is_dir()
}


def wheel(name):
    [file] = (TOP / "dist").glob(f"{name}-*.whl")
    return file


class Environment:
    def __init__(self, folder):
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")

    def python(self, program, *arguments):
        return run(self.programs / "python", "-I", "-c", program, *arguments)


# A module's fixture runs before HOME, and the installer's cache and settings with it, is replaced.
@pytest.fixture(scope="module", params=PYTHONS)
def alone(request, tmp_path_factory):
    """An environment for each wheel. The constraints offer our other wheels, but install none unasked."""
    top, uv = tmp_path_factory.mktemp("wheels"), (sys.executable, "-m", "uv", "--quiet")
    ours = top / "ours.txt"
    ours.write_text("".join(f"{name} @ {wheel(name).as_uri()}\n" for name in FOLDERS), encoding="utf-8")
    for name in FOLDERS:
        run(*uv, "venv", "--python", request.param, top / name)
        run(*uv, "pip", "install", "--python", top / name, "-c", ours, "-c", TOP / "constraints.txt", name)
    return lambda name: Environment(top / f"agent_recall_{name}")


@pytest.mark.parametrize("name", FOLDERS)
def test_a_wheel_holds_its_whole_package_and_the_licence(name):
    tracked = git(FOLDERS[name].parent, "ls-files", "--cached", "--others", "--exclude-standard").splitlines()
    with zipfile.ZipFile(wheel(name)) as archive:
        held = archive.namelist()
    assert {file for file in held if ".dist-info/" not in file} == set(tracked)
    assert any(file.endswith(".dist-info/licenses/LICENSE") for file in held)


@pytest.mark.parametrize("name", FOLDERS)
def test_a_wheel_declares_all_that_it_imports(alone, name):
    alone(name.removeprefix("agent_recall_")).python(IMPORT_EVERY_MODULE, name)


def test_core_works_alone(alone, repo):
    program = """
import importlib.util

assert not importlib.util.find_spec("agent_recall_rules")
assert list(memory.store.plugins.table.targets) == ["builtin"]
assert api.session_start(memory).project == "shop"
assert api.remember(memory, "Rule: feed the heron").kind == "note"
try:
    api.remember(memory, "never use npm", "correction")
except api.InputError as error:
    print(error)
[hit] = api.recall(memory, "refund").results
api.forget(memory, hit.id)
print(hit.kind, hit.text, api.recall(memory, "refund").results)
"""
    assert alone("core").python(OPENING + program).splitlines() == [
        "Nothing was saved: no installed plugin keeps rules.",
        f"decision {DECISION} []",
    ]


def test_the_layers_close_a_session_and_dream(alone, repo):
    program = """
api.session_end(memory, "Moved the orders", [], "Move the invoices")
print(api.session_start(memory).next, api.dream(memory).failures)
"""
    assert alone("layers").python(OPENING + program) == "Move the invoices []\n"


def test_the_rules_capture_a_rule_and_stop_a_call(alone, repo):
    program = """
import os
from agent_recall_core.loop import HookEvent, respond

event = HookEvent("prompt", "any", "session", os.getcwd(), prompt="no, use pnpm, not npm")
respond(event, None, None)
call = event._replace(kind="pre_tool", tool="Bash", arguments={"command": "npm install"})
print(respond(call, None, None).decision, api.recall(memory, "refund").results[0].text, list(commands))
"""
    assert alone("rules").python(OPENING + program) == f"deny {DECISION} []\n"


def test_bootstrap_imports_an_instruction_file(alone, repo):
    (repo / "CLAUDE.md").write_text("# Shop\n\nThe walrus runs the queue.\n", encoding="utf-8")
    program = "commands['bootstrap'](memory, import_=True); print(api.recall(memory, 'walrus').card())"
    assert "The walrus runs the queue." in alone("bootstrap").python(OPENING + program)


def test_the_sdk_remembers_and_briefs(alone, repo):
    program = f"""
from agent_recall_sdk import AgentRecall

with AgentRecall() as memory:
    memory.remember({DECISION!r})
    memory.correct("use pnpm, not npm")
    print(memory.recall("refund").results[0].text)
    print(memory.session_start().card())
"""
    found, briefing = alone("sdk").python(program).split("\n", 1)
    assert found == DECISION
    assert "use pnpm, not npm" in briefing


def test_the_mcp_server_answers_a_client(alone, repo, home):
    program = str(alone("mcp").programs / "agent-recall-mcp")
    server = StdioServerParameters(
        command=program, cwd=repo, env={"HOME": str(home), "USERPROFILE": str(home)}
    )

    async def remember_and_recall():
        async with Client(server) as client:
            await client.call_tool("remember", {"content": DECISION})
            return await client.call_tool("recall", {"query": "refund"})

    assert DECISION in asyncio.run(remember_and_recall()).content[0].text


def test_the_command_line_plays_the_loop_and_sets_up_a_client(alone, home):
    program = alone("cli").programs / "agent-recall"
    assert run(program, "demo").count(": prevented 1") == 2
    run(program, "setup", "--client", "claude-code", "--yes")
    assert json.loads((home / ".claude" / "settings.json").read_text("utf-8"))["hooks"]["PreToolUse"]
    assert (home / ".claude" / "commands" / "arsave.md").is_file()


def test_the_dashboard_exports_a_page(alone, repo):
    program = """
from pathlib import Path

api.correct(memory, "use pnpm, not npm")
commands["dashboard"](memory, announce=print, export=Path("page.html"))
"""
    alone("dashboard").python(OPENING + program)
    assert "use pnpm, not npm" in (repo / "page.html").read_text("utf-8")


@pytest.fixture(scope="module")
def model():
    from huggingface_hub import snapshot_download

    return snapshot_download("Xenova/all-MiniLM-L6-v2", allow_patterns=["*.json", "onnx/model.onnx"])


def test_semantic_recalls_by_meaning(alone, model, repo):
    program = f"""
api.remember(memory, "The logo is green")
commands["embeddings setup"](memory, model={model!r})
print(api.recall(memory, "which database?").results[0].text)
"""
    assert alone("semantic").python(OPENING + program).splitlines()[-1] == DECISION
