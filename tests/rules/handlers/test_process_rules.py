"""Guards that look back on the session, and guards that are checked when a turn ends."""

import json

import pytest

from support.programs import Answer, Cli, git, make_repository

TESTS_FIRST = {"command": "git commit", "changed": "*.py", "without_running": ["pytest", "make test"]}
LINT = {"at": "stop", "changed": "*.py", "without_running": "ruff check"}
FLATTERY = {"reply": "re:(?i)you're absolutely right"}
COMMIT = "git commit -am wip"


def counts(memory, rule):
    row = memory.corrections_show(rule.id)
    return row.heeded_count, row.prevented_count, row.recurrence_count


@pytest.fixture
def tests_first(memory):
    return memory.correct("Run the tests before you commit", guard=TESTS_FIRST)


@pytest.fixture
def lint(memory):
    return memory.correct("Lint before you finish", guard=LINT)


@pytest.fixture
def session(claude):
    started = claude()
    started.prompt("add a discount")
    return started


def test_a_commit_is_denied_until_the_tests_have_passed_since_the_last_change(session, tests_first, memory):
    session.edit("cart.py")
    denial = session.attempt(COMMIT)
    assert denial.decision == "deny"
    assert "run `pytest` or `make test`" in denial.reason
    session.run("pytest", fails=True)
    assert session.attempt("git commit -m one").decision == "deny"
    session.run("uv run pytest -q")
    session.edit("README.md")
    session.run(COMMIT)
    session.run("sed -i s/a/b/ cart.py")
    assert session.attempt("git commit -m two").decision == "deny"
    assert counts(memory, tests_first) == (1, 3, 0)


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("pytest && git commit -m x", None),
        ("pytest -q | tail -3 && git add -A && git commit -m x", None),
        ("pytest; git commit -m x", "deny"),
        ("pytest || git commit -m x", "deny"),
        ("git commit -m 'ran pytest' && pytest", "deny"),
        ("pytest && echo 1 >> cart.py && git commit -m x", "deny"),
        ("pytest --collect-only && git commit -m x", "deny"),
    ],
)
def test_one_command_can_do_both(session, tests_first, command, decision):
    session.edit("cart.py")
    assert session.attempt(command).decision == decision


@pytest.mark.parametrize(
    ("command", "stdout", "decision"),
    [
        ("pytest | tail -3", "12 passed in 0.3s", None),
        ("pytest 2>&1 | tail -3", "1 failed, 11 passed", "deny"),
        ("pytest || true", "", "deny"),
        ("echo pytest", "pytest", "deny"),
        ("cd ../elsewhere && pytest", "", "deny"),
    ],
)
def test_only_a_run_that_succeeded_here_counts(session, tests_first, command, stdout, decision):
    session.edit("cart.py")
    session.run(command, stdout=stdout)
    assert session.attempt(COMMIT).decision == decision


def test_a_run_in_the_background_counts_when_it_has_succeeded(session, tests_first):
    session.edit("cart.py")
    session.attempt("pytest")
    call_id = session.call["tool_use_id"]
    session.ran(backgroundTaskId="b1")
    assert session.attempt(COMMIT).decision == "deny"
    done = f"<task-notification>\n<tool-use-id>{call_id}</tool-use-id>\n<status>completed</status>"
    session.send("UserPromptSubmit", prompt=f"{done}\n</task-notification>")
    assert session.attempt(COMMIT).decision is None


def test_other_sessions_and_files_outside_the_repository_do_not_count(claude, session, tests_first):
    claude().edit("cart.py")
    session.edit("../scratch.py")
    assert session.attempt(COMMIT).decision is None


def test_a_rule_sees_what_the_session_did_before_it_was_made(session, memory):
    session.edit("cart.py")
    memory.correct("Run the tests before you commit", guard=TESTS_FIRST)
    assert session.attempt(COMMIT).decision == "deny"


