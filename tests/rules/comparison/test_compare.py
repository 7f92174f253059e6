"""How a new rule bears on an old one."""

import pytest

from agent_recall_rules.comparison.compare import compare, relate
from agent_recall_rules.comparison.exceptions import excepted
from agent_recall_rules.comparison.wording import CLOSE
from agent_recall_rules.compile import compile_guard
from agent_recall_rules.guards.guard import Guard
from support.guards import shell

PAIRS = {
    "same": [
        ("no, use pnpm, not npm", "I told you, pnpm only"),
        ("no, use pnpm, not npm", "Use pnpm."),
        ("use pnpm", "use pnpm, not npm"),
        ("never edit vendor/", "don't touch vendor/"),
        ("never force push", "don't force push, it loses commits"),
        ("不要强推", "禁止强制推送"),
        ("don't apologize", "stop apologizing"),
    ],
    "opposite": [
        ("use npm", "use pnpm"),
        ("use pip", "use uv"),
        ("use pnpm, not npm", "use npm, not pnpm"),
        ("use pnpm, not npm", "use bun"),
        ("always squash", "never squash"),
        ("use tabs not spaces", "use spaces not tabs"),
        ("never push to main", "you can push to main from now on"),
        ("不要用 npm", "可以用 npm"),
        ("ask before you commit", "you can commit without asking"),
        ("reply in English", "reply in Chinese"),
        ("always use Python 3.11", "always use Python 3.12"),
    ],
    "clash": [
        ("always deploy the worker manually", "always deploy the worker automatically"),
        ("金额向上取整", "金额向下取整"),
        ("never use npm", "use npm for publishing"),
        ("never use npm, and never force push", "use npm"),
        ("use npm in legacy/", "never use npm"),
        ("never use npm", "when you are offline, use npm"),
        ("support Python 3.11", "support Python 3.12"),
    ],
    None: [
        ("never copy data from prod to staging", "never copy data from staging to prod"),
        ("lint before you test", "test before you lint"),
        ("never edit module1/", "never edit module2/"),
        ("use npm in web/", "use pnpm in api/"),
        ("never drop the users table", "never drop the orders table"),
        ("no slow tests", "no flaky tests"),
        ("never push to main", "never push"),
        ("never use npm", "use pnpm for scripts"),
        ("never force push", "never force push. Keep answers short"),
        ("never force push", "never force push. We squash our branches"),
        ("never commit", "always run pytest before you commit"),
    ],
}


@pytest.mark.parametrize(
    ("old", "new", "relation"), [(*pair, relation) for relation, pairs in PAIRS.items() for pair in pairs]
)
def test_how_rules_relate(old, new, relation):
    assert relate(old, compile_guard(old), new, compile_guard(new)) == relation
    assert relate(old, None, new, None) == relation


def test_a_ban_replaces_a_guard_that_only_asked():
    old, new = "ask before pushing", "never push"
    assert relate(old, compile_guard(old), new, compile_guard(new)) == "opposite"
    assert relate(old, None, new, None) == "clash"


@pytest.mark.parametrize(
    ("old", "new", "freed", "still_stopped"),
    [
        ("never use npm", "from now on use npm in legacy/", "cd legacy && npm install", "npm install"),
        ("use pnpm", "In legacy/, use yarn", "cd legacy && yarn", "cd legacy && npm install"),
        (
            "no print statements",
            "print is fine in bin/",
            "echo 'print(1)' >bin/a.py",
            "echo 'print(1)' >a.py",
        ),
        ("never edit db/", "you can edit db/drafts/", "touch db/drafts/a", "touch db/a"),
    ],
)
def test_an_exception_frees_one_folder(old, new, freed, still_stopped):
    old_guard, new_guard = compile_guard(old), compile_guard(new)
    assert relate(old, old_guard, new, new_guard) == "exception"
    assert old_guard.violated_by(shell(freed))
    narrowed = excepted(old_guard, new)
    assert not narrowed.violated_by(shell(freed))
    assert narrowed.violated_by(shell(still_stopped))


def test_an_exception_keeps_the_guard_s_action():
    narrowed = excepted(Guard.parse({"command": "npm install", "action": "ask"}), "use npm in legacy/")
    assert narrowed == Guard.parse({"command": "npm install", "within": "!legacy/", "action": "ask"})


@pytest.mark.parametrize("new", ["use npm", "use yarn in legacy/", "never use npm in legacy/"])
def test_nothing_else_is_an_exception(new):
    assert excepted(compile_guard("never use npm"), new) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "Offsets skip rows, cursors repeat them",
            "Offsets repeat rows, cursors skip them",
        ),
        ("烧录由我来，你不要执行 flash 命令", "烧录由我来，你执行 flash 命令"),
    ],
)
def test_a_negation_that_has_moved_or_gone_is_no_rewording(old, new):
    assert compare(old, new, close_above=CLOSE).relation in ("doubt", "conflict")


@pytest.mark.parametrize(
    ("old", "is_conflict"),
    [
        ("After a long debate we chose MySQL", True),
        ("After the outage we switched from Postgres to MySQL", True),
        ("When we started we picked MySQL", True),
        ("Until further notice we use MySQL", True),
        ("We moved off of Postgres", True),
        ("After a long debate we chose Postgres", False),
        ("When we use MySQL, the backups are slow", False),
    ],
)
def test_a_choice_is_told_from_the_words_around_it(old, is_conflict):
    assert compare(old, "Let's use Postgres").is_conflict == is_conflict
