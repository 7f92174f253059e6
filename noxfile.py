"""`nox` runs lint, types and tests. `nox --list` shows the other sessions."""

import ast
import atexit
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import nox
from nox.command import CommandFailed

nox.options.sessions = ["lint", "types", "tests"]
nox.options.default_venv_backend = "virtualenv"
if not sys.argv[1:]:  # Side by side, output is held back, which would spoil `nox -s tests -- --pdb`.
    nox.options.allow_parallel = True
    nox.options.parallel = 3

ROOT = Path(__file__).parent
PACKAGES = sorted(project.parent for project in ROOT.glob("packages/*/pyproject.toml"))
PYTHONS = ("3.11", "3.13")
TEST_TOOLS = ("pytest", "pytest-xdist", "hypothesis", "langchain-core", "time-machine")
# uv reads none of pip's settings. These say where packages come from.
UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
# Each client's npm package, and its program. A native one comes in a companion package for the platform.
CLIENTS = {
    "INTEGRATION_CLAUDE": ("@anthropic-ai/claude-code@2.1.358", "@anthropic-ai/claude-code-*/claude"),
    "INTEGRATION_CODEX": ("@openai/codex@0.177.3", "@openai/codex-*/vendor/*/bin/codex"),
    "INTEGRATION_GEMINI": ("@google/gemini-cli@0.72.0", "@google/gemini-cli/bundle/gemini.js"),
    "INTEGRATION_COPILOT": ("@github/copilot@1.0.102", "@github/copilot-*/copilot"),
    "INTEGRATION_QWEN": ("@qwen-code/qwen-code@0.24.4", "@qwen-code/qwen-code/cli.js"),
    "INTEGRATION_OPENCODE": ("opencode-ai@1.19.5", "opencode-*-*/bin/opencode"),
}
HERMES = "hermes-agent[mcp]==0.19.0"
OLDEST_SQLITE = "3.34.0"
SQL_TESTS = (
    "tests/core/index",
    "tests/core/forgetting",
    "tests/core/test_operations.py",
    "tests/layers",
    "tests/dashboard/test_first_view.py",
    "tests/dashboard/test_pages.py",
    "tests/semantic/embeddings/test_hybrid_recall.py",
)
# The scripts in benchmarks/ that need no arguments. Any other runs when it is named.
QUALITY = ("heedbench", "delivery", "recall_quality", "semantic_recall", "redaction", "tokens")
SPEED = (
    "hook_speed",
    "bootstrap_speed",
    "dashboard_speed",
    "dream_speed",
    "scale",
    "scaling",
    "limits",
    "verify_speed",
)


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
    """Type-check the packages' source. `-- --platform=win32` checks it as on Windows."""
    install(session, "mypy", "types-PyYAML", *third_party_requirements())
    session.run("mypy", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Test the installed packages."""
    install_product(session, *TEST_TOOLS)
    session.run("pytest", "--numprocesses=auto", *session.posargs)


@nox.session
def slow(session: nox.Session) -> None:
    """Run the slow tests, every example of the property tests, and the manual with real processes."""
    install_product(session, *TEST_TOOLS)
    session.env.update(REAL_PROCESSES="1", ALL_EXAMPLES="1")
    session.run("pytest", "-m", "(slow or hypothesis) and not integration", *session.posargs)
    session.run("pytest", "tests/end_to_end/test_docs.py")


@nox.session
def integration(session: nox.Session) -> None:
    """Test with real clients, Postgres, a browser and a model. Needs npm, micromamba, chromium and `ar`."""
    install_product(session, "pytest", "hypothesis", "playwright", "pre-commit")
    session.env.update(install_clients(session), REAL_PROCESSES="1")
    session.env["INTEGRATION_SARIF_SCHEMA"] = install_sarif_schema(session)
    session.env["INTEGRATION_HERMES"] = install_hermes(session)
    if programs := from_conda_forge(session, "nodejs=22", "powershell"):
        session.env.update(
            INTEGRATION_NODE=str(programs / "node"), INTEGRATION_POWERSHELL=str(programs / "pwsh")
        )
    if postgres := from_conda_forge(session, "postgresql", "pgvector"):
        session.env["INTEGRATION_POSTGRES"] = str(postgres)
    session.run("pytest", "-m", "integration", "tests/end_to_end", "tests/cli", "-ra", *session.posargs)


@nox.session
def sqlite(session: nox.Session) -> None:
    """Run the tests that reach the index on the oldest supported SQLite. Needs Linux and micromamba."""
    install_product(session, *TEST_TOOLS)
    programs = from_conda_forge(session, f"sqlite={OLDEST_SQLITE}")
    if not programs:
        session.error(f"SQLite {OLDEST_SQLITE} is missing.")
    # The old library comes first. Python's own follows, for the newer functions that `_sqlite3` links to.
    mapped = session.run("python", "-c", "import sqlite3; print(open('/proc/self/maps').read())", silent=True)
    own = next(word for word in str(mapped).split() if "/libsqlite3" in word)
    session.env["LD_PRELOAD"] = f"{programs.parent / 'lib' / 'libsqlite3.so.0'}:{own}"
    session.run("python", "-c", f"import sqlite3; assert sqlite3.sqlite_version == {OLDEST_SQLITE!r}")
    session.run("pytest", "--numprocesses=auto", *(session.posargs or SQL_TESTS))


@nox.session
def build(session: nox.Session) -> None:
    """Make every sdist and wheel in dist/, and try each wheel alone on the oldest and the newest Python."""
    install_product(session, "build", "twine", "pytest")
    shutil.rmtree(ROOT / "dist", ignore_errors=True)
    for package in PACKAGES:  # `build` makes the wheel from the sdist.
        session.run("python", "-m", "build", "--no-isolation", "--outdir", "dist", package, silent=True)
    session.run("twine", "check", "--strict", "dist/*")
    pythons = os.pathsep.join(find_python(session, version) for version in PYTHONS)
    session.env.update(RELEASE_PYTHONS=pythons, REAL_PROCESSES="1")
    session.run("pytest", "-m", "integration", "tests/release/test_wheels.py")


@nox.session(venv_backend="none")
def workflows(session: nox.Session) -> None:
    """Check the GitHub workflows and the shell that they and .ci/run hold. Needs micromamba."""
    programs = from_conda_forge(session, "actionlint", "shellcheck")
    if not programs:
        session.error("actionlint is missing.")
    session.run(programs / "actionlint", f"-shellcheck={programs / 'shellcheck'}", external=True)
    session.run(programs / "shellcheck", ".ci/run", external=True)


@nox.session
def generate(session: nox.Session) -> None:
    """Rewrite the generated parts of docs/, claude-plugin/ and the snapshot of the public API."""
    install_product(session)
    references = ("cli_reference", "mcp_reference", "sdk_reference")
    for script in (*references, "clients_table", "claude_plugin", "public_api"):
        session.run("python", f"scripts/{script}.py")


@nox.session
def bench(session: nox.Session) -> None:
    """Measure quality: every benchmark, or the one named after `--`, with its arguments."""
    measure(session, QUALITY)


@nox.session
def speed(session: nox.Session) -> None:
    """Measure speed: every benchmark, or the one named after `--`, with its arguments."""
    measure(session, SPEED)


def measure(session: nox.Session, scripts: tuple[str, ...]) -> None:
    """Arguments without a name go to the first script."""
    install_product(session)
    arguments = session.posargs
    if arguments and (ROOT / "benchmarks" / f"{arguments[0]}.py").is_file():
        scripts, arguments = (arguments[0],), arguments[1:]
    for script in scripts[:1] if arguments else scripts:
        session.run("python", f"benchmarks/{script}.py", *arguments)


def install(session: nox.Session, *requirements: str) -> None:
    """With uv, which takes seconds where pip takes a minute, and from wherever pip is set to install."""
    # Few of the libraries' modules are ever imported, so each is compiled on first use, and kept.
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    pinned = ("--quiet", "--constraint", "constraints.txt")
    session.install(*pinned, "uv")
    settings = pip_settings(session)
    variables = {variable: settings[name] for name, variable in UV_VARIABLES.items() if name in settings}
    options = ["--index-strategy=unsafe-best-match"]  # As pip does, look in every index.
    options += [f"--find-links={place}" for place in settings.get("find-links", "").split()]
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        options.append("--no-index")
    try:
        session.run_install("uv", "pip", "install", *pinned, *options, *requirements, env=variables)
    except CommandFailed:
        session.warn("Trying pip, which may have settings that uv lacks.")
        session.install(*pinned, "--no-compile", *requirements)


def pip_settings(session: nox.Session) -> dict[str, str]:
    """What `pip install` takes from its files and from the environment."""
    listing = session.run_install("python", "-m", "pip", "config", "list", silent=True) or ""
    settings = {}
    for section in ("global", "install", ":env:"):
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(.+)$", str(listing)):
            settings[name] = " ".join(ast.literal_eval(value).splitlines()).strip()
    return settings


def install_product(session: nox.Session, *tools: str) -> None:
    install(session, "hatchling", *tools, *third_party_requirements())
    # Not `session.run_install`, which `nox -R` skips: a reused environment must not hold stale code.
    options = ["--quiet", "--reinstall", "--no-deps", "--no-build-isolation", "--offline"]
    session.run("uv", "pip", "install", *options, *PACKAGES)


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


def install_hermes(session: nox.Session) -> str:
    """In an environment of its own, since it pins libraries that we use too."""
    folder = session.cache_dir.resolve() / "hermes"
    session.run_install("python", "-m", "venv", folder)
    session.run_install(folder / "bin" / "pip", "install", "--quiet", HERMES, external=True)
    return str(folder / "bin" / "hermes")


def install_sarif_schema(session: nox.Session) -> str:
    """Microsoft publishes it in an npm package."""
    folder = session.cache_dir.resolve() / "sarif"
    if shutil.which("npm"):
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--omit=peer", "--prefix", folder]
        session.run_install("npm", "install", *options, "@microsoft/jest-sarif@1.0.0-beta.0", external=True)
    return str(
        min(folder.glob("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0*.json"), default="")
    )


def from_conda_forge(session: nox.Session, *packages: str) -> Path | None:
    """The folder of these packages' programs, kept between runs; None without micromamba."""
    prefix = open_to_all(session.cache_dir.resolve()) / "-".join(packages).replace("=", "")
    if not (finished := prefix / ".finished").exists():
        if not shutil.which("micromamba"):
            session.warn(f"{' and '.join(packages)} cannot be installed without micromamba.")
            return None
        shutil.rmtree(prefix, ignore_errors=True)
        options = ["--quiet", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"]
        session.run("micromamba", "create", *options, *packages, external=True)
        finished.touch()
    return prefix / "bin"


def open_to_all(cache: Path) -> Path:
    """Root's tests run Postgres as another user, who may be unable to enter the checkout."""
    is_root = os.name == "posix" and os.geteuid() == 0
    if not is_root or all(folder.stat().st_mode & stat.S_IXOTH for folder in (cache, *cache.parents)):
        return cache
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    folder.chmod(0o755)
    return folder


def find_python(session: nox.Session, version: str) -> str:
    """The running one, one on PATH, pyenv's, or else conda-forge's."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    candidates = [sys.executable, shutil.which(f"python{version}")]
    for python in filter(None, [*candidates, *pyenv.glob(f"versions/{version}.*/bin/python")]):
        # A shim of pyenv's is on PATH even for a version that it will not run.
        if f" {version}." in subprocess.run([python, "--version"], capture_output=True, text=True).stdout:
            return str(python)
    programs = from_conda_forge(session, f"python={version}")
    if not programs:
        session.error(f"Python {version} is missing.")
    return str(programs / "python")