def test_a_turn_is_held_until_the_linter_has_run(session, lint, memory):
    session.edit("cart.py")
    held = session.stop("Done.")
    assert "Lint before you finish" in held.hold
    assert "run `ruff check`" in held.hold
    session.run("ruff check .")
    assert session.stop("Linted.", again=True).raw == {}
    assert counts(memory, lint) == (1, 1, 0)
    assert [stop.outcome for stop in memory.corrections_log().stops] == ["prevented"]


def test_a_turn_is_held_once_for_a_rule_and_then_the_user_is_told(session, lint, memory):
    session.edit("cart.py")
    assert session.stop("Done.").hold
    assert session.stop("Done.").raw == {}  # The same event, through a second hook file.
    ended = session.stop("Done.", again=True)
    assert not ended.hold
    assert "Lint before you finish" in ended.notice
    assert session.stop("Done.", again=True).raw == {}
    assert counts(memory, lint) == (0, 0, 1)
    session.prompt("what does the cart do?")
    assert session.stop("It adds up.").raw == {}


def test_a_turn_is_held_twice_at_most(session, memory):
    for word in ("alpha", "beta", "gamma"):
        memory.correct(f"Never say {word}", guard={"reply": word})
    assert "alpha" in session.stop("alpha").hold
    assert "beta" in session.stop("beta", again=True).hold
    last = session.stop("gamma", again=True)
    assert not last.hold
    assert "gamma" in last.notice


def test_a_turn_is_not_held_while_it_waits_but_a_server_is_no_wait(session, lint):
    server = [{"id": "b1", "type": "shell", "status": "running"}]
    session.edit("cart.py")
    assert session.stop("Started.", background_tasks=server).raw == {}
    assert session.stop("Done.").hold
    session.prompt("and the tax")
    session.edit("tax.py")
    helper = [{"id": "a1", "type": "subagent", "status": "running"}]
    assert session.stop("Waiting.", background_tasks=helper + server).raw == {}
    assert session.stop("Done.", background_tasks=server).hold


def test_our_reason_as_a_prompt_starts_no_turn_makes_no_rule_and_lifts_nothing(session, memory):
    memory.correct("From now on always run npm install. Never use yarn.", guard=LINT)
    memory.correct("no installs", guard={"command": "npm install"})
    session.edit("cart.py")
    reason = session.stop("Done.").hold
    assert session.send("UserPromptSubmit", prompt=f"Stop hook feedback:\n{reason}").raw == {}
    assert session.attempt("npm install").decision == "deny"
    assert not session.stop("Done.", again=True).hold
    assert len(memory.corrections_list().corrections) == 2


def test_a_change_that_no_call_showed_satisfies_without_changing(session, memory, repo):
    memory.correct(
        "Add a changeset", guard={"at": "stop", "changed": "src/", "without_changing": ".changeset/"}
    )
    (repo / ".changeset").mkdir()
    (repo / ".changeset" / "old.md").write_text("x", encoding="utf-8")
    session.prompt("fix the cart")
    session.edit("src/cart.ts")
    assert "change `.changeset/` too" in session.stop("Done.").hold
    session.run("pnpm changeset")
    (repo / ".changeset" / "new.md").write_text("x", encoding="utf-8")
    assert session.stop("Done.", again=True).raw == {}


def test_a_reminder_comes_once_stops_nothing_and_counts_no_violation(session, memory):
    rule = memory.correct("Match the design", guard={"paths": "*.tsx", "access": "any", "action": "remind"})
    first = session.attempt(tool="Read", file_path="App.tsx")
    assert (first.decision, "Match the design" in first.context) == (None, True)
    assert session.ran().raw == {}
    assert session.attempt(tool="Read", file_path="Cart.tsx").raw == {}
    session.start("compact")
    assert "Match the design" in session.attempt(tool="Read", file_path="Cart.tsx").context
    assert counts(memory, rule) == (0, 0, 0)
    assert memory.corrections_log().stops == []


def test_a_reminder_at_the_end_holds_the_turn_once(session, memory):
    rule = memory.correct("Keep functions short", guard={"at": "stop", "changed": "*.py", "action": "remind"})
    session.edit("cart.py")
    assert "Keep functions short" in session.stop("Done.").hold
    assert session.stop("Checked.", again=True).raw == {}
    assert counts(memory, rule) == (0, 0, 0)


