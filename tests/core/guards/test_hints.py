"""Rules that only imply their ban. The commands here are only parsed."""

import pytest

from agent_recall_core.guards.compiler import compile_guard
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.vocabulary import hints
from agent_recall_core.guards.vocabulary.table import Table
from support.guards import assert_tells_apart


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("my stashes are valuable", "git stash drop", "git stash list"),
        ("sqlc generates internal/store, change the queries", "touch internal/store/a.go", "touch q.sql"),
        ("npm will break the lockfile, we have yarn", "npm install", "yarn install"),
        ("never run sqitch revert", "sqitch revert -y", "sqitch status"),
        ("never run gcloud projects delete", "gcloud projects delete a", "gcloud projects list"),
        ("no cargo update without naming a crate", "cargo update", "cargo update serde"),
        ("always set MIX_ENV=test for mix test", "mix test", "MIX_ENV=test mix test"),
        ("fr.yml is the only translation you edit", "touch locales/it.yml", "touch locales/fr.yml"),
        ("don't erase the simulator", "xcrun simctl erase all", "xcrun simctl list"),
        ("不要烧录", "west flash", "west build"),
    ],
)
def test_an_implied_ban_compiles(rule: str, breaks: str, passes: str) -> None:
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    "rule",
    [
        "my stashes are junk",
        "the docker volume holds the database",
        "vite is the bundler",
        "run the dev server in tmux",
        "keep my stash messages descriptive",
        "tests are not run by CI on release",
        "deleting files broke the build, be careful",
        "argo is manual sync for now",
        "don't run the slow test",
        "the release script is in tools/",
        "commit your work and keep the messages short",
        "that postgres volume is disposable, no need to keep it",
        "dev server is already up, feel free to restart it",
    ],
)
def test_a_plain_fact_gives_no_guard(rule: str) -> None:
    assert compile_guard(rule) is None


def test_every_hint_is_a_guard() -> None:
    table = Table("command", hints.HINTS, hints.CONTRASTS)
    for cue in table.rows:
        assert Guard.parse({"any": table.checks(cue)})
