import os

import pytest

from integration.scripted_model import ScriptedModel
from support.programs import git


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a missing tool must not look like a pass."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {report.longrepr}"
    return report


@pytest.fixture
def model():
    with ScriptedModel() as running:
        yield running


@pytest.fixture
def tools(tmp_path):
    """A folder with stand-ins for programs, which note their runs. The tests pass once cart.py is fixed."""
    folder = tmp_path / "tools"
    folder.mkdir()
    (folder / "log").touch()
    for name in ("npm", "pnpm", "ruff"):
        (folder / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "$(dirname "$0")/log"\n')
        (folder / name).chmod(0o755)
    (folder / "pytest").write_text("#!/bin/sh\ngrep -q fixed cart.py || { echo cart is broken; exit 1; }\n")
    (folder / "pytest").chmod(0o755)
    return folder


@pytest.fixture
def ran(tools):
    """Lists the scripted commands that really ran. A client also calls npm for its own ends."""
    scripted = (" install", " ci", " check", " format")
    return lambda: [line for line in (tools / "log").read_text().splitlines() if line.endswith(scripted)]


@pytest.fixture
def connect(model, home, repo, tools, cli):
    """Makes a driver, and runs `setup` for its client."""
    git(repo, "config", "user.name", "Test")
    git(repo, "config", "user.email", "test@example.com")

    def connect(driver):
        client = driver(model, home, repo, tools)
        client.set_up(cli)
        return client

    return connect
