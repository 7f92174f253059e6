"""Core with no plugin installed."""

import pytest

from agent_recall_core import api
from agent_recall_core.loader import discovery, hook_table
from support.programs import git


@pytest.fixture
def store(monkeypatch, tmp_path):
    monkeypatch.setattr(discovery, "entry_points", dict)
    monkeypatch.setattr(hook_table, "_latest", None)
    store = api.Store(tmp_path / "alone")
    yield store
    store.close()


def test_the_briefing_does_not_deny_what_is_remembered(store):
    memory = api.Memory(store, "shop")
    api.remember(memory, "The box is called heron")
    assert api.session_start(memory).card() == "Project: shop\nThere is nothing to brief you on yet."
    assert api.recall(memory, "heron").results


def test_a_project_is_found_after_a_move_and_in_a_clone_but_not_in_a_stranger(store, repo, home):
    git(repo, "config", "remote.origin.url", "https://git.test/ann/shop")
    api.remember(api.Memory(store, cwd=repo), "The box is called heron")
    moved, clone = repo.rename(home / "moved"), home / "clone"
    git(moved, "config", "remote.origin.url", "https://git.test/ann/market")
    for folder, remote in ((clone, "git@git.test:ann/shop.git"), (repo, "https://git.test/bob/shop")):
        git(home, "init", folder)
        git(folder, "config", "remote.origin.url", remote)

    finds = [bool(api.recall(api.Memory(store, cwd=each), "heron").results) for each in (moved, clone, repo)]
    assert finds == [True, True, False]


def test_a_forgotten_memory_is_in_no_file(store, tmp_path):
    memory = api.Memory(store, "shop")
    saved = api.remember(memory, "The box is called heron")
    assert api.recall(memory, "heron").results
    api.forget(memory, saved.id)
    store.close()

    for path in (tmp_path / "alone").rglob("*"):
        assert "heron" not in path.name
        assert path.is_dir() or b"heron" not in path.read_bytes(), path
