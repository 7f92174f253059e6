"""A project keeps its memory through moves and renames, and no other repository gets it."""

import os
import shutil
import subprocess

import pytest

from agent_recall_core.loop import HookEvent, respond
from agent_recall_sdk import AgentRecall, InputError
from support.programs import git, make_repository

SHOP = "https://example.com/acme/shop.git"
RENAMED = "git@example.com:acme/market.git"


def commit(folder, message):
    git(folder, "commit", "-q", "--allow-empty", "-m", message)
    return folder


def clone(source, folder, remote, *options):
    git(source, "clone", "-q", *options, source.as_uri(), folder)
    git(folder, "remote", *(("set-url", "origin", remote) if remote else ("remove", "origin")))
    return folder


def teach(folder):
    with AgentRecall(cwd=folder) as memory:
        memory.correct("never use yarn")
    return folder


def remembers(folder):
    """By the pre-tool hook, which may be the first to see the change."""
    event = HookEvent("pre_tool", "claude-code", os.urandom(4).hex(), str(folder), tool="Bash")
    return respond(event._replace(arguments={"command": "yarn"})).decision == "deny"


def is_asked(folder):
    with AgentRecall(cwd=folder) as memory:
        shown = [memory.session_start().health, *(each.message for each in memory.doctor().problems)]
    assert sum("agent-recall projects link" in text for text in shown) in (0, 2)
    return "agent-recall projects link" in shown[0]


@pytest.fixture
def shop(home):
    return teach(commit(commit(make_repository(home / "shop", SHOP), "first"), "second"))


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize("has_commits", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (SHOP, RENAMED),
        (SHOP, "https://other.example/globex/web"),
        (None, RENAMED),
        (SHOP, None),
        (None, None),
    ],
)
def test_the_same_checkout(home, before, after, has_commits, is_moved):
    folder = make_repository(home / "shop", before)
    teach(commit(folder, "first") if has_commits else folder)
    if before:
        git(folder, "remote", "remove", "origin")
    if after:
        git(folder, "remote", "add", "origin", after)
    folder = folder.rename(home / "elsewhere") if is_moved else folder
    assert (remembers(folder), is_asked(folder), remembers(folder)) == (True, False, True)


def test_a_worktree_after_a_rename(shop, home, claude):
    git(shop, "worktree", "add", "-q", home / "feature")
    git(shop, "remote", "set-url", "origin", RENAMED)
    assert claude(home / "feature").attempt("yarn").decision == "deny"


@pytest.mark.parametrize("options", [(), ("--depth=1",)])
@pytest.mark.parametrize("old", ["renamed", "renamed, used and deleted", "deleted"])
def test_a_fresh_clone_of_the_renamed_remote(shop, home, old, options):
    if "renamed" in old:
        git(shop, "remote", "set-url", "origin", RENAMED)
    if "used" in old:
        assert not is_asked(shop)
    fresh = clone(shop, home / "fresh", RENAMED, *options)
    if "deleted" in old:
        shutil.rmtree(shop)
    assert (remembers(fresh), is_asked(fresh)) == (True, False)


def test_a_move_to_another_disk(home):
    old = teach(commit(make_repository(home / "shop"), "first"))
    new = shutil.copytree(old, home / "market")
    shutil.rmtree(old)
    assert remembers(new)


def test_a_clone_of_the_folder(home):
    git(home, "clone", "-q", teach(commit(make_repository(home / "shop"), "first")), "copy")
    assert remembers(home / "copy")


def test_a_folder_without_git(home):
    (home / "notes" / "drafts").mkdir(parents=True)
    (home / "notes" / "todo.txt").touch()
    moved = teach(home / "notes").rename(home / "papers")
    assert (remembers(moved / "drafts"), is_asked(moved)) == (True, False)
    (home / "notes").mkdir()
    assert not remembers(home / "notes")
    git(moved, "init", "-q")
    assert remembers(moved)


def test_a_new_folder_that_may_get_a_deleted_ones_inode(home):
    (home / "notes").mkdir()
    (home / "notes" / "todo.txt").touch()
    shutil.rmtree(teach(home / "notes"))
    (home / "taxes").mkdir()
    assert not remembers(home / "taxes")


