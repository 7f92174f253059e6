"""A call is judged where it acts: that folder, that branch and that repository."""

import pytest

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard

ON_MAIN = Guard.parse({"command": "git commit", "branch": "main"})
MIGRATIONS = Guard.parse({"paths": "migrations/"})
NPM = Guard.parse({"command": "npm"})


@pytest.fixture
def code(tmp_path):
    """`shop` is on main, with a worktree on a topic. `blog` is another repository."""
    folder = tmp_path / "code"
    for name, text in {
        "shop/.git/HEAD": "ref: refs/heads/main",
        "shop/.git/worktrees/topic/HEAD": "ref: refs/heads/topic",
        "shop/README.md": "",
        "shop/apps/web/package.json": '{"name": "@shop/site"}',
        "shop/apps/api/package.json": '{"name": "api"}',
        "shop/vendor/lib/.git/HEAD": "ref: refs/heads/pinned",
        "topic/.git": "gitdir: ../shop/.git/worktrees/topic",
        "blog/.git/HEAD": "ref: refs/heads/main",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def run(command, cwd, root=None, confined=False):
    return ToolCall("Bash", {"command": command}, str(cwd), str(root or cwd), confined=confined)


@pytest.mark.parametrize(
    ("start", "command", "is_on_main"),
    [
        ("shop", "git -C ../topic commit", False),
        ("topic", "git -C ../shop commit", True),
        ("topic", "cd ../shop/apps && git commit", True),
        ("topic", "git --git-dir=../shop/.git commit", True),
        ("shop", "(cd ../topic && ls) && git commit -C HEAD", True),
        ("shop", "cd ../topic && cd - && git commit", True),
        ("shop", "cd vendor/lib && git commit", False),
        ("shop", 'cd "$WORKTREE" && git commit', False),
        ("shop", "git switch -c fix && git commit", False),
        ("shop", "git checkout -bfix && git commit", False),
        ("shop", "git checkout README.md && git commit", True),
        ("shop", "git -C ../topic switch other && git commit", True),
        ("topic", "git switch main && git commit", True),
        ("shop", "git worktree add -b fix trees/fix && cd trees/fix && git commit", False),
        ("topic", "git worktree add ../trunk main && git -C ../trunk commit", True),
    ],
)
def test_the_branch_is_read_where_the_command_acts(code, start, command, is_on_main):
    assert ON_MAIN.violated_by(run(command, code / start)) is is_on_main


def test_the_branch_of_an_edit_is_that_of_its_file(code):
    guard = Guard.parse({"paths": "*", "branch": "main"})
    assert guard.violated_by(run("touch ../shop/a", code / "topic"))
    assert not guard.violated_by(run("touch ../topic/a", code / "shop"))


@pytest.mark.parametrize(
    ("command", "is_in_web"),
    [
        ("cd apps/web && npm test", True),
        ("npm --prefix apps/web test", True),
        ("npm test -w apps/web", True),
        ("pnpm -C apps/web exec vitest", True),
        ("pnpm --filter @shop/site test", True),
        ("pnpm -F site... vitest", True),
        ("pnpm --filter ./apps/web test", True),
        ("yarn workspace @shop/site test", True),
        ("env -C apps/web bash -c 'npm test'", True),
        ("npm test", False),
        ("pnpm --filter api test", False),
        ("cd apps/web && pnpm --filter api test", False),
        ("(cd apps/web && ls); npm test", False),
    ],
)
def test_within(code, command, is_in_web):
    for within, expected in (("apps/web/", is_in_web), ("re:^apps/web/", is_in_web), ("!web", not is_in_web)):
        guard = Guard.parse({"command": ["npm|pnpm|yarn test", "vitest"], "within": within})
        assert guard.violated_by(run(command, code / "shop")) is expected


@pytest.mark.parametrize("command", ["pnpm --filter missing test", "cd $PACKAGE && pnpm test"])
def test_an_unknown_folder_is_neither_within_nor_outside(code, command):
    for within in ("web", "!web"):
        assert not Guard.parse({"command": "pnpm", "within": within}).violated_by(run(command, code / "shop"))


def test_every_folder_includes_the_top(code):
    guard = Guard.parse({"command": "npm", "within": ["**", "!web/"]})
    assert guard.violated_by(run("npm test", code / "shop"))
    assert not guard.violated_by(run("cd apps/web && npm test", code / "shop"))


def test_within_narrows_files_and_installs(code):
    guard = Guard.parse({"imports": "moment", "within": "apps/web"})
    for command in ("cd apps/{} && pnpm add moment", "echo \"import 'moment'\" > apps/{}/a.ts"):
        assert guard.violated_by(run(command.format("web"), code / "shop"))
        assert not guard.violated_by(run(command.format("api"), code / "shop"))


@pytest.mark.parametrize(
    ("start", "command", "reached"),
    [
        ("shop", "npm test && touch vendor/lib/a", []),
        ("shop", "cd vendor/lib/../lib && touch a /tmp/a", []),
        ("shop", "touch ../blog/migrations/a", ["blog"]),
        ("shop", "git -C ../topic status; cd ../blog && ls", ["topic", "blog"]),
        (".", "touch shop/migrations/a", ["shop"]),
    ],
)
def test_the_other_repositories_that_a_call_acts_in(code, start, command, reached):
    assert run(command, code / start).repositories == [str(code / name) for name in reached]


@pytest.mark.parametrize(
    ("command", "judges"),
    [
        ("touch migrations/a", {"shop"}),
        ("touch vendor/lib/migrations/a", {"shop"}),
        ("touch ../blog/migrations/a", {"blog"}),
        ("npm ci && ls ../blog", {"shop"}),
        ("npm --prefix ../blog ci", {"blog"}),
        ("cd .. && npm ci", {"shop"}),
    ],
)
def test_each_repository_judges_what_acts_in_it(code, command, judges):
    def is_stopped(call):
        return MIGRATIONS.violated_by(call) or NPM.violated_by(call)

    calls = {name: run(command, code / "shop", code / name, confined=True) for name in ("shop", "blog")}
    assert {name for name, call in calls.items() if is_stopped(call)} == judges
    assert is_stopped(run(command, code / "shop"))  # a global rule


@pytest.mark.parametrize(
    ("guard", "command", "is_stopped"),
    [
        ({"code": "print("}, "echo 'print(1)' > /tmp/try.py", False),
        ({"paths": "*.py", "code": "print("}, "echo 'print(1)' > ../try.py", False),
        ({"paths": "*.md", "access": "create"}, "touch ~/.claude/plans/a.md", False),
        ({"paths": "migrations/"}, "mkdir $TMPDIR/migrations", False),
        ({"paths": "~/.ssh"}, "touch ~/.ssh/config", True),
        ({"paths": ".bashrc"}, "echo a >> ~/.bashrc", True),
        ({"paths": "*.pem", "access": "read"}, "cat /srv/keys/a.pem", True),
        ({"paths": "/tmp", "text": "secret"}, "echo secret > /tmp/a", True),
        ({"paths": ["!./", "!/srv/"]}, "touch ../blog/a", True),
        ({"paths": "blog/"}, "touch ../blog/a", True),
        ({"paths": "../blog/"}, "touch ../blog/a", True),
    ],
)
def test_files_outside_the_repository(code, guard, command, is_stopped):
    assert Guard.parse(guard).violated_by(run(command, code / "shop", confined=True)) is is_stopped


def test_a_repository_that_is_reached_through_a_link(code):
    (code / "link").symlink_to("shop")
    call = run("touch migrations/a", code / "link", code / "shop", confined=True)
    assert Guard.parse({"paths": "./migrations/"}).violated_by(call)
    assert not Guard.parse({"paths": "!./"}).violated_by(call)
