"""`nox` runs lint, types and tests. `nox --list` shows the other sessions."""

import os
import shutil
import tomllib
from pathlib import Path

import nox

nox.options.sessions = ["lint", "types", "tests"]
# The uv backend would leave bytecode uncompiled, and every hook is a new process.
nox.options.default_venv_backend = "virtualenv"

ROOT = Path(__file__).parent
PACKAGES = sorted(project.parent for project in ROOT.glob("packages/*/pyproject.toml"))
# Each client's npm package, and its program. A native one comes in a companion package for the platform.
CLIENTS = {
    "INTEGRATION_CLAUDE": ("@anthropic-ai/claude-code@2.1.358", "@anthropic-ai/claude-code-*/claude"),
    "INTEGRATION_CODEX": ("@openai/codex@0.177.3", "@openai/codex-*/vendor/*/bin/codex"),
    "INTEGRATION_GEMINI": ("@google/gemini-cli@0.72.0", "@google/gemini-cli/bundle/gemini.js"),
}


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, formatting and the import rules."""
    install(session, "ruff", "import-linter")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    sources = os.pathsep.join(str(package / "src") for package in PACKAGES)
    session.run("lint-imports", env={"PYTHONPATH": sources})


@nox.session
def types(session: nox.Session) -> None:
    """Type-check the packages' source."""
    install(session, "mypy", "types-PyYAML", *third_party_requirements())
    session.run("mypy", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Test the installed packages."""
    install_product(session, "pytest", "pytest-xdist", "hypothesis", "langchain-core")
    session.run("pytest", "--numprocesses=auto", *session.posargs)


@nox.session
def integration(session: nox.Session) -> None:
    """Install the product as a user would, and drive three real clients. Needs Node 20, npm and `ar`."""
    install_product(session, "pytest")
    session.env.update(install_clients(session))
    session.run("pytest", "-m", "integration", "tests/integration", "-ra", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure how well corrections are captured and enforced."""
    install_product(session)
    session.run("python", "benchmarks/heedbench.py", *session.posargs)


@nox.session
def speed(session: nox.Session) -> None:
    """Time the hooks against a bare interpreter."""
    install_product(session)
    session.run("python", "benchmarks/hook_speed.py", *session.posargs)


def install(session: nox.Session, *requirements: str) -> None:
    session.install("--constraint", "constraints.txt", *requirements)


def install_product(session: nox.Session, *tools: str) -> None:
    install(session, "hatchling", *tools, *third_party_requirements())
    # Not `session.install`, which `nox -R` skips: a reused environment must not hold stale code.
    pip_install = ["python", "-m", "pip", "install", "--quiet", "--force-reinstall"]
    session.run(*pip_install, "--no-deps", "--no-build-isolation", *PACKAGES)


def third_party_requirements() -> list[str]:
    projects = [tomllib.loads((package / "pyproject.toml").read_text("utf-8")) for package in PACKAGES]
    declared = {requirement for each in projects for requirement in each["project"]["dependencies"]}
    return sorted(requirement for requirement in declared if not requirement.startswith("agent-recall"))


def install_clients(session: nox.Session) -> dict[str, str]:
    """Return the paths of private copies. The tests of a client that cannot be had are skipped."""
    if not shutil.which("npm"):
        session.warn("The clients cannot be installed without npm.")
        return {}
    folder = session.cache_dir.resolve() / "clients"
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", "--prefix", folder]
    session.run_install(
        "npm", "install", *options, *(package for package, _ in CLIENTS.values()), external=True
    )
    return {
        variable: str(min(folder.glob(f"node_modules/{program}"), default=""))
        for variable, (_, program) in CLIENTS.items()
    }
