import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_recall_core.guards.compiler import compile_guard
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.relation import relate
from agent_recall_core.guards.request import is_requested
from agent_recall_core.guards.vocabulary import actions, constructs, conventions, files, hazards
from agent_recall_core.guards.vocabulary.table import Table
from support.guards import assert_tells_apart, shell


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("stop using yarn and use bun", "yarn add ky", "bun add ky"),
        ("don't use anything but poetry", "pip install rich", "poetry add rich"),
        ("Nunca uses yarn", "yarn", "pnpm install"),
        ("upgrading packages is the bot's job", "pnpm update", "pnpm install"),
        ("force pushing is fine, but never on main", "git push -f origin main", "git push -f origin topic"),
        ("git clean -fd ate my notes", "git clean -df", "git status"),
        ("those branches matter to me, so no deleting", "git branch -D spike", "rm notes.txt"),
        ("helm is read-only for you", "helm uninstall shop", "helm list"),
        ("don't restart redis", "systemctl restart redis", "systemctl restart caddy"),
        ("always lint through just lint", "eslint .", "just lint"),
        ("branch names start with bot/", "git switch -c tidy", "git switch -c bot/tidy"),
        ("every aws call needs --profile lab", "aws s3 ls --profile main", "aws s3 ls --profile lab"),
        ("api.ts is generated from api.yaml", "touch api.ts", "touch api.yaml"),
        ("only edit i18n/fr.json", "touch i18n/it.json", "touch i18n/fr.json app.py"),
        ("specs go in spec/", "touch lib/a_spec.rb", "touch spec/a_spec.rb"),
        ("no print except in bin/", "echo 'print(1)' >> a.py", "echo 'print(1)' >> bin/a.py"),
        ("named exports only", "echo 'export default a' >> a.ts", "echo 'export { a }' >> a.ts"),
        ("no enums", "echo 'enum A {}' >> a.ts", "echo 'z.enum(a)' >> a.ts"),
    ],
)
def test_indirect_wording_compiles(rule: str, breaks: str, passes: str) -> None:
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    "rule",
    [
        "don't skip mypy",
        "eslint is not the problem",
        "never mention yarn in the docs",
        "don't remove my console.log calls",
        "don't change the timeout in app.py",
        "when the tests are red, don't commit",
        "never kill processes you didn't start",
        "never deploy except on tuesdays",
        "run the linter without asking",
        "force push after a rebase",
        "the kiosks have no internet",
        "gen/ is not off limits any more",
        "配置文件不要提交",
    ],
)
def test_naming_a_thing_does_not_ban_it(rule: str) -> None:
    assert compile_guard(rule) is None


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("command", hazards.HAZARDS + actions.ACTIONS + actions.MUTATIONS + conventions.CONVENTIONS),
        ("code", constructs.SMELLS + constructs.CONSTRUCTS),
        ("paths", files.FILE_KINDS + files.SCOPES + files.PLACEABLE),
    ],
    ids=["commands", "code", "files"],
)
def test_every_row_of_the_vocabulary_is_a_guard(key: str, text: str) -> None:
    table = Table(key, text)
    for cue in table.rows:
        assert cue == " ".join(cue.lower().split())
        Guard.parse(table.checks(cue))


@pytest.mark.parametrize(
    ("data", "rule", "follows", "unrelated"),
    [
        ({"command": "npm"}, "use pnpm, not npm", "pnpm install", "yarn"),
        ({"command": "npm"}, "npm is banned", "yarn", "ls"),
        ({"command": "npm", "instead": "bun"}, "use pnpm", "bun install", "pnpm install"),
        ({"imports": "moment"}, "use dayjs", "pnpm add dayjs", "pnpm add luxon"),
    ],
)
def test_a_supplied_guard_learns_its_alternatives(
    data: dict[str, object], rule: str, follows: str, unrelated: str
) -> None:
    guard = Guard.parse(data | {"action": "ask"}).with_alternatives(rule)
    assert guard.action == "ask"
    assert guard.followed_by(shell(follows))
    assert not guard.followed_by(shell(unrelated))


def test_a_rival_is_no_alternative_to_one_subcommand() -> None:
    guard = Guard.parse({"command": "npm publish"})
    assert guard.with_alternatives("never publish") == guard


_WORDS = """never no not use only always except but so and or with without in it them you i is ask me fine
    git push npm make run edit print any import -f --x . .js ./ / a/ `` ` " ' ( ) , ; ? | * = A=1 @ # <a> mcp
    folder outside port 1 than over 不要 用 改 ， 。 的 é"""


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*_WORDS.split(), "\n"]), max_size=10).map(" ".join))
def test_no_text_makes_the_readers_raise(text: str) -> None:
    guard = Guard.parse([{"command": "git push -f"}, {"paths": "a/"}, {"code": "print("}, {"tool": "Agent"}])
    relate("use npm", guard, text, compile_guard(text))
    is_requested(guard.with_alternatives(text), text)
