"""A project is its repository."""

import shutil
from pathlib import Path

import pytest

from agent_recall_sdk import AgentRecall, InputError
from support.programs import git, make_repository


def saved_in(folder, text="walrus"):
    with AgentRecall(cwd=folder) as memory:
        return memory.remember(text, "decision").project


def recalled_in(folder):
    with AgentRecall(cwd=folder) as memory:
        return sorted(hit.text for hit in memory.recall("walrus").results)


def test_worktrees_and_subfolders_are_one_project(repo, home):
    git(repo, "commit", "-q", "--allow-empty", "-m", "first")
    git(repo, "worktree", "add", "-q", home / "feature")
    (repo / "src").mkdir()
    assert saved_in(home / "feature", "walrus one") == saved_in(repo / "src", "walrus two") == "shop"
    shutil.rmtree(home / "feature")
    assert recalled_in(repo) == ["walrus one", "walrus two"]


@pytest.mark.parametrize("kind", ["plain", "git", "remotes"])
def test_unrelated_folders_of_one_name_are_two_projects(home, kind):
    work, personal = home / "work" / "app", home / "personal" / "app"
    for folder in (work, personal):
        if kind == "plain":
            folder.mkdir(parents=True)
        else:
            make_repository(
                folder, f"git@example.com:{folder.parent.name}/app.git" if kind == "remotes" else None
            )
    with AgentRecall(cwd=personal) as opened_earlier:
        assert saved_in(work, "walrus at work") == "app"
        assert opened_earlier.recall("walrus").results == []
        assert opened_earlier.remember("walrus at home", "decision").project.startswith("app-")
    assert (recalled_in(work), recalled_in(personal)) == (["walrus at work"], ["walrus at home"])


def test_clones_of_one_remote_are_one_project_and_its_credentials_are_not_kept(home, root):
    first = make_repository(home / "a", "https://me:s3cret@example.com/acme/Shop.git")
    second = make_repository(home / "b", "git@example.com:acme/shop")
    assert saved_in(first) == saved_in(second) == "shop"
    assert b"s3cret" not in (root / "projects" / "shop" / ".claims").read_bytes()


def test_a_project_keeps_its_memory_when_it_gains_a_remote(repo):
    saved_in(repo)
    git(repo, "remote", "add", "origin", "https://example.com/acme/webshop.git")
    assert recalled_in(repo) == ["walrus"]


def test_an_unclaimed_folder_is_adopted(repo, drop):
    drop("projects/Shop/journal/old.md", "walrus")
    assert recalled_in(repo) == ["walrus"]
    assert saved_in(repo) == "Shop"


def test_the_flag_wins_over_the_environment_and_that_over_the_folder(cli, monkeypatch):
    monkeypatch.setenv("AGENT_RECALL_PROJECT", "from-env")
    assert cli.json("remember", "walrus")["project"] == "from-env"
    assert cli.json("remember", "walrus", "--project", "from-flag")["project"] == "from-flag"


@pytest.mark.parametrize(
    "name", ["商店", "Привет мир", "../../outside", "/etc", "a\\b", "con", "x" * 500, ".hidden"]
)
def test_any_name_works_and_stays_under_the_root(root, name):
    with AgentRecall(name) as memory:
        path = Path(memory.remember("walrus", "note").path)
        assert path.resolve().parents[2] == (root / "projects").resolve()
        assert len(memory.recall("walrus").results) == 1


def test_a_name_of_dots_is_refused():
    with pytest.raises(InputError, match="cannot name a project"):
        AgentRecall("..")


def test_with_no_project_the_briefing_lists_them_and_nothing_is_lost(repo, home):
    saved_in(repo)
    with AgentRecall(cwd=home) as memory:
        briefing = memory.session_start()
    assert (briefing.project, briefing.projects) == (None, ["shop"])
    assert saved_in(home, "walrus astray") == "unfiled"
    assert recalled_in(home) == ["walrus astray"]
