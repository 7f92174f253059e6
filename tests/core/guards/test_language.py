import pytest

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.compiler import compile_guard
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.relation import relate
from agent_recall_core.guards.request import is_requested


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("use pnpm", "yarn add zod", "pnpm add zod"),
        ("no, use pnpm, not npm", "npm ci", "pnpm install"),
        ("no npm, yarn or bun", "yarn", "pnpm install"),
        ("用 uv，不要用 pip", "pip3 install rich", "uv pip install rich"),
        ("never force push", "git push -f", "git push"),
        ("禁止强推", "git push --force", "git push"),
        ("don't push to main", "git push origin HEAD:main", "git push origin topic"),
        ("dont comit anything", "git commit -m x", "git status"),
        ("never use --no-verify", "git commit --no-verify", "git commit -m 'no --no-verify'"),
        ("I'll run the migrations myself", "alembic upgrade head", "alembic history"),
        ("terraform destroy wiped the sandbox. Never again.", "terraform destroy", "terraform plan"),
        ("never run ./ops/purge.sh", "bash ops/purge.sh", "cat ops/purge.sh"),
        ("always run pytest with -x", "pytest", "pytest -xq"),
        ("never edit migrations/", "rm app/migrations/1.py", "cat app/migrations/1.py"),
        ("edit staging/, never prod/", "touch prod/app.py", "touch staging/app.py"),
        ("不要修改 proto/ 目录", "touch proto/a.proto", "ls proto/"),
        ("never commit .env", "git add .env", "git add .env.example"),
        ("don't read .env", "cat .env", "cat .env.example"),
        ("no print statements", "echo 'print(1)' >> a.py", "echo 'pprint(1)' >> a.py"),
        ("stop using lodash", "npm i lodash", "npm uninstall lodash"),
    ],
)
def test_a_clear_rule_compiles(rule: str, breaks: str, passes: str) -> None:
    guard = compile_guard(rule)
    assert guard
    assert guard.violated_by(ToolCall("Bash", {"command": breaks}))
    assert not guard.violated_by(ToolCall("Bash", {"command": passes}))


@pytest.mark.parametrize(
    "rule",
    [
        "",
        "you can use npm now",
        "keep answers short",
        "don't commit broken code",
        "never commit without running the tests",
        "don't forget to push",
        "don't ask me before you commit",
        "users can never delete a file",
        "avoid huge commits",
    ],
)
def test_no_guard_is_better_than_a_wrong_one(rule: str) -> None:
    assert compile_guard(rule) is None


@pytest.mark.parametrize("rule", ["ask me before you push", "never deploy without asking", "部署之前先问我"])
def test_ask_first_rules_ask(rule: str) -> None:
    guard = compile_guard(rule)
    assert guard
    assert guard.action == "ask"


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


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("no, use pnpm, not npm", "I told you, pnpm only", "same"),
        ("never edit vendor/", "don't touch vendor/", "same"),
        ("不要强推", "禁止强制推送", "same"),
        ("use npm", "use pnpm", "opposite"),
        ("use pnpm, not npm", "use npm, not pnpm", "opposite"),
        ("always squash", "never squash", "opposite"),
        ("use tabs not spaces", "use spaces not tabs", "opposite"),
        ("never push to main", "you can push to main from now on", "opposite"),
        ("不要用 npm", "可以用 npm", "opposite"),
        ("never edit migrations/", "never edit vendor/", None),
        ("never edit module1/", "never edit module2/", None),
        ("use npm in web/", "use pnpm in api/", None),
        ("no, use pnpm, not npm", "Use pnpm.", "same"),
        ("don't apologize", "stop apologizing", "same"),
        ("ask before you commit", "you can commit without asking", "opposite"),
        ("reply in English", "reply in Chinese", "opposite"),
        ("never drop the users table", "never drop the orders table", None),
        ("ask before pushing", "never push", None),
        ("lint before you test", "test before you lint", None),
        ("no slow tests", "no flaky tests", None),
        ("never push to main", "never push", None),
        ("never use npm", "use pnpm for scripts", None),
    ],
)
def test_how_rules_relate(old: str, new: str, relation: str | None) -> None:
    assert relate(old, compile_guard(old), new, compile_guard(new)) == relation
    assert relate(old, None, new, None) == relation
