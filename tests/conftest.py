"""Every test runs under a scratch home folder; most in a new repository there, named `shop`."""

import gc
import os
import shutil
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import pytest

from agent_recall_core import api
from agent_recall_sdk import AgentRecall
from support import forks, in_process
from support.programs import ClaudeSession, Cli, make_repository


def pytest_configure(config):
    is_worker = hasattr(config, "workerinput")  # xdist's workers share their parent's server.
    if forks.CAN_FORK and not is_worker and not os.environ.get("REAL_PROCESSES"):
        stack = ExitStack()
        config.add_cleanup(stack.close)
        stack.enter_context(forks.serving())


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a worker often waits for the disk or a timer."""
    return (yield) + 1


def pytest_collection_finish():
    in_process.note_environment()
    gc.freeze()  # Spares every later collection a walk through all that the tests import.
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(
            (
                "AGENT_RECALL_",
                "CLAUDE",
                "COPILOT_",
                "DEVIN_",
                "OPENCLAW_",
                "QWEN_",
                "GIT_DIR",
                "GIT_WORK_TREE",
                "PYTHONDONTWRITEBYTECODE",
            )
        ):
            monkeypatch.delenv(name)
    for name in (
        "CODEX_HOME",
        "GEMINI_CLI_HOME",
        "HERMES_HOME",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "APPDATA",
        "LOCALAPPDATA",
    ):
        monkeypatch.delenv(name, raising=False)  # Each would lead `setup` to a developer's own client.
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(autouse=True, scope="session")
def _no_leftovers(request, tmp_path_factory):
    """The real clients and the wheels would leave a gigabyte behind.

    pytest's own option deletes after each test, and then gives the next one the same path.
    """
    yield
    if not request.session.testsfailed:
        shutil.rmtree(tmp_path_factory.getbasetemp(), ignore_errors=True)


@pytest.fixture(autouse=True, scope="session")
def _no_needless_waiting():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: None)  # Only a power cut could tell the difference.
        # Git would start one more process after each commit, fetch and merge.
        patch.setenv("GIT_CONFIG_COUNT", "1")
        patch.setenv("GIT_CONFIG_KEY_0", "maintenance.auto")
        patch.setenv("GIT_CONFIG_VALUE_0", "false")
        yield


@pytest.fixture(autouse=True)
def _real_processes(request, monkeypatch):
    """In these tests every program starts as it does for a user."""
    if any(map(request.node.get_closest_marker, ("real_processes", "slow", "integration"))):
        monkeypatch.setenv("REAL_PROCESSES", "1")


@pytest.fixture
def repo(home, monkeypatch):
    folder = make_repository(home / "code" / "shop")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def root(home):
    """The default store, which all three surfaces and the hooks share."""
    return home / ".agent-recall"


@pytest.fixture
def memory(repo):
    with AgentRecall() as opened:
        yield opened


@pytest.fixture
def store(root):
    with closing(api.Store(root)) as opened:
        yield opened


@pytest.fixture
def shop(store, repo):
    """The repository's project, as the operations in `api` take it."""
    return api.Memory(store)


@pytest.fixture
def blog(store):
    """A second project in the same store."""
    return api.Memory(store, "blog")


@pytest.fixture
def cli(repo):
    return Cli()


@pytest.fixture
def claude(repo, home):
    """Makes Claude Code sessions, in the repository unless another folder is given."""
    transcripts = home / ".claude" / "projects" / "any"
    transcripts.mkdir(parents=True)
    return lambda cwd=repo: ClaudeSession(cwd, transcripts)


@pytest.fixture
def drop(root):
    """Writes a file into the store, as a person would."""

    def write(path, content):
        file = root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return write


@pytest.fixture
def wait(monkeypatch):
    """Lets days pass on this process's clock."""
    return lambda days: _shift_clock(monkeypatch, days)


@pytest.fixture
def days_ago():
    """Within it, this process's clock is some days behind."""

    @contextmanager
    def behind(days):
        with pytest.MonkeyPatch.context() as patch:
            _shift_clock(patch, -days)
            yield

    return behind


def _shift_clock(patch, days):
    now, strftime = time.time, time.strftime
    patch.setattr(time, "time", lambda: now() + days * 86_400)
    patch.setattr(time, "strftime", lambda form, at=None: strftime(form, at or time.localtime(time.time())))


@pytest.fixture
def install_plugin(tmp_path, monkeypatch):
    """Installs a module as the plugin `stranger`, for the programs that the test starts."""

    def install(source):
        site = tmp_path / "site"
        (site / "stranger-1.0.dist-info").mkdir(parents=True)
        (site / "stranger.py").write_text(source, encoding="utf-8")
        entry_points = site / "stranger-1.0.dist-info" / "entry_points.txt"
        entry_points.write_text("[agent_recall]\nstranger = stranger\n", encoding="utf-8")
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        return site

    yield install
    sys.modules.pop("stranger", None)
