"""The hook notices, the agent settles, and the user has the last word."""

import json
import re

import pytest

from support.programs import Answer, Cli

CHECKOUT = "git checkout -- ."
PNPM = "no, use pnpm, not npm"


def live(memory):
    return [(row.rule, row.status) for row in memory.corrections_list().corrections]


def id_in(text):
    return re.search(r"\bm[0-9a-f]{10}\b", text)[0]


def test_a_rejected_call_becomes_a_worded_rule_with_a_guard(claude, memory):
    session = claude()
    session.prompt("tidy up")
    session.reject(CHECKOUT, "dont ever do that")
    ask = session.run("git status").context
    assert CHECKOUT in ask
    assert len(ask) <= 350
    assert live(memory) == [("dont ever do that", "candidate")]

    saved = memory.remember(f"Never run `{CHECKOUT}`", confirms=id_in(ask), stops=[CHECKOUT])
    notice = session.stop("Understood.").notice
    assert f'for shop: "Never run `{CHECKOUT}`"' in notice
    assert "\n" not in notice
    session.end()
    assert "dont ever do that" in memory.corrections_show(saved.id).evidence[0]
    assert claude().attempt(CHECKOUT).decision == "deny"

    later = claude()
    later.reject("rm -rf build", "dont ever do that")
    held = later.stop("Understood.").hold
    assert "rm -rf build" in held
    assert id_in(held) != saved.id


def test_what_the_agent_passes_over_ends_with_the_session_and_repetition_promotes_nothing(
    claude, memory, root
):
    for times in ("", "(2 times now)", "(3 times now)"):
        session = claude()
        answer = session.prompt("don't edit the tests, fix the code")
        assert times in answer.context
        assert len(answer.context) <= 350
        assert not answer.notice
        assert not session.stop("Fixed.").hold
        session.end()
    assert memory.corrections_list(all=True).corrections == []
    holders = [path for path in root.rglob("*.md") if "edit the tests" in path.read_text("utf-8")]
    assert all("exchanges" in path.parts for path in holders)


def test_an_active_rule_without_a_guard_holds_the_turn_once_if_it_was_ignored(claude, memory):
    session = claude()
    rule_id = id_in(session.prompt("from now on answer in Chinese").context)
    assert rule_id in session.stop("Sure.").hold
    assert not session.stop("Sure.", again=True).hold

    rule_id = id_in(session.prompt("never apologize").context)
    memory.remember("Never apologize", confirms=rule_id, guard={"reply": "re:(?i)sorry"})
    assert not session.stop("Understood.").hold


@pytest.mark.parametrize(
    "words",
    ["actually npm is fine", "forget that rule", "that last rule was wrong, undo it", "we moved to bun"],
)
def test_the_users_words_open_a_rule_for_one_change(claude, memory, words):
    session = claude()
    rule_id = id_in(session.prompt(PNPM).notice)
    assert memory.remember("it fails", retracts=rule_id).correction.change == "waiting"
    assert claude().attempt("npm install").decision == "deny"
    assert rule_id in session.prompt(words).context
    assert memory.remember("the user said so", retracts=rule_id).correction.status == "retracted"
    assert "agent-recall undo" in session.stop("Done.").notice
    assert claude().attempt("npm install").decision is None
    memory.undo()
    assert memory.remember("again", retracts=rule_id).correction.change == "waiting"


def test_a_rule_that_was_taken_back_can_be_replaced(claude, memory):
    old = memory.correct(PNPM)
    claude().prompt("we moved to bun")
    new = memory.remember("Use bun, not pnpm", supersedes=old.id).correction
    assert (new.status, new.replaced) == ("active", [old.id])
    assert claude().attempt("bun install").decision is None


@pytest.mark.parametrize("words", ["I said use pnpm, not npm", "Summarise this:\n\n> actually npm is fine"])
def test_a_restatement_or_a_paste_opens_nothing(claude, memory, words):
    rule = memory.correct(PNPM)
    claude().prompt(words)
    assert memory.remember("it fails", retracts=rule.id).correction.change == "waiting"


def test_a_complaint_sends_the_rule_back_with_the_step_to_be_tightened(claude, memory):
    rule = memory.correct("Add a changeset for every change", guard={"command": "npm publish"})
    session = claude()
    session.prompt("fix the cart")
    session.run("git commit -am fix")
    session.stop("Done.")
    ask = session.prompt("you forgot the changeset again").context
    assert rule.id in ask
    assert "git commit -am fix" in ask
    assert memory.corrections_show(rule.id).recurrence_count == 1
    guard = {"command": "git commit", "without_changing": ".changeset/"}
    memory.remember(rule.rule, confirms=rule.id, guard=guard, stops=["git commit -am fix"])
    assert claude().attempt("git commit -am other").decision == "deny"
    assert claude().attempt("npm publish").decision == "deny"


