"""A guard is armed only if it is right on its examples, and its author hears what it would have stopped."""

import json
from pathlib import Path

import pytest

from agent_recall_core.api import InputError
from support.programs import git

TESTS_FIRST = {"command": "git commit", "changed": "*.py", "without_running": "pytest"}
CHANGE = {"path": "cart.py", "text": "x = 1"}


def test_examples_are_kept_and_a_guard_that_fails_one_saves_nothing(cli, memory):
    guard = ["--guard", json.dumps(TESTS_FIRST)]
    turn, tested = json.dumps([CHANGE, "git commit -m x"]), json.dumps([CHANGE, "pytest", "git commit -m x"])
    refused = cli("correct", "Test first", *guard, "--stops", tested, status=1)
    assert "does not stop" in refused.stderr
    assert memory.corrections_list(all=True).corrections == []
    saved = cli.json(
        "correct", "Test first", *guard, "--stops", turn, "--passes", tested, "--passes", "[ -f x ]"
    )
    shown = memory.corrections_show(saved["id"])
    assert (shown.stops, shown.passes) == ([json.loads(turn)], [json.loads(tested), "[ -f x ]"])


@pytest.mark.parametrize(
    ("guard", "stops", "passes"),
    [
        ({"command": "git commit", "branch": "main"}, "git commit -m x", "git status"),
        ({"paths": "migrations/", "access": "edit"}, {"path": "migrations/1.sql"}, {"path": "src/1.sql"}),
        ({"reply": "re:(?i)sorry"}, {"reply": "Sorry!"}, {"reply": "Done."}),
        (
            {"tool": "Agent", "requires": "model"},
            {"tool": "Agent"},
            {"tool": "Agent", "input": {"model": "x"}},
        ),
        ({"at": "stop", "changed": "*.py", "without_running": "ruff"}, CHANGE, [CHANGE, "ruff check"]),
    ],
)
def test_every_kind_of_guard_can_be_given_examples(memory, guard, stops, passes):
    with pytest.raises(InputError, match="Nothing was saved"):
        memory.correct("a rule", guard=guard, stops=[passes])
    assert memory.correct("a rule", guard=guard, stops=[stops], passes=[passes]).guard


def test_an_examples_path_may_be_absolute(memory, repo):
    saved = memory.correct("a rule", guard={"paths": "./gen/"}, stops=[{"path": f"{repo}/gen/a.py"}])
    assert saved.stops == [{"path": "gen/a.py"}]


@pytest.mark.parametrize("example", [{"file": "a"}, 7, '{"path": ', [], {"path": 3}])
def test_what_is_no_example_is_refused_with_the_right_forms(memory, example):
    with pytest.raises(InputError, match="An example is a shell command"):
        memory.correct("never use npm", stops=[example])


def test_a_guard_may_not_stop_what_its_rule_asks_for(memory):
    with pytest.raises(InputError, match="it stops `pnpm`, which the rule asks for"):
        memory.remember("Use pnpm, not npm", guard={"command": "npm|pnpm"})


def test_examples_are_run_again_at_each_edit_by_command_or_by_hand(memory):
    rule = memory.correct(
        "no installs", guard={"command": "npm install"}, stops=["npm i"], passes=["npm test"]
    )
    with pytest.raises(InputError, match="it stops `npm test`"):
        memory.corrections_edit(rule.id, guard={"command": "npm"})
    file = Path(rule.path)
    file.write_text(file.read_text("utf-8").replace("npm install", "npm"), encoding="utf-8")
    assert memory.check_action("npm test").decision == "pass"
    assert "npm test" in memory.doctor().problems[0].message
    mended = memory.corrections_edit(rule.id, guard={"command": "npm"}, passes=["none"])
    assert (mended.stops, mended.passes, memory.check_action("npm test").decision) == (["npm i"], [], "deny")


def test_an_example_with_a_secret_is_checked_and_not_stored(memory):
    secret = "AKIA" + "Q7X2" * 4
    rule = memory.correct("no keys", guard={"text": "re:AKIA\\w+"}, stops=[{"path": "a.py", "text": secret}])
    assert memory.corrections_show(rule.id).guard
    assert secret not in Path(rule.path).read_text("utf-8")


