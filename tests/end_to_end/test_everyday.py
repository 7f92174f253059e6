"""Faults that show in an ordinary day's use."""

import json

import pytest

from agent_recall_cli import launch
from agent_recall_sdk import AgentRecall
from support.programs import git

CLIENT_LIMIT = 10_000
"""Claude Code shows only a preview of a hook's output that is longer."""


@pytest.mark.parametrize(("query", "hits"), [("pre-commit", 1), ("flaky?", 1), ('"', 0), ('"flaky', 1)])
def test_punctuation_in_a_query(memory, query, hits):
    memory.remember("the pre-commit hook is flaky", "note")
    assert len(memory.recall(query).results) == hits


def test_a_worktree_recalls_what_the_main_checkout_saved(memory, repo, home):
    memory.remember("walrus", "decision")
    git(repo, "commit", "-q", "--allow-empty", "-m", "first")
    git(repo, "worktree", "add", "-q", home / "feature")
    with AgentRecall(cwd=home / "feature") as there:
        assert [hit.text for hit in there.recall("walrus").results] == ["walrus"]


def test_compaction_is_never_blocked(memory, claude):
    memory.correct("never use yarn")
    session = claude()
    assert [session.send("PreCompact", trigger="auto").raw for _ in range(2)] == [{}, {}]


@pytest.fixture
def many_rules(drop):
    for number in range(500):
        rule = f"---\nguard: {json.dumps({'command': 'yarn'})}\n---\nnever use yarn for walrus job {number}"
        drop(f"projects/shop/corrections/{number}.md", rule)


def test_the_notice_of_a_stop_stays_under_the_clients_limit(claude, many_rules):
    assert 0 < len(claude().attempt("yarn").notice) < CLIENT_LIMIT


def test_what_the_model_is_told_stays_under_the_clients_limit(memory, claude, many_rules):
    memory.session_end("walrus job queue " * 5000)
    memory.remember("walrus job queue " * 5000, "note")
    session = claude()
    for answer in (session.start(), session.prompt("why is the walrus job slow?"), session.attempt("yarn")):
        assert 0 < len(answer.context + answer.reason) < CLIENT_LIMIT


def test_setup_leaves_the_clients_own_memory_alone(cli, home):
    settings = home / ".claude" / "settings.json"
    settings.parent.mkdir()
    settings.write_bytes(b'{"autoMemoryEnabled": true}')
    cli("setup", "--yes")
    installed = json.loads(settings.read_bytes())
    assert (installed["autoMemoryEnabled"], "env" in installed) == (True, False)
    cli("setup", "--remove", "--yes")
    assert settings.read_bytes() == b'{"autoMemoryEnabled": true}'


@pytest.mark.parametrize(("prefix", "is_throwaway"), [("/home/me/.cache/uv/x", True), ("/opt/venv", False)])
def test_setup_knows_an_environment_that_will_be_cleaned_away(monkeypatch, prefix, is_throwaway):
    monkeypatch.setattr("sys.prefix", prefix)
    assert launch.is_throwaway() is is_throwaway
