"""The product as a user gets it: in a new environment, away from the checkout."""

import asyncio
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from support.programs import git, make_repository

pytestmark = pytest.mark.integration

CHECKOUT = Path(__file__).parents[2]
DECISION = "We chose Postgres for orders because refunds need transactions."


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments)


# Installing is left to module fixtures, which run before HOME, and pip's settings with it, is replaced.
@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the checkout as it is now, committed or not, without what git ignores."""
    copy = make_repository(tmp_path_factory.mktemp("source") / "agent-recall")
    for name in git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    git(copy, "add", "--all")
    git(copy, "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Snapshot")
    return copy


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Installs into a new environment, and returns the folder of its programs."""

    def into_new_environment(*arguments):
        folder = tmp_path_factory.mktemp("environment")
        venv.create(folder, symlinks=True)
        pip("--python", folder, "install", *arguments)
        return folder / "bin"

    return into_new_environment


@pytest.fixture(scope="module")
def wheels(source, tmp_path_factory):
    """Options that leave pip only our wheels and those of their dependencies to choose from."""
    folder = tmp_path_factory.mktemp("wheels")
    packages = [project.parent for project in source.glob("packages/*/pyproject.toml")]
    pip("wheel", "--wheel-dir", folder, "--constraint", source / "constraints.txt", *packages)
    return ["--no-index", "--find-links", folder]


@pytest.fixture(scope="module", params=["wheels", "git"])
def product(request, install, source):
    if request.param == "git":
        return install(f"git+{source.as_uri()}")
    return install(*request.getfixturevalue("wheels"), "agent-recall-cli")


@pytest.fixture(scope="module")
def sdk_alone(install, wheels):
    return install(*wheels, "agent-recall-sdk")


@pytest.fixture(scope="module")
def server_alone(install, wheels):
    return install(*wheels, "agent-recall-mcp")


def test_the_demo_plays_the_loop_and_leaves_nothing(product, home):
    assert "prevented 1, heeded 1" in run(product / "agent-recall", "demo")
    assert list(home.iterdir()) == []


def test_our_ar_still_makes_archives(product, home, monkeypatch):
    archiver = shutil.which("ar", path=os.defpath)
    if not archiver:
        pytest.skip("the system has no archiver")
    monkeypatch.setenv("PATH", os.pathsep.join([str(product), os.defpath]))
    (home / "x.o").write_text("an object\n")

    run("ar", "rcs", "libx.a", "x.o")

    assert run(archiver, "t", "libx.a") == "x.o\n"
    assert "prevented 1, heeded 1" in run("ar", "demo")


def test_the_sdk_needs_only_what_it_declares(sdk_alone, repo):
    program = f"""
from agent_recall_sdk import AgentRecall

with AgentRecall() as memory:
    memory.remember({DECISION!r})
    memory.correct("use pnpm, not npm")
    print(memory.recall("refund").results[0].text)
    print(memory.session_start().card())
"""
    found, briefing = run(sdk_alone / "python", "-I", "-c", program).split("\n", 1)

    assert found == DECISION
    assert "use pnpm, not npm" in briefing


def test_the_mcp_server_needs_only_what_it_declares(server_alone, repo, home):
    server = StdioServerParameters(
        command=str(server_alone / "agent-recall-mcp"), cwd=repo, env={"HOME": str(home)}
    )

    async def remember_and_recall():
        async with Client(server) as client:
            await client.call_tool("remember", {"content": DECISION})
            return await client.call_tool("recall", {"query": "refund"})

    assert DECISION in asyncio.run(remember_and_recall()).content[0].text
