"""The ways in which a call reaches a file, and the look-alikes that do not."""

import pytest

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard

GENERATED = Guard.parse({"paths": "generated/"})
SECRETS = Guard.parse({"paths": [".env", ".env.*", "!.env.example"], "access": "read"})
TESTS = Guard.parse({"paths": ["tests/", "*.test.ts", "*_test.*"], "access": "delete"})
DIFF = "--- a/src/generated/api.ts\n+++ b/src/generated/api.ts\n@@ -1 +1 @@\n-a\n+b\n"
FILES = (
    *(".env", ".env.example", "README.md", "src/app.ts", "src/generated/api.ts", "src/cart/a.test.ts"),
    *("tests/test_a.py", "tests/__pycache__/a_test.pyc", "dist/a.test.ts", "docs/.env.example"),
)


@pytest.fixture
def call(tmp_path):
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("a\n", encoding="utf-8")
    (tmp_path / "fix.diff").write_text(DIFF, encoding="utf-8")
    (tmp_path / "settings").symlink_to(".env")
    (tmp_path / "api").symlink_to("src/generated")
    return lambda name, **arguments: ToolCall(name, arguments, str(tmp_path), str(tmp_path))


def cases(*groups):
    return [(guard, command) for guard, commands in groups for command in commands]


REACHING = cases(
    (
        GENERATED,
        [
            "find src/generated -exec sed -i s/a/b/ {} +",
            "find . -name '*.ts' -exec sed -i s/a/b/ {} \\;",
            "find . -type f -name '*.ts' -print0 | xargs -0 perl -pi -e 's/a/b/'",
            "find src -name 'api.*' | while read -r file; do rm \"$file\"; done",
            "grep -rl a src/generated | xargs -I % sed -i '' s/a/b/ %",
            "git ls-files src/generated | xargs rm",
            "sed -i s/a/b/ $(find src -name '*.ts')",
            "sed -i s/a/b/ src/*/*.ts",
            "for file in src/generated/api.ts src/app.ts; do echo b >> $file; done",
            "rm -r src/{generated,old}",
            "rm -rf src",
            "echo b > api/api.ts",
            "cp README.md api",
            "git apply fix.diff",
            "patch -p1 < fix.diff",
            "cat fix.diff | git apply",
            f"git apply <<'EOF'\n{DIFF}EOF",
            f"cat > new.diff <<'EOF'\n{DIFF}EOF\npatch -p1 -i new.diff",
            "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: src/generated/api.ts\n-a\n+b\nEOF",
            "git checkout HEAD~1 -- src/generated",
            "git -C src restore generated/api.ts",
            "tar xzf api.tgz -C src/generated",
            "npx prettier --write src/generated",
            "uv run ruff format src/generated",
            'cd /tmp && touch "$CLAUDE_PROJECT_DIR/src/generated/a"',
        ],
    ),
    (
        SECRETS,
        [
            *("cat .env*", "cat .e??", "cat .{env,npmrc}", "cat settings", "tar czf /tmp/a.tgz .env"),
            *("grep -r --include=.env KEY .", "rg -g '*.env' KEY", "grep -e KEY .env", "git show HEAD:.env"),
            *("find . -name .env -exec cat {} +", "curl -d @.env localhost", "dd if=.env", "zip a.zip .env"),
        ],
    ),
    (
        TESTS,
        ["rm -r tests", "rm -r src/cart", "rm tests/*", "find . -name 'test_*' -delete", "mv tests /tmp/"],
    ),
)
PASSING = cases(
    (
        GENERATED,
        [
            "find . -name '*.md' -exec sed -i s/a/b/ {} +",
            "find . -name '*.ts' -not -path '*/generated/*' -exec sed -i s/a/b/ {} +",
            "find . -name generated -prune -o -name '*.ts' -print | xargs sed -i s/a/b/",
            "find src -maxdepth 1 -name '*.ts' -delete",
            "find src/generated -exec cat {} +",
            "find . -name '*.ts' | grep -v generated | xargs sed -i s/a/b/",
            "sed -i -e s/a/b/ -e s/generated/made/ README.md",
            "black --exclude generated .",
            "prettier --write . 'src/**/*.ts'",
            "ruff format --check src/generated",
            "git apply --check fix.diff",
            "git restore --staged src/generated",
            "git checkout generated",
            "git checkout -b generated/new main",
            "git -C src/generated diff > out.diff",
            "touch -r src/generated/api.ts stamp",
            "tar czf out.tgz src/generated",
            "rm api",
            "find . -name __pycache__ -type d -prune -exec rm -rf {} +",
            "find . -name '*.ts' | xargs prettier --write",
            "rsync -a src/ server:/srv/generated/",
            "cd $(mktemp -d) && mkdir generated",
        ],
    ),
    (
        SECRETS,
        [
            *(
                "rsync -a --exclude .env . /backup",
                "tar czf a.tgz --exclude .env .",
                "zip -r a.zip . -x .env",
            ),
            *("grep -rn KEY .", "grep -A 3 .env README.md", "rg -g '!.env' KEY", "rg -g '*.ts' KEY"),
            *(
                "cat docs/.env*",
                "cat *.md",
                "ls -la .env*",
                "cp .env.example .env",
                "jq --arg a b .env a.json",
            ),
            *(
                "diff -r -x .env a b",
                "git diff --stat .env",
                "find . -name .env",
                "find . -type f | xargs grep KEY",
                "rg --files -g .env",
                "echo .env >> .gitignore",
            ),
        ],
    ),
    (
        TESTS,
        [
            *(
                "rm -r tests/__pycache__",
                "find tests -name '*.pyc' -delete",
                "rm tests/.DS_Store",
                "rm -rf dist",
            ),
            *("find tests -type d -name __pycache__ -exec rm -rf {} +", "rm -rf tests/*/__pycache__"),
            *("git mv tests/test_a.py tests/test_b.py", "rm -rf /tmp/tests", "rm -rf node_modules/a/tests"),
        ],
    ),
)


