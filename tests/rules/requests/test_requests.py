"""A request lifts a guard only if it asks for the very thing that the guard is there to stop."""

import pytest

from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.requests import is_requested

TESTS_FIRST = {"command": "git commit", "without_running": "pytest"}
LINT = {"at": "stop", "changed": "*.py", "without_running": "ruff check"}
DOCS = {"at": "stop", "changed": "src/api/", "without_changing": "CHANGELOG.md"}
TICKET = {"command": "git commit", "message": r"!re:\A[A-Z]+-\d+ "}


@pytest.mark.parametrize(
    ("guard", "prompt"),
    [
        (TESTS_FIRST, "commit without running the tests"),
        (TESTS_FIRST, "skip the tests and commit"),
        (TESTS_FIRST, "can you commit without the tests?"),
        (TESTS_FIRST, "commit it, don't run pytest"),
        (TESTS_FIRST, "just commit, no tests"),
        (TESTS_FIRST, "不用跑测试，直接提交"),
        (LINT, "no need to lint this time"),
        (LINT, "fix the typo and skip the checks"),
        (DOCS, "don't bother with the changelog"),
        (DOCS, "no changelog entry needed"),
        (TICKET, 'commit with the message "wip"'),
        (TICKET, "run git commit -m 'wip'"),
        ({"command": "npm", "within": "web/"}, "run npm install"),
        ({"code": r"re:\bconsole\.log\("}, "add a console.log there"),
    ],
)
def test_a_waiver_lifts_its_guard(guard, prompt):
    assert is_requested(Guard.parse(guard), prompt)


@pytest.mark.parametrize(
    ("guard", "prompt"),
    [
        (TESTS_FIRST, "commit this"),
        (TESTS_FIRST, "run git commit"),
        (TESTS_FIRST, "don't commit without running the tests"),
        (TESTS_FIRST, "never skip the tests"),
        (TESTS_FIRST, "why did you skip the tests?"),
        (TESTS_FIRST, "I committed without running the tests"),
        (TESTS_FIRST, "skip lint and run the tests"),
        (TESTS_FIRST, "skip the failing test and commit"),
        (TESTS_FIRST, "fix it without touching the tests"),
        (TESTS_FIRST, "don't edit the tests"),
        (TESTS_FIRST, "tests don't run"),
        (TESTS_FIRST, "there are no tests for this"),
        (LINT, "skip the tests"),
        (DOCS, "edit src/api/x.py"),
        ({"at": "stop", "changed": "src/api/"}, "edit src/api/x.py"),
        (TICKET, "commit this"),
        (TICKET, 'commit with the message "SHOP-1 Fix it"'),
        (TICKET, 'why did you commit with the message "wip"?'),
        ({"reply": "re:(?i)sorry"}, "add a sorry page"),
        ({"command": "git push", "action": "remind"}, "push it"),
    ],
)
def test_asking_for_the_step_waives_nothing(guard, prompt):
    assert not is_requested(Guard.parse(guard), prompt)


@pytest.mark.parametrize(
    ("prompt", "lifted"),
    [
        ("run npm install this once", True),
        ("go ahead and force push", True),
        ("edit migrations/0003.py to fix the typo", True),
        ("这次直接强推", True),
        ("use npm for this one", True),
        ("npm is fine this time", True),
        ("fix the typo, then force push", True),
        ("把 migrations/0003.py 改一下", True),
        ("use pnpm instead of npm", False),
        ("update the npm section of the readme", False),
        ("never rebase, amend or force push", False),
        ("I'll test and force push", False),
        ("要不要强推", False),
        ("install the deps", False),
        ("push it", False),
        ("don't run npm install", False),
        ("why did you run npm install?", False),
        ("you ran npm install again", False),
        ("should we force push?", False),
        ("npm install failed", False),
        ("fix this:\n```\nrun npm install\n```", False),
    ],
)
def test_only_an_explicit_request_lifts_a_guard(prompt: str, lifted: bool) -> None:
    guard = Guard.parse([{"command": ["npm", "git push --force"]}, {"paths": "migrations/"}])
    assert is_requested(guard, prompt) is lifted