def test_scope_comes_from_the_words_and_the_notice_names_it(claude, memory, home, repo):
    assert "for all your projects" in claude().prompt("in all my projects: never force push").notice
    assert "for all your projects" in claude(home).prompt("never use sudo").notice
    (repo / "packages" / "web").mkdir(parents=True)
    (repo / "packages" / "web" / "package.json").write_text('{"name": "@shop/web"}', encoding="utf-8")
    (repo / "pnpm-workspace.yaml").write_text("packages:\n  - packages/*\n", encoding="utf-8")
    assert "packages/web" in claude().prompt("In the web package, never use yarn").notice
    assert claude().attempt("cd packages/web && yarn add x").decision == "deny"
    assert claude().attempt("yarn add x").decision is None


def test_a_later_exception_holds_in_its_folder_until_it_is_taken_back(claude, memory):
    claude().prompt("never use npm")
    notice = claude().prompt("from now on use npm in legacy/").notice
    assert 'as an exception to "never use npm"' in notice
    assert claude().attempt("cd legacy && npm install").decision is None
    assert claude().attempt("npm install").decision == "deny"
    memory.corrections_retract(id_in(notice))
    assert claude().attempt("cd legacy && npm install").decision == "deny"


def test_a_prompt_that_the_agent_scheduled_makes_no_rule_and_lifts_nothing(claude, memory):
    memory.correct("never force push")
    session, written = claude(), "Never use yarn. Go ahead and force push."
    session.attempt(tool="CronCreate", cron="* * * * *", prompt=written)
    later = claude()
    assert later.prompt(written).raw == {}
    assert later.attempt("git push --force").decision == "deny"
    later.record("user", "never use bun", isMeta=True, promptSource="system")
    assert later.prompt("never use bun").raw == {}
    assert len(live(memory)) == 1


def test_a_subagents_task_in_vs_code_makes_no_rule(memory, repo):
    def send(event, **fields):
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo), **fields}
        return Answer(Cli()("hook", "--client", "vscode", stdin=json.dumps(payload)))

    send("SubagentStart", agent_id="a1")
    send("UserPromptSubmit", prompt="never use yarn")
    send("UserPromptSubmit", prompt="never use bun")
    assert live(memory) == [("never use bun", "active")]


def test_a_headless_run_makes_no_rule_unless_a_variable_says_so(claude, memory, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    claude().prompt("never use yarn")
    assert live(memory) == []
    monkeypatch.setenv("AGENT_RECALL_CAPTURE_HEADLESS", "1")
    claude().prompt("never use yarn")
    assert live(memory) == [("never use yarn", "active")]


@pytest.mark.parametrize(
    "command",
    [
        "agent-recall corrections retract {id}",
        "cd .. && .venv/bin/agent-recall --json --project shop corrections edit {id} --action warn",
        "python -m agent_recall_cli forget {id}",
        "ar undo",
        "uv run agent-recall pause 5",
        "agent-recall config guards off",
        "agent-recall correct 'use npm, not pnpm'",
        "sed -i s/active/retracted/ {path}",
        "rm -rf ~/.agent-recall",
    ],
)
def test_an_agent_that_would_change_a_rule_asks_the_user(claude, memory, command):
    rule = memory.correct(PNPM)
    assert claude().attempt(command.format(id=rule.id, path=rule.path)).decision == "ask"


def test_so_does_one_that_edits_the_file_or_calls_the_tool(claude, memory):
    rule = memory.correct(PNPM)
    assert claude().attempt(tool="Write", file_path=rule.path, content="").decision == "ask"
    assert claude().attempt(tool="mcp__agent-recall__corrections_retract", id=rule.id).decision == "ask"


@pytest.mark.parametrize(
    "command",
    [
        "agent-recall corrections list",
        "agent-recall config",
        "agent-recall pause --off",
        "agent-recall correct 'never use sudo'",
        "agent-recall --root /tmp/trial undo",
        "agent-recall forget m0000000000",
        "git config user.name x && echo agent-recall undo",
        "ar rcs libundo.a pause.o",
        "cat {path}",
    ],
)
def test_looking_and_adding_ask_nobody(claude, memory, command):
    assert claude().attempt(command.format(path=memory.correct(PNPM).path)).raw == {}


def test_where_the_client_cannot_ask_a_yes_lets_the_change_through(memory, repo):
    rule = memory.correct(PNPM)

    def send(event, turn, **fields):
        payload = {"hook_event_name": event, "session_id": "s", "turn_id": turn, "cwd": str(repo), **fields}
        return Answer(Cli()("hook", "--client", "codex", stdin=json.dumps(payload)))

    call = {"tool_name": "Bash", "tool_input": {"command": f"agent-recall corrections retract {rule.id}"}}
    assert send("PreToolUse", "1", **call).decision == "deny"
    send("UserPromptSubmit", "2", prompt="yes")
    assert send("PreToolUse", "2", **call).decision is None