@pytest.mark.parametrize("before", [SHOP, None])
@pytest.mark.parametrize("after", ["https://example.com/globex/shop.git", RENAMED, None])
def test_another_repository_at_an_old_path(home, before, after):
    moved = teach(commit(make_repository(home / "shop", before), "first")).rename(home / "old")
    for number in range(3):
        other = commit(make_repository(home / "shop", after and f"{after}{number or ''}"), f"other {number}")
        assert (remembers(other), is_asked(other)) == (False, False)
        shutil.rmtree(teach(other))
    assert remembers(moved)


@pytest.mark.parametrize("remote", [RENAMED, "https://example.com/me/shop.git", None])
@pytest.mark.parametrize("options", [(), ("--depth=1",)])
def test_shared_history_alone_is_a_question(shop, home, remote, options):
    other = clone(shop, home / "other", remote, *options)
    assert (remembers(other), is_asked(other), is_asked(shop)) == (False, True, False)


def test_two_repositories_from_one_template(home):
    template = commit(make_repository(home / "template"), "first")
    first = teach(commit(clone(template, home / "shop", SHOP), "a shop"))
    shutil.rmtree(first)
    assert not remembers(commit(clone(template, home / "shop", RENAMED), "a market"))


def test_a_template_that_was_used_before_it_got_its_own_remote(shop, home):
    template = clone(shop, home / "template", None)
    git(commit(shop, "a market"), "remote", "set-url", "origin", RENAMED)
    assert not is_asked(shop)
    assert not remembers(clone(template, home / "blog", SHOP))
    assert remembers(clone(shop, home / "stale", SHOP))


@pytest.mark.parametrize("has_written", [False, True])
def test_the_answer_yes(shop, home, cli, has_written):
    fork = clone(shop, home / "fork", "https://example.com/me/market.git")
    if has_written:
        cli("remember", "walrus", cwd=fork)
    assert is_asked(fork)
    assert cli.json("projects", "link", "shop", cwd=fork)["project"] == "shop"
    assert (remembers(fork), is_asked(fork)) == (True, False)
    assert len(cli.json("recall", "walrus", cwd=shop)["results"]) == has_written


def test_the_answer_no(shop, home, cli):
    fork = clone(shop, home / "fork", RENAMED)
    assert cli.json("projects", "separate", cwd=fork)["project"] == "market"
    assert (remembers(fork), is_asked(fork)) == (False, False)


def test_a_checkout_can_leave_a_project(shop, home):
    with AgentRecall(cwd=shop) as memory, pytest.raises(InputError, match="nothing to separate"):
        memory.projects_separate()
    other = clone(shop, home / "other", SHOP)
    assert not is_asked(other)
    git(other, "remote", "set-url", "origin", RENAMED)
    with AgentRecall(cwd=other) as memory:
        memory.session_start()
        assert memory.projects_separate().project == memory.project == "market"
    assert (remembers(shop), remembers(other), is_asked(other)) == (True, False, False)
    assert remembers(clone(shop, home / "third", SHOP))


@pytest.fixture
def old_shop(shop, root):
    """As the first version claimed it."""
    shutil.rmtree(root / ".local")
    (root / "projects/shop/.claims").write_text(f"remote example.com/acme/shop\npath {shop}\n", "utf-8")
    return shop


def test_an_old_project_through_a_rename(old_shop):
    git(old_shop, "remote", "set-url", "origin", RENAMED)
    assert (remembers(old_shop), is_asked(old_shop)) == (True, False)


def test_an_old_project_learns_its_checkout_at_the_first_briefing(old_shop, home):
    assert not is_asked(old_shop)
    git(old_shop, "remote", "remove", "origin")
    assert remembers(old_shop.rename(home / "elsewhere"))


def test_another_repository_at_an_old_projects_path(old_shop):
    shutil.rmtree(old_shop)
    other = make_repository(old_shop, "https://example.com/globex/shop.git")
    assert (remembers(other), is_asked(other)) == (False, True)


def test_a_project_that_the_first_version_lost_at_a_rename_is_asked_about(old_shop, drop):
    git(old_shop, "remote", "set-url", "origin", RENAMED)
    drop("projects/market/.claims", f"remote example.com/acme/market\npath {old_shop}\n")
    assert is_asked(old_shop)


def test_a_known_checkout_needs_no_git(shop, home, monkeypatch):
    git(shop, "remote", "set-url", "origin", RENAMED)
    moved = shop.rename(home / "elsewhere")
    monkeypatch.delattr(subprocess, "Popen")
    assert remembers(moved)
