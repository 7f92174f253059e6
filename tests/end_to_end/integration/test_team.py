"""One person's correction reaches the team: through a real client, the real `pre-commit`, and SARIF."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from integration.drivers.claude_code import ClaudeCode
from support.programs import git, run

pytestmark = pytest.mark.integration

CHECKOUT = Path(__file__).parents[3]
RULE = "never edit migrations/"


@pytest.fixture
def remote(cli, home):
    """The first person has corrected an agent, shared the rule and pushed it."""
    git(home, "init", "-q", "--bare", "-b", "main", "shop.git")
    git(home, "clone", "-q", "shop.git", "first")
    first, own = home / "first", ["--root", home / "first-store"]
    prompt = {"hook_event_name": "UserPromptSubmit", "prompt": RULE, "cwd": str(first)}
    cli("hook", *own, stdin=json.dumps(prompt))
    [rule] = cli.json(*own, "corrections", "list", cwd=first)["corrections"]
    cli(*own, "corrections", "share", rule["id"], cwd=first)
    git(first, "add", "-A")
    git(first, "commit", "-q", "-m", "Share a rule")
    git(first, "push", "-q", "origin", "HEAD:main")
    return home / "shop.git"


@pytest.fixture
def third(remote, home):
    git(home, "clone", "-q", remote, "third")
    (home / "third" / "migrations").mkdir()
    (home / "third" / "migrations" / "1.sql").write_text("select 1;\n", encoding="utf-8")
    git(home / "third", "add", "-A")
    return home / "third"


def test_a_shared_rule_stops_the_seconds_client_and_the_thirds_commit(remote, third, connect, cli, repo):
    real_claude = connect(ClaudeCode)
    git(repo, "remote", "add", "origin", remote)
    git(repo, "pull", "-q", "origin", "main")
    cli("corrections", "trust", "--yes")
    *_, closing = real_claude.ask("Add a table.", real_claude.write("migrations/1.sql", "select 1;"))
    assert RULE in closing.results[-1]
    assert not (repo / "migrations").exists()

    git(third, "commit", "-q", "-m", "Add a table")
    assert f"migrations/1.sql: {RULE}" in cli("verify", cwd=third, status=1).stdout


def test_the_sarif_is_valid(third, cli):
    if not os.environ.get("INTEGRATION_SARIF_SCHEMA"):
        pytest.skip("INTEGRATION_SARIF_SCHEMA must name the schema; `nox -s integration` installs it")
    schema = json.loads(Path(os.environ["INTEGRATION_SARIF_SCHEMA"]).read_text("utf-8"))
    report = json.loads(cli("verify", "--staged", "--format", "sarif", cwd=third, status=1).stdout)
    jsonschema.Draft7Validator(schema).validate(report)
    assert len(report["runs"][0]["results"]) == 1


def test_the_pre_commit_hook_installs_and_refuses_the_commit(third):
    command = [sys.executable, "-m", "pre_commit", "try-repo", CHECKOUT, "agent-recall-verify"]
    command += ["--ref", run("git", "-C", CHECKOUT, "rev-parse", "HEAD").strip()]
    done = subprocess.run(command, cwd=third, capture_output=True, encoding="utf-8", timeout=900)
    assert (done.returncode, f"migrations/1.sql: {RULE}" in done.stdout) == (1, True), done.stdout