def test_the_answer_says_what_the_guard_would_have_stopped(claude, memory, repo):
    session = claude()
    session.record_call("Write", file_path=str(repo / "cart.py"), content="x")
    for command in ("git commit -m untested", "echo 1 > cart.py", "pytest", "git commit -m tested"):
        session.record_call(command=command)
    saved = memory.remember("Test first", guard=TESTS_FIRST)
    assert [call.call for call in saved.correction.would_have_stopped.stopped] == ["git commit -m untested"]
    assert "would have stopped 1 of 5 recent calls" in saved.card()


def test_without_transcripts_the_history_is_what_the_hooks_saw_and_the_commits(claude, memory, repo):
    claude().run("npm install")
    assert memory.correct("never use npm").would_have_stopped.stopped_count == 1
    for subject in ("fix: the cart", "stuff"):
        git(repo, "commit", "-q", "--allow-empty", "-m", subject)
    past = memory.correct("Say the kind", guard={"message": r"!re:\A\w+: "}).would_have_stopped
    assert [call.call.split() for call in past.stopped] == [["git", "commit", "-m", "'stuff", "'"]]


def test_a_rule_without_a_guard_is_answered_with_the_format(memory):
    card = memory.remember("Keep functions short and plain. " * 40, "correction").card()
    assert "without_running" in card
    assert len(card) < 2000


def test_rules_without_a_guard_are_listed_until_they_are_settled(memory, drop):
    first = memory.correct("Keep functions short")
    drop("projects/shop/corrections/mine.md", "The migrations are the platform team's business.")
    line = memory.session_start().unsettled
    assert ("2 rules without a guard" in line, "mine.md" in line, "/arrules" in line) == (True, True, True)
    by_hand = next(rule for rule in memory.corrections_unsettled().rules if rule.id != first.id)
    memory.remember(first.rule, confirms=first.id, guard="none")
    memory.remember("Never edit migrations/", confirms=by_hand.id, guard={"paths": "migrations/"})
    assert (memory.corrections_unsettled().rules, memory.session_start().unsettled) == ([], "")


OLD_RULE = """---
id: {id}
status: active
source: prompt
guard: {guard}
compiled: {mark}
---
{text}
"""


def old_rule(drop, rule_id, text, guard):
    from agent_recall_rules.ledger.rulefile import compiled_mark

    content = OLD_RULE.format(id=rule_id, text=text, guard=json.dumps(guard), mark=compiled_mark(text, guard))
    drop(f"projects/shop/corrections/{rule_id}.md", content)


def test_a_guard_of_the_old_compiler_binds_and_is_named(memory, drop):
    old_rule(drop, "old1", "never skip running pytest", {"command": ["pytest"]})
    assert memory.check_action("pytest").decision == "deny"
    assert "today's compiler would not make it" in memory.doctor().problems[0].message
    assert [rule.reason for rule in memory.corrections_unsettled().rules] == ["old_guard"]
    memory.corrections_confirm("old1")
    assert (memory.doctor().problems, memory.check_action("pytest").decision) == ([], "deny")


def test_junk_that_became_active_is_offered_for_review_and_not_retracted(cli, memory, drop):
    old_rule(drop, "junk", "just answer, don't edit anything", None)
    old_rule(drop, "good", "never apologize", None)
    assert [row["id"] for row in cli.json("corrections", "review")["corrections"]] == ["junk"]
    assert memory.corrections_show("junk").status == "active"
    cli("corrections", "review", stdin="c\n")
    assert cli.json("corrections", "review")["corrections"] == []


@pytest.mark.parametrize("text", ["SECRET_KEY=django-insecure-", "<private>"])
def test_a_guard_that_redaction_would_change_is_refused(memory, text):
    with pytest.raises(InputError, match="never stored"):
        memory.correct("Keep that out of the code", guard={"text": text})
    assert memory.corrections_list().corrections == []
    pattern = {"text": ["re:SECRET_KEY[=]django-insecure-"]}
    assert memory.correct("Keep that out of the code", guard=pattern).guard == pattern