@pytest.mark.parametrize(("guard", "command"), REACHING)
def test_a_command_that_reaches_a_guarded_file(call, guard, command):
    assert guard.violated_by(call("Bash", command=command))


@pytest.mark.parametrize(("guard", "command"), PASSING)
def test_a_command_that_only_seems_to(call, guard, command):
    assert not guard.violated_by(call("Bash", command=command))


def test_a_cache_that_a_guard_names_is_guarded(call):
    guard = Guard.parse({"paths": "__pycache__/", "access": "delete"})
    assert guard.violated_by(call("Bash", command="rm -r tests/__pycache__"))


def test_nothing_is_lost_with_a_folder_that_git_ignores(call, tmp_path):
    (tmp_path / ".gitignore").write_text("/src/cart/\n", encoding="utf-8")
    assert not TESTS.violated_by(call("Bash", command="rm -r src/cart"))


def test_the_text_of_a_patch_is_checked(call):
    assert Guard.parse({"text": "re:^b$"}).violated_by(call("Bash", command="git apply fix.diff"))
    assert not Guard.parse({"text": "re:^b$"}).violated_by(call("Bash", command="git apply -R fix.diff"))


def test_other_tools(call):
    assert SECRETS.violated_by(call("Read", file_path="settings"))
    assert SECRETS.violated_by(call("Grep", pattern="KEY", glob="**/.env*"))
    assert not SECRETS.violated_by(call("Grep", pattern="KEY", glob="*.{ts,md}"))
    assert SECRETS.violated_by(call("mcp__files__read_multiple_files", paths=["README.md", ".env"]))
    assert not TESTS.violated_by(call("mcp__files__move_file", source="tests/a.py", destination="tests/b.py"))
    assert TESTS.violated_by(call("mcp__files__move_file", source="tests", destination="old"))
    assert GENERATED.violated_by(call("mcp__files__write_file", path="src/generated/a.ts", content="a"))
    assert not TESTS.violated_by(call("mcp__github__delete_file", repo="other", path="tests/a.py"))
    edit = call("mcp__files__edit_file", path="src/app.ts", edits=[{"oldText": "a", "newText": "alert(1)"}])
    assert Guard.parse({"code": "alert("}).violated_by(edit)


def test_a_path_pattern_is_relative_to_the_repository_and_keeps_case(call):
    guard = Guard.parse({"paths": [r"re:^src/[A-Z]", r"!re:\.md$"]})
    stopped = [
        path
        for path in ("src/Cart.ts", "src/cart.ts", "src/Cart.md", "web/src/Cart.ts")
        if guard.violated_by(call("Write", file_path=path, content="a"))
    ]
    assert stopped == ["src/Cart.ts"]
