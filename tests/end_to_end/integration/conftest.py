import json
import os

import pytest

from integration.real_claude import RealClaude
from integration.real_others import RealCodex, RealGemini
from integration.scripted_model import ScriptedModel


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
    (folder / "pytest").write_text("#!/bin/sh\ngrep -q fixed cart.py\n")
    (folder / "pytest").chmod(0o755)
    return folder


@pytest.fixture
def installs(tools):
    """Lists the installs that really ran. The client also calls npm for its own ends."""
    return lambda: [line for line in (tools / "log").read_text().splitlines() if line.endswith(" install")]


def program(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} must name a copy of the client; `nox -s integration` installs one")
    return os.environ[variable]


@pytest.fixture
def bare_claude(model, home, repo, tools):
    """Claude Code as it comes. Like the other two it permits every scripted call, so only we can stop one."""
    allowed = [
        "Bash(npm install)",
        "Bash(pnpm install)",
        "Bash(pytest)",
        "Bash(ruff check)",
        "Bash(git:*)",
        "Agent",
        "Edit",
        "Write",
    ]
    (home / ".claude").mkdir()
    (home / ".claude" / "settings.json").write_text(json.dumps({"permissions": {"allow": allowed}}))
    return RealClaude(program("INTEGRATION_CLAUDE"), model, home, repo, tools)


@pytest.fixture
def real_claude(bare_claude, cli):
    cli("setup", "--client", "claude-code", "--yes")
    return bare_claude


@pytest.fixture
def real_codex(model, home, repo, tools, cli):
    codex = RealCodex(program("INTEGRATION_CODEX"), model, home, repo, tools)
    cli("setup", "--client", "codex", "--yes")
    codex.trust_hooks()
    return codex


@pytest.fixture
def real_gemini(model, home, repo, tools, cli):
    gemini = RealGemini(program("INTEGRATION_GEMINI"), model, home, repo, tools)
    cli("setup", "--client", "gemini-cli", "--yes")
    return gemini
