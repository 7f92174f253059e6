"""What a rule's words compile to. The commands here are only parsed."""

import pytest

from agent_recall_rules.compile import compile_guard, recommended
from agent_recall_rules.compile.alternatives import with_alternatives
from agent_recall_rules.guards.guard import Guard
from support.guards import assert_tells_apart, shell


def write(path, text):
    return f"cat >>{path} <<'END'\n{text}\nEND"


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("never force push", "git push -f", "git push"),
        ("in all my projects: never force push", "git push -f", "git push"),
        ("you are not allowed to force push", "git push -f", "git push"),
        ("don't push to main", "git push origin HEAD:main", "git push origin topic"),
        ("never use --no-verify", "git commit --no-verify", "git commit -m 'no --no-verify'"),
        ("Never run `git checkout -- .`", "git checkout -- .", "git checkout topic"),
        ("never run ./ops/purge.sh", "bash ops/purge.sh", "cat ops/purge.sh"),
        ("never run `sqitch revert`", "sqitch revert -y", "sqitch status"),
        ("no npm, yarn or bun", "yarn", "pnpm install"),
        ("chmod 777 is never the answer", "chmod -R 777 a", "chmod 755 a"),
        ("I'll run the migrations myself", "alembic upgrade head", "alembic history"),
        ("no dependency upgrades", "pnpm update", "pnpm install"),
        ("helm is read-only for you", "helm uninstall shop", "helm list"),
        ("I'll handle git myself", "git commit -m a", "git status"),
        ("never edit migrations/", "rm app/migrations/1.py", "cat app/migrations/1.py"),
        ("don't read .env", "cat .env", "cat .env.example"),
        ("never commit .env", "git add .env", "git add .env.example"),
        ("don't delete tests", "rm tests/test_a.py", "rm -r tests/__pycache__"),
        ("never touch dist/, build/ or vendor/", "touch build/a", "touch src/a"),
        ("Do not edit files in the .github folder", "touch .github/a", "touch files/a"),
        ("api.ts is generated from api.yaml", "touch api.ts", "touch api.yaml"),
        ("edit staging/, never prod/", "touch prod/app.py", "touch staging/app.py"),
        ("no print statements", write("a.py", "print(1)"), write("a.py", "pprint(1)")),
        ("no `# type: ignore`. Fix the types", write("a.py", "a = b  # type: ignore"), "touch a.py"),
        ("stop using lodash", "npm i lodash", "npm uninstall lodash"),
        ("don't touch tsconfig just to make errors go away", "rm tsconfig.json", "cat tsconfig.json"),
        ("禁止强推", "git push --force", "git push"),
        ("不要修改 proto/ 目录", "touch proto/a.proto", "ls proto/"),
        ("package-lock.json 不要手动修改", "touch package-lock.json", "cat package-lock.json"),
    ],
)
def test_a_ban(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("use pnpm", "yarn add zod", "pnpm add zod"),
        ("no, use pnpm, not npm", "npm ci", "pnpm install"),
        ("podman not docker", "docker ps", "podman ps"),
        ("用 uv，不要用 pip", "pip3 install rich", "uv pip install rich"),
        ("stop using yarn and use bun", "yarn add ky", "bun add ky"),
        ("I'd rather you used vitest than jest", "jest", "vitest"),
        ("dates are date-fns", "pnpm add moment", "pnpm add date-fns"),
        (
            "use `list[str]` instead of `List[str]`",
            write("a.py", "a: List[str]"),
            write("a.py", "a: list[str]"),
        ),
        ("use `pytest -x`, never bare `pytest`", "pytest", "pytest -x"),
        ("always run pytest with -x", "pytest", "pytest -xq"),
        ("every aws call needs --profile lab", "aws s3 ls --profile main", "aws s3 ls --profile lab"),
        ("use conventional commits", "git commit -m 'add a'", "git commit -m 'feat(cart): add a'"),
        ("tests go in tests/", "touch src/test_a.py", "touch tests/test_a.py src/a.py"),
        ("tests go through make test, not pytest", "pytest", "make test"),
        ("never use npm/yarn", "yarn", "pnpm install"),
        ("Use npm, not pnpm, for installs", "pnpm install", "npm install"),
        ("use tabs, not spaces", write("a.py", "    a"), write("a.py", "\ta")),
        ("use spaces, not tabs", write("a.py", "\ta"), write("a.py", "    a")),
        ("use tabs in Python files", write("a.py", "    a"), write("a.js", "    a")),
        ("named exports only", write("a.ts", "export default a"), write("a.ts", "export { a }")),
    ],
)
def test_a_choice(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("In legacy/, use yarn, not npm", "cd legacy && npm install", "npm install"),
        ("use yarn in legacy/, not npm", "cd legacy && npm install", "npm install"),
        ("from now on use npm in legacy/", "cd legacy && pnpm install", "pnpm install"),
        ("在 legacy/ 里用 yarn，不要用 npm", "cd legacy && npm install", "npm install"),
        ("no enums in lib", write("lib/a.ts", "enum A {}"), write("bin/a.ts", "enum A {}")),
        ("no print except in bin/", write("a.py", "print(1)"), write("bin/a.py", "print(1)")),
        ("代码里不要用 emoji", write("a.py", "a = '🎉'"), write("README.md", "🎉")),
        ("no emojis in code", write("a.py", "a = '🎉'"), write("README.md", "🎉")),
        ("never ssh into prod", "ssh web.prod", "ssh products"),
        ("docker compose down is fine, but never with -v", "docker compose down -v", "docker compose down"),
        ("force pushing is fine, but never on main", "git push -f origin main", "git push -f origin topic"),
        ("never edit gen/. gen/notes.md is fine", "touch gen/a.py", "touch gen/notes.md"),
    ],
)
def test_a_qualifier_narrows_the_guard(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("no pkill, you took down my other project. kill by pid", "pkill node", "kill 12"),
        ("if the hook fails, fix it, never use --no-verify", "git commit -n", "git commit"),
        ("use conventional commits (feat:, fix:)", "git commit -m a", "git commit -m 'fix: a'"),
        ("pandas is too heavy, so never import it", write("a.py", "import pandas"), "touch a.py"),
        ("terraform destroy wiped the sandbox. Never again.", "terraform destroy", "terraform plan"),
        ("You ran reset --hard and I lost a day. Don't do that again.", "git reset --hard", "git reset a"),
        ("`app.yaml` holds secrets. Do not commit it.", "git add app.yaml", "git commit -m a"),
    ],
)
def test_a_reason_is_passed_over_and_a_pronoun_resolved(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("secrets/ should never be opened", "cat secrets/a", "cat a"),
        ("api.yaml is a contract and must not change", "touch api.yaml", "cat api.yaml"),
        ("branches get deleted by me", "git branch -D a", "git branch"),
        ("helm upgrade is strictly for humans", "helm upgrade a b", "helm list"),
        ("tests don't get deleted", "rm tests/test_a.py", "pytest"),
        ("--no-verify is cheating, if a hook fails fix it", "git commit -n", "git commit"),
        ("eval is plain evil", write("a.js", "eval(a)"), write("a.js", "evaluate(a)")),
        ("mocks are a smell in lib/", write("lib/a.py", "MagicMock()"), write("a.py", "MagicMock()")),
        ("legacy/ has to stay as shipped", "touch legacy/a", "touch src/a"),
        ("grep is painfully slow, use rg", "grep -r a .", "rg a"),
        ("ngrok exposes my machine, never start it", "ngrok http 80", "ls"),
        ("kill -9 corrupts the index, so don't", "kill -9 12", "kill 12"),
        ("worktrees confuse my editor. don't create them", "git worktree add a", "git worktree list"),
        ("gen/ comes from the spec, hand edits will be lost", "touch gen/a", "cat gen/a"),
        ("we moved from flake8 to ruff", "flake8", "ruff check"),
        ("don't silence the linter with noqa", write("a.py", "a  # noqa"), write("a.py", "a")),
        ("no new .js files", "touch a.js", "touch a.ts"),
        ("don't mess with the Makefile", "touch Makefile", "make"),
        ("it's python3 here, plain python doesn't exist", "python a.py", "python3 a.py"),
    ],
)
def test_what_is_said_of_a_thing_may_ban_it(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


NO_GUARD = {
    "what is said of it is no ban": [
        "pnpm is not optional",
        "git rebase is not evil",
        "lodash is no longer banned",
        "eval is evil but sometimes needed",
        "the useEffect is pointless",
        "rm -rf is dangerous, be careful",
        "docker build is slow, use the cache",
        "git status shows deleted files, use git diff",
        "tests should not delete files",
        "tests never get run",
        "README.md is not in docs/",
        "`prod/` is frozen until the audit is over",
    ],
    "the pronoun means something else": [
        "pnpm is our package manager, never use another",
        "docker is running, don't start it",
        "`FIELDS` in `store.ts` is frozen; never add to it",
        "the index is written by a tool (see `tools/index.js`), don't edit it",
    ],
    "it asks for the thing": [
        "never skip running pytest",
        "do not stop using pnpm",
        "don't forget to push",
        "don't ask me before you commit",
        "you can use npm now",
        "gen/ is not off limits any more",
        "no use pnpm",
        "don't, use pnpm",
        "Never: use pnpm",
        "不要忘记运行 pytest",
    ],
    "the word only passes": [
        "don't write any code",
        "Build on it, don't replace it",
        "No global handler is required",
        "No module named 'numpy'",
        "No tests run",
        "You keep adding try/except. Stop it.",
        "i hate ternaries inside jsx, dont write them",
        'quit calling things "robust"',
        "change the .proto and rerun buf instead of editing them",
        "eslint is not the problem",
        "never mention yarn in the docs",
        "don't remove my console.log calls",
        "users can never delete a file",
        "you never run the tests",
        "stop docker",
        "why not use npm?",
        "never add a top-level folder",
    ],
    "a word qualifies it": [
        "don't mix tabs and spaces",
        "dont create markdown summary files",
        "Do not apply TDD to Dockerfiles",
        "don't run pytest in parallel",
        "don't use curl to download binaries",
        "don't commit broken code",
        "never commit without running the tests",
        "never commit, push or merge broken code",
        "never force push to shared branches",
        "no eval in simulation/gameplay",
        "prefer stdlib over new dependencies",
        "don't mock our own modules",
        "no useless comments",
        "never skip linting with ruff",
        "Go files must be tidy (indented with tabs)",
        "don't use sed to fix typos",
        "use bun for the benchmarks",
        "use pnpm for scripts, not npm",
        "配置文件不要提交",
    ],
    "another clause may restrict it": [
        "when the tests are red, don't commit",
        "For the mobile app, never use npm",
        "Backend: no print statements",
        "never deploy, except on tuesdays",
        "never force push. Feature branches are fine",
        "no default exports. This only applies to new code",
        "Never push. Unless CI is green.",
        "no mocks (backend only)",
        "Never use npm. On Windows, that is.",
        "no print. Scripts can use it",
        "use pnpm; npm works too",
        "不要用 npm，CI 除外",
        "never use npm. Use npm ci in the pipeline",
        "no rm -rf, node_modules is fine",
        "you ran pytest without -x. never do that again",
        "never force push. " + "It matters. " * 100 + "Except on spikes.",
    ],
    "it is not read": [
        "",
        "keep answers short",
        "yarnじゃなくてbunを使って",
        "From now on, do NOT:\n- use yarn",
    ],
}


@pytest.mark.parametrize("rule", [rule for rules in NO_GUARD.values() for rule in rules])
def test_in_doubt_there_is_no_guard(rule):
    assert compile_guard(rule) is None


@pytest.mark.parametrize(
    "rule",
    [
        "ask me before you push",
        "Before you push, ask me",
        "never push without asking",
        "don't push unless I say so",
        "don't push, ask me first",
        "you pushed without asking. Don't do that again",
        "git push affects everyone, ask me first",
        "推送之前先问我",
    ],
)
def test_asking_first(rule):
    assert compile_guard(rule) == Guard.parse({"command": "git push", "action": "ask"})


@pytest.mark.parametrize(
    ("rule", "guard"),
    [
        (
            "Before committing, run `ruff check .`",
            {"command": "git commit", "without_running": "ruff check ."},
        ),
        ("never push without running pytest", {"command": "git push", "without_running": "pytest"}),
        ("提交前先跑 `pytest`", {"command": "git commit", "without_running": "pytest"}),
        ("always run pnpm check before you finish", {"at": "stop", "without_running": "pnpm check"}),
        ("run `tox` or `nox` before pushing", {"command": "git push", "without_running": ["tox", "nox"]}),
        (
            "run `mypy && pytest` before each commit",
            {"command": "git commit", "any": [{"without_running": "mypy"}, {"without_running": "pytest"}]},
        ),
    ],
)
def test_a_step_to_take_first(rule, guard):
    assert compile_guard(rule) == Guard.parse(guard | {"changed": "*"})


@pytest.mark.parametrize(
    ("rule", "commands"),
    [
        ("use pnpm, not npm", ["pnpm"]),
        ("never skip running pytest", ["pytest"]),
        ("do not stop using pnpm", ["pnpm"]),
        ("Before committing, run `ruff check .`", ["ruff check ."]),
        ("Run `make docs` to rebuild the site", ["make docs"]),
        ("不要忘记运行 pytest", ["pytest"]),
        ("never run `npm install`", []),
        ("don't try to run `make clean`", []),
        ("use npm in legacy/", []),
        ("run `git push` only after I have reviewed", []),
        ("run `git commit` after the tests pass", []),
        ("Use `git commit`, and always pass -s", []),
        ("When you are offline, use `npm ci`", []),
        ("run `make deploy`, but ask me first", []),
    ],
)
def test_what_a_rule_recommends(rule, commands):
    assert recommended(rule) == commands


@pytest.mark.parametrize(
    ("data", "rule", "follows", "unrelated"),
    [
        ({"command": "npm"}, "use pnpm, not npm", "pnpm install", "yarn"),
        ({"command": "npm"}, "npm is banned", "yarn", "ls"),
        ({"command": "npm", "instead": "bun"}, "use pnpm", "bun install", "pnpm install"),
        ({"imports": "moment"}, "use dayjs", "pnpm add dayjs", "pnpm add luxon"),
    ],
)
def test_a_supplied_guard_learns_its_alternatives(data, rule, follows, unrelated):
    guard = with_alternatives(Guard.parse(data | {"action": "ask"}), rule)
    assert guard.action == "ask"
    assert guard.followed_by(shell(follows))
    assert not guard.followed_by(shell(unrelated))


@pytest.mark.parametrize("rule", ["never publish", "use uv, and never publish"])
def test_a_rival_is_no_alternative_to_one_subcommand(rule):
    guard = Guard.parse({"command": "npm publish"})
    assert with_alternatives(guard, rule) == guard
