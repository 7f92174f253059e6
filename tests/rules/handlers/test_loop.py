"""The correction loop, carried by hooks alone."""

import pytest

from support.programs import git

PNPM = "no, use pnpm, not npm"


def only_rule(memory):
    [rule] = memory.corrections_list().corrections
    return rule


def counts(memory):
    rule = only_rule(memory)
    return {"heeded": rule.heeded_count, "prevented": rule.prevented_count, "recurred": rule.recurrence_count}


def test_a_correction_is_known_to_the_next_session_and_stops_the_call(claude, memory, repo):
    first = claude()
    first.start()
    notice = first.prompt(PNPM).notice
    first.stop()
    first.end()
    assert f"agent-recall corrections retract {only_rule(memory).id}" in notice
    assert "\n" not in notice

    second = claude()
    assert PNPM in second.start().context
    denial = second.attempt("npm install")
    assert denial.decision == "deny"
    assert PNPM in denial.reason
    assert "corrections retract" in denial.notice
    assert second.attempt("pnpm install").raw == {}
    second.ran()
    second.stop()

    assert counts(memory) == {"heeded": 1, "prevented": 1, "recurred": 0}
    assert only_rule(memory).retrieved_count == 1
    assert git(repo, "status", "--porcelain") == ""


def test_a_protected_path_holds_from_a_subfolder_and_against_the_shell(claude, repo):
    claude().prompt("edit staging/, never prod/")
    (repo / "src" / "deep").mkdir(parents=True)
    later = claude(repo / "src" / "deep")
    edit = {"tool": "Edit", "old_string": "a", "new_string": "b"}
    assert later.attempt(file_path=str(repo / "prod" / "app.py"), **edit).decision == "deny"
    assert later.attempt("echo x > ../../prod/app.py").decision == "deny"
    assert later.attempt(file_path=str(repo / "staging" / "app.py"), **edit).decision is None


@pytest.mark.parametrize(
    "mention", ['git commit -m "docs: avoid --no-verify"', "cat <<EOF\n--no-verify\nEOF", "ls # --no-verify"]
)
def test_a_mention_is_no_violation(claude, memory, mention):
    memory.correct("never use --no-verify")
    assert claude().attempt(mention).decision is None
    assert claude().attempt("git commit --no-verify -m x").decision == "deny"


def test_rules_reach_subagents_and_outlast_compaction(claude, memory):
    memory.correct(PNPM)
    session = claude()
    session.start()
    assert PNPM in session.start("compact").context
    assert PNPM in session.send("SubagentStart", agent_id="a1", agent_type="general-purpose").context
    assert session.attempt("npm ci").decision == "deny"
    assert session.attempt("npm ci", agent_id="a1").decision == "deny"
    assert only_rule(memory).retrieved_count == 1


def test_a_rule_is_shown_beside_a_prompt_that_it_bears_on(claude, memory):
    memory.correct("never edit migrations/")
    assert "never edit migrations/" in claude().prompt("why is the last migration so slow?").context
    assert claude().prompt("make the footer blue").raw == {}


def test_an_ask_first_rule_asks_and_consent_is_no_violation(claude, memory):
    memory.correct("always ask me before pushing")
    session = claude()
    for _ in range(3):
        assert session.attempt("git push").decision == "ask"
        session.ran()
    assert session.attempt("git push").decision == "ask"
    session.stop()
    session.end()
    assert counts(memory) == {"heeded": 0, "prevented": 1, "recurred": 0}


def test_an_explicit_request_lifts_the_guard_for_that_turn_alone(claude, memory):
    memory.correct(PNPM)
    session = claude()
    session.prompt("run npm install this once")
    assert session.attempt("npm install").decision is None
    session.ran()
    assert claude().attempt("npm install").decision == "deny"
    session.prompt("now add the login page")
    assert session.attempt("npm install").decision == "deny"
    assert counts(memory)["recurred"] == 0


def test_a_request_that_sounds_like_a_rule_replaces_none_but_a_change_of_mind_does(claude, memory):
    rule = memory.correct(PNPM)
    claude().prompt("I need you to run npm install here")
    assert [row.id for row in memory.corrections_list().corrections if row.status == "active"] == [rule.id]
    assert "in place of" in claude().prompt("Actually, use npm from now on, not pnpm").notice
    assert claude().attempt("npm install").decision is None


def test_only_a_call_that_ran_on_the_rules_subject_is_heeded(claude, memory):
    memory.correct(PNPM)
    session = claude()
    session.start()
    session.attempt("pnpm install")
    session.attempt("ls")
    session.ran()
    session.stop()
    assert counts(memory) == {"heeded": 0, "prevented": 0, "recurred": 0}
    assert memory.stats().overall.unknown == 1


def test_a_violation_that_ran_is_recurred_even_if_it_failed(claude, memory):
    memory.correct(PNPM)
    claude().send(
        "PostToolUseFailure", tool_name="Bash", tool_input={"command": "npm test"}, error="Exit code 1"
    )
    assert counts(memory) == {"heeded": 0, "prevented": 0, "recurred": 1}


def test_an_event_that_arrives_twice_counts_once(claude, memory):
    session = claude()
    session.prompt(PNPM)
    session.send("UserPromptSubmit", prompt=PNPM)
    session.attempt("npm install")
    assert session.send("PreToolUse", **session.call).decision == "deny"
    session.attempt("pnpm install")
    session.ran()
    session.ran()
    assert counts(memory) == {"heeded": 1, "prevented": 1, "recurred": 0}
    assert only_rule(memory).proof_count == 1


def test_saying_it_again_is_a_recurrence_but_an_agents_echo_is_not(claude, memory):
    claude().prompt(PNPM)
    memory.remember("Use pnpm, never npm", "correction")
    memory.check("install", human_correction=PNPM)
    assert (only_rule(memory).proof_count, counts(memory)["recurred"]) == (1, 0)
    claude().prompt("I told you: use pnpm, not npm")
    assert (only_rule(memory).proof_count, counts(memory)["recurred"]) == (2, 1)


@pytest.mark.parametrize(("mode", "warns"), [("off", False), ("warn", True)])
def test_guards_can_be_turned_down(claude, memory, mode, warns):
    memory.correct(PNPM)
    memory.config("guards", mode)
    answer = claude().attempt("npm install")
    assert answer.decision is None
    assert (PNPM in answer.context) is warns


def test_retraction_and_hand_edits_take_effect_at_the_next_call(claude, memory, drop):
    rule = memory.correct(PNPM)
    assert claude().attempt("npm i").decision == "deny"
    memory.corrections_retract(rule.id)
    assert claude().attempt("npm i").decision is None
    by_hand = drop("corrections/mine.md", "\ufeffNever force push.\r\n")
    assert claude().attempt("git push --force").decision == "deny"
    by_hand.unlink()
    assert claude().attempt("git push --force").decision is None


def test_a_session_start_sees_each_change_made_by_hand(claude, drop):
    insight = drop("insights/one.md", "# Retries need jitter\n\nA herd.")
    for _ in ("while indexing", "from the index"):
        assert "Retries need jitter" in claude().start().context
    insight.write_text("# Caches hide bugs\n\nA stale page.", encoding="utf-8")
    assert "Caches hide bugs" in claude().start().context
    drop("insights/two.md", "# Logs need ids\n\nA lost request.")
    assert "Logs need ids" in claude().start().context
    insight.unlink()
    assert "Caches hide bugs" not in claude().start().context
