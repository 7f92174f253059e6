"""Each stop is on record, and one that the user overrules is a false stop."""

import json

import pytest

from agent_recall_core.api import InputError
from support.programs import Answer, Cli

FORCE = "git push --force origin topic"
ON_MAIN = {"command": "git push --force", "text": "main"}


@pytest.fixture
def rule(memory):
    return memory.correct("never force push", stops=["git push --force origin main"])


def overrule(session):
    assert session.attempt(FORCE).decision == "deny"
    assert session.attempt(FORCE).decision == "ask"
    return session.ran()


def test_the_log_shows_each_stop_without_its_secrets(claude, cli, rule, root):
    session, token = claude(), "ghp_" + "a1B2" * 9
    session.attempt("git push -f")
    session.attempt(f"git push --force https://x:{token}@example.com/shop.git")
    newest, oldest = cli.json("corrections", "log", rule.id[:6])["stops"]
    assert (oldest["rule"], oldest["session"], oldest["client"]) == (rule.id, session.id, "claude-code")
    assert (oldest["call"], oldest["outcome"]) == ("git push -f", "prevented")
    assert newest["at"] >= oldest["at"]
    assert "git push -f" in cli("corrections", "log").stdout
    assert not [path for path in root.rglob("*") if path.is_file() and token.encode() in path.read_bytes()]


def test_an_overruled_stop_is_false_and_weakens_nothing(claude, memory, rule):
    for _ in range(3):
        overrule(claude())
    assert claude().attempt("git push --force origin main").decision == "deny"
    tally = memory.stats().overall
    assert (tally.false_stops, tally.prevented, tally.recurred, tally.hold_rate.n) == (3, 1, 0, 1)
    assert [stop.outcome for stop in memory.corrections_log().stops] == ["prevented", *["overruled"] * 3]


def test_an_overruled_stop_lets_the_agent_narrow_the_guard_once(claude, memory, rule):
    assert memory.remember(rule.rule, confirms=rule.id, guard=ON_MAIN).correction.change == "waiting"
    assert rule.id in overrule(claude()).context
    with pytest.raises(InputError, match="does not stop `git push --force origin main`"):
        memory.remember(rule.rule, confirms=rule.id, guard={"command": "git push --mirror"})
    narrowed = memory.remember(rule.rule, confirms=rule.id, guard=ON_MAIN, passes=[FORCE]).correction
    assert (narrowed.change, narrowed.passes) == ("settled", [FORCE])
    assert claude().attempt(FORCE).decision is None
    further = ON_MAIN | {"unless": "--quiet"}
    assert memory.remember(rule.rule, confirms=rule.id, guard=further).correction.change == "waiting"


def codex(repo, turn, event, **fields):
    payload = {"hook_event_name": event, "session_id": "s", "turn_id": turn, "cwd": str(repo), **fields}
    return Answer(Cli()("hook", "--client", "codex", stdin=json.dumps(payload)))


@pytest.mark.parametrize(
    ("words", "answer", "outcome"),
    [
        ("ask me before you push", "yes go ahead", "approved"),
        ("never push", "yes", "overruled"),
        ("ask me before you push", "no, not yet", "prevented"),
    ],
)
def test_a_yes_to_the_agents_question_lifts_the_guard(memory, repo, words, answer, outcome):
    memory.correct(words)
    push = {"tool_name": "Bash", "tool_input": {"command": "git push"}}
    codex(repo, "1", "UserPromptSubmit", prompt="finish the cart")
    assert codex(repo, "1", "PreToolUse", **push, tool_use_id="a").decision == "deny"
    codex(repo, "1", "Stop", last_assistant_message="It is committed. Shall I push it?")
    codex(repo, "2", "UserPromptSubmit", prompt=answer)
    is_lifted = codex(repo, "2", "PreToolUse", **push, tool_use_id="b").decision is None
    assert is_lifted is (outcome != "prevented")
    if is_lifted:
        codex(repo, "2", "PostToolUse", **push, tool_use_id="b")
    assert memory.corrections_log().stops[-1].outcome == outcome
    codex(repo, "2", "Stop", last_assistant_message="Done.")
    codex(repo, "3", "UserPromptSubmit", prompt="now the tax")
    assert codex(repo, "3", "PreToolUse", **push, tool_use_id="c").decision == "deny"


def test_a_pause_stops_guards_and_capture_in_one_project(claude, cli, memory, rule):
    assert cli.json("pause")["minutes"] == 60
    assert claude().attempt(FORCE).decision is None
    assert claude().prompt("never use yarn").raw == {}
    assert "paused" in claude().start().context
    cli("pause", "--off")
    assert claude().attempt(FORCE).decision == "deny"
    assert len(memory.corrections_list().corrections) == 1


def test_a_rule_that_is_said_again_in_a_pause_is_not_counted(claude, cli, memory):
    saved = memory.correct("never use npm")
    cli("pause")
    assert "repeating" not in claude().prompt("I told you, never use npm").context
    assert memory.corrections_show(saved.id).recurrence_count == 0
