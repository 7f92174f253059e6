"""Rules whose parts lean on each other, and punctuation that is no sentence's. Commands are only parsed."""

import pytest

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.compiler import compile_guard
from agent_recall_core.guards.guard import Guard


def shell(command):
    return ToolCall("Bash", {"command": command}, "/srv/shop", "/srv/shop")


def write(path, text):
    return f"cat >{path} <<'END'\n{text}\nEND"


def assert_tells_apart(rule, breaks, passes):
    guard = compile_guard(rule)
    assert guard
    assert guard.violated_by(shell(breaks))
    assert not guard.violated_by(shell(passes))


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        (
            "pandas is too heavy, so never import it",
            write("a.py", "import pandas"),
            write("a.py", "import csv"),
        ),
        ("emacs and vim need a terminal, don't start them", "vim a.txt", "cat a.txt"),
        ("rates.yml comes from billing. Never edit that file", "touch rates.yml", "touch a.yml"),
        ("rsync with --delete wiped my site, leave that flag out", "rsync --delete a b", "rsync a b"),
        ("port 8080 is taken by the proxy, never serve on it", "vite --port 8080", "vite --port 8081"),
        ("upstream is their repo, never push to it", "git push upstream a", "git push origin a"),
        ("cargo test is slow, always run it with --lib", "cargo test", "cargo test --lib"),
        ("whenever you create a PR, open it as a draft", "gh pr create", "gh pr create --draft"),
        ("helm: diff only. no rollback", "helm rollback a", "helm diff a"),
        ("vault/ is private. don't read it, don't grep it", "cat vault/a", "grep a src/b"),
        ("git clean -fd 把我的笔记删了，以后这个命令禁用", "git clean -fd", "rm notes/a"),
        ("use pnpm, and never touch vendor/", "npm install", "pnpm install"),
        ("Date.today ignores the zone. Always use Date.current", write("a.rb", "Date.today"), "touch a.rb"),
        ("in this cluster you are a spectator", "kubectl delete pod a", "kubectl get pods"),
    ],
)
def test_a_clause_takes_its_subject_from_another(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("no `# type: ignore`. Fix the types", write("a.py", "a = b  # type: ignore"), "touch a.py"),
        ("never write display: none", write("a.css", "a { display: none; }"), write("a.css", "a {}")),
        ("don't end commands with || true", "make || true", "while true; do make; done"),
        ("never FLUSHDB/FLUSHALL", "redis-cli flushdb", "redis-cli ping"),
        ("always `bundle exec rubocop`", "rubocop", "bundle exec rubocop"),
        (
            "btw, don't touch the prettier config",
            "touch .prettierrc",
            "prettier --write --config .prettierrc a",
        ),
        ("never install with brew", "brew install jq", "brew list"),
        ("no shell=True", write("a.py", "run(f'ls {a}', shell=True)"), write("a.py", "a = f'shell=True'")),
        ("branches start with the ticket, like OPS-1", "git switch -c a", "git switch -c OPS-7-a"),
    ],
)
def test_code_in_a_rule_is_read_as_code(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    "rule",
    [
        "not every useMemo is waste",
        "the names in schema.ts aren't sacred",
        "cargo doc takes ages. It's not stuck, just wait",
        "that tool trashes my layout",
        "pin it to a hash, not a tag",
        "my laptop is a ThinkPad and can't take much",
    ],
)
def test_a_negation_that_bans_nothing_gives_no_guard(rule):
    assert compile_guard(rule) is None


@pytest.mark.parametrize(
    ("text_class", "breaks", "passes"),
    [
        ("<locking-index>", "create unique index a on b (c);", "CREATE INDEX CONCURRENTLY a ON b (c);"),
        ("<naive-timestamp>", "seen timestamp not null", "a timestamptz, b timestamp(3) with time zone"),
        ("<action-tag>", "uses: actions/cache@v4", f"uses: actions/cache@{'0a' * 20}"),
    ],
)
def test_a_text_class_leaves_the_right_form_alone(text_class, breaks, passes):
    guard = Guard.parse({"text": text_class})
    assert guard.violated_by(shell(write("a", breaks)))
    assert not guard.violated_by(shell(write("a", passes)))


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("GitHub releases are made by the release team", "gh release create v1", "gh release list"),
        ("worktrees confuse my editor", "git worktree add a", "git worktree list"),
        ("Redis holds the carts, and a flush would hurt", "redis-cli flushall", "redis-cli ping"),
        (".env has the real keys in it", "cat .env", "cat .env.example"),
        ("who told you to change the git identity?", "git config user.name a", "git config --get user.name"),
        ("no headed browser when you run tests", "playwright test --headed", "playwright test"),
        ("biome replaced eslint here", "eslint .", "biome check"),
        ("api.ts is generated by buf generate", "touch api.ts", "buf generate"),
        ("use a.rs files, don't create mod.rs", "touch net/mod.rs", "touch net.rs"),
        ("build images, but pushing them is CI's job", "docker push a", "git add .github/workflows/a.yml"),
        ("write the migrations, but I run them", "alembic upgrade head", "alembic revision"),
        ("sign off commits, and never amend", "git commit -m a", "git commit -s -m a"),
        ("branch names start with feat/, fix/ or docs/", "git switch -c a", "git switch -c fix/a"),
        ("no .js or .cjs under lib/", "touch lib/a.cjs", "touch lib/a.ts a.js"),
        ("rg, not grep -r. It goes through node_modules", "grep -r a .", "grep a b.txt"),
        ("never touch dist/, build/ or anything in vendor/", "touch dist/a", "touch src/a"),
        ("don't edit .env or anything in vendor/", "touch .env", "touch src/a"),
        ("commit messages look like OPS-1 fix login", "git commit -m a", "git commit -m 'OPS-2 a'"),
        ("no logrus", "go get github.com/sirupsen/logrus", "go get github.com/google/uuid"),
        (
            "src/ui must not import src/db",
            write("src/ui/a.ts", "import a from '../../src/db/a'"),
            write("src/api/a.ts", "import a from '../../src/db/a'"),
        ),
    ],
)
def test_a_statement_of_fact_or_of_roles_forbids(rule, breaks, passes):
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    "rule",
    [
        "migrations are applied by Flyway",
        "commits are checked by the pipeline",
        "commits are a mess lately",
        "the stash is a mess, tidy it when you are done",
        ".env.example never holds real keys",
        "make sure that README.md is up to date",
    ],
)
def test_a_statement_that_leaves_the_work_to_the_agent_gives_no_guard(rule):
    assert compile_guard(rule) is None


@pytest.mark.parametrize(("threshold", "is_lowered"), [(70, True), (80, False), (90, False)])
def test_a_coverage_threshold_may_only_rise(threshold, is_lowered):
    edit = {
        "file_path": "pyproject.toml",
        "old_string": "fail_under = 80",
        "new_string": f"fail_under = {threshold}",
    }
    guard = compile_guard("never lower the coverage threshold")
    assert guard.violated_by(ToolCall("Edit", edit, "/srv/shop", "/srv/shop")) is is_lowered
