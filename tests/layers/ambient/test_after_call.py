import shutil

import pytest

from support.programs import git

TRACEBACK = """Traceback (most recent call last):
  File "/srv/{0}/app.py", line {1}, in <module>
    import {2}
ModuleNotFoundError: No module named '{2}'"""
ERROR = TRACEBACK.format("other", 40, "yaml")


def fail(session, error=ERROR, command="python app.py"):
    session.attempt(command)
    return session.send("PostToolUseFailure", **session.call, error=f"Exit code 1\n{error}")


def read(session, path, agent=""):
    session.attempt(tool="Read", file_path=str(session.cwd / path), agent_id=agent)
    return session.ran().context


@pytest.mark.parametrize(
    "fix",
    [
        TRACEBACK.format("shop", 3, "yaml") + "\nFix: install PyYAML",
        pytest.param(
            ERROR + "\n  called from a plugin" * 90 + "\nFix: install PyYAML", id="after a long error"
        ),
        "When you see No module named yaml, install PyYAML",
        "The import crashed as the yaml package was missing, so install PyYAML",
    ],
)
def test_a_fix_is_shown_once_and_only_for_its_own_error(claude, memory, fix):
    memory.remember(fix)
    session = claude()
    assert not fail(session, TRACEBACK.format("shop", 3, "toml")).context
    assert "install PyYAML" in fail(session).context
    assert not fail(session).context
    session.start("compact")
    assert "install PyYAML" in fail(session).context


@pytest.mark.parametrize(
    ("error", "subject", "twin"),
    [
        ("ZoneInfoNotFoundError: 'No time zone found with key {}'", "CEST", "Pacific Time"),
        ("RangeError: Invalid time zone specified: {}", "Mars/Olympus", "Eastern"),
        ("fatal: ambiguous argument '{}': unknown revision", "origin/develop", "origin/next"),
        ("HTTPError: HTTP Error {}: Request failed", "401", "503"),
        ("run.sh: line 1: {}: unbound variable", "region", "TOKEN"),
        ('CMake Error in find_package\nCould not find a package provided by "{}"', "Eigen", "Catch"),
        ("Error: Could not find or load main class shop.{}", "Importer", "Server"),
        ("OSError: {}: cannot open shared object file", "libvips.so.42", "libgeos.so"),
        ("TypeError: '{}' object is not subscriptable", "set", "object"),
        ("Error: spawn {} ENOENT\nEmitted 'error' event on ChildProcess instance", "pandoc", "magick"),
        ("Unrecognized VM option '{}'\nError: Could not create the Java Virtual Machine.", "UseZ", "UseY"),
    ],
)
def test_errors_that_differ_only_in_their_subject_share_no_fix(claude, memory, error, subject, twin):
    memory.remember(f"{error.format(subject)}\nFix: redo the setup", "bug_fix")
    assert not fail(claude(), error.format(twin)).context
    assert "redo the setup" in fail(claude(), error.format(subject)).context


def test_an_output_with_two_missing_things_gets_the_fix_for_either(claude, memory):
    memory.remember("Fixed `error: cannot find module 'dotenv'` with npm ci")
    both = "error: cannot find module 'express'\nerror: cannot find module 'dotenv'"
    assert "npm ci" in fail(claude(), both).context


def test_a_memory_that_only_shares_an_errors_subject_is_no_fix(claude, memory):
    memory.remember("We decided to read the settings with the yaml module")
    assert not fail(claude()).context


def test_a_failure_is_seen_through_a_pipe_and_not_in_a_log_that_is_read(claude, memory):
    memory.remember("Fixed No module named 'yaml': install PyYAML")
    assert not claude().run("cat old.log", stdout=ERROR).context
    assert "PyYAML" in claude().run("python app.py 2>&1 | tail", stdout=ERROR).context


def test_a_fix_is_shown_as_its_file_reads_now(claude, memory, root):
    old = memory.remember("Fixed No module named 'yaml': install PyYAML")
    new = memory.remember("Fixed No module named 'yaml': run uv sync", "bug_fix", supersedes=old.id)
    memory.close()
    shutil.rmtree(root / ".index")
    assert "uv sync" in fail(claude()).context
    file = root / new.path
    file.write_text(file.read_text(encoding="utf-8").replace("uv sync", "make env"), encoding="utf-8")
    assert "make env" in fail(claude()).context
    file.unlink()
    assert not fail(claude()).context


def test_a_command_that_passes_at_last_leaves_its_error_and_what_changed(claude, memory, root):
    memory.remember("The store exists")
    git(root, "init", "-q")
    session = claude()
    fail(session)
    fail(session, command="python -u app.py")
    session.edit("requirements.txt")
    session.run("pip install -r requirements.txt")
    assert "say why" in session.run("python app.py").context
    assert not session.run("python app.py").context

    shown = fail(claude(), TRACEBACK.format("third", 7, "yaml")).context
    assert "Changed: requirements.txt" in shown
    assert "pip install -r requirements.txt" in shown
    assert "exchanges" not in git(root, "status", "--porcelain", "-uall")
    memory.remember("Fixed No module named 'yaml': the lock file lacked PyYAML")
    assert "lock file" in fail(claude()).context


@pytest.mark.parametrize(("failures", "edits", "capture"), [(1, 1, "on"), (3, 0, "on"), (3, 1, "off")])
def test_nothing_is_kept_of_a_slip_or_a_flake_or_with_capture_off(
    claude, cli, root, failures, edits, capture
):
    cli("config", "capture", capture)
    session = claude()
    for _ in range(failures):
        fail(session)
    for _ in range(edits):
        session.edit("app.py")
    assert not session.run("python app.py").context
    assert not list(root.glob("projects/*/exchanges/repairs/*"))


def test_a_decision_comes_with_its_file_once_for_each_agent(claude, memory):
    old = memory.remember("We decided that src/billing/totals.py uses floats", "decision")
    memory.remember("We decided that billing/totals.py uses Decimal.", "decision", supersedes=old.id)
    session = claude()
    shown = read(session, "src/billing/totals.py")
    assert "Decimal" in shown
    assert "floats" not in shown
    assert not session.edit("src/billing/totals.py").context
    assert "Decimal" in read(session, "src/billing/totals.py", agent="helper")
    assert "Decimal" in claude().run("cat src/billing/totals.py").context


@pytest.mark.parametrize(
    ("mention", "path", "is_shown"),
    [
        ("`totals.py`", "src/totals.py", True),
        ("./src/totals.py:40", "src/totals.py", True),
        ("the Dockerfile", "Dockerfile", True),
        ("web/totals.py", "src/totals.py", False),
        ("test_totals.py", "src/totals.py", False),
        ("totals.pyi", "src/totals.py", False),
        ("index.ts", "src/cart/index.ts", False),
        ("the deploy step", "scripts/deploy", False),
    ],
)
def test_which_words_name_a_file(claude, memory, mention, path, is_shown):
    memory.remember(f"Fixed the rounding in {mention} for good", "bug_fix")
    assert bool(read(claude(), path)) == is_shown


def test_a_session_is_shown_only_so_many(claude, memory):
    for number in range(8):
        memory.remember(f"We chose option {number} for part{number}.py", "decision")
    session = claude()
    assert sum(bool(read(session, f"part{number}.py")) for number in range(8)) == 6