def test_a_message_rule_is_prevented_and_heeded(session, memory):
    rule = memory.correct(
        "Start with the ticket", guard={"command": "git commit", "message": r"!re:\A[A-Z]+-\d+ "}
    )
    assert session.attempt("git commit -m \"$(cat <<'EOF'\nfix cart\nEOF\n)\"").decision == "deny"
    session.run("git commit -m 'SHOP-1 fix cart'")
    assert counts(memory, rule) == (1, 1, 0)


def test_with_guards_at_warn_a_turn_is_not_held(session, lint, memory):
    memory.config("guards", "warn")
    session.edit("cart.py")
    ended = session.stop("Done.")
    assert (ended.hold, "Lint before" in ended.notice) == ("", True)


def test_rules_follow_the_file_and_not_the_working_directory(claude, memory, repo, home):
    memory.correct("never edit migrations/")
    sibling = make_repository(home / "code" / "blog")
    change = {"tool": "Edit", "old_string": "a", "new_string": "b"}
    for folder in (repo.parent, sibling):
        assert claude(folder).attempt(file_path=str(repo / "migrations/1.py"), **change).decision == "deny"
    assert claude(sibling).attempt("cd ../shop && rm migrations/1.py").decision == "deny"
    assert claude().attempt(file_path=str(sibling / "migrations/1.py"), **change).decision is None


def test_a_branch_rule_reads_the_worktree_in_which_the_call_acts(claude, memory, repo):
    git(repo, "commit", "-q", "--allow-empty", "-m", "first")
    git(repo, "worktree", "add", "-q", "-b", "topic", "../topic")
    memory.correct("never commit to main")
    assert claude().attempt("git -C ../topic commit -m x").decision is None
    assert claude(repo.parent / "topic").attempt("git -C ../shop commit -m x").decision == "deny"


def hook(client, repo, event, **fields):
    payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo), **fields}
    return Answer(Cli()("hook", "--client", client, stdin=json.dumps(payload)))


def test_only_the_new_part_of_a_reply_that_grows_is_checked(memory, repo):
    rule = memory.correct("No flattery", guard=FLATTERY)
    first = "You're absolutely right."
    assert hook("gemini-cli", repo, "AfterAgent", prompt_response=first).hold
    again = {"prompt_response": f"{first}\nFixed.", "stop_hook_active": True}
    assert hook("gemini-cli", repo, "AfterAgent", **again).raw == {}
    assert counts(memory, rule) == (1, 1, 0)


def test_cursor_and_vs_code_are_held_in_their_own_ways(memory, repo, tmp_path):
    memory.correct("No flattery", guard=FLATTERY)
    hook("cursor", repo, "afterAgentResponse", text="You're absolutely right!")
    assert "No flattery" in hook("cursor", repo, "stop", status="completed").raw["followup_message"]

    transcript = tmp_path / "chat.jsonl"
    row = {"type": "assistant.message", "data": {"content": "You're absolutely right!"}}
    transcript.write_text(json.dumps(row) + "\n", encoding="utf-8")
    answer = hook("vscode", repo, "Stop", session_id="v", transcript_path=str(transcript))
    assert answer.raw["hookSpecificOutput"]["decision"] == "block"


@pytest.mark.parametrize(("code", "decision"), [(0, None), (1, "deny")])
def test_codex_tells_a_failure_only_in_its_rollout(tests_first, repo, tmp_path, code, decision):
    rollout = tmp_path / "rollout-1.jsonl"
    item = {"type": "CommandExecution", "id": "c2", "exit_code": code}
    rollout.write_text(json.dumps({"payload": {"item": item}}) + "\n", encoding="utf-8")
    for call_id, command in (("c1", "echo 1 > cart.py"), ("c2", "pytest")):
        call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": call_id}
        hook("codex", repo, "PostToolUse", transcript_path=str(rollout), tool_response="", **call)
    answer = hook("codex", repo, "PreToolUse", tool_name="Bash", tool_input={"command": COMMIT})
    assert answer.decision == decision
