"""A store that is large enough to be watched, and for its index build to show progress."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from agent_recall_core import api
from agent_recall_core.plugins import hookimpl

ROOM = "projects/shop/palace/rooms/knowledge"


class CountScans:
    def __init__(self):
        self.count = 0

    @hookimpl(wrapper=True)
    def open_storage(self):
        storage = yield
        scan = storage.scan

        def counted(folder=""):
            self.count += not folder
            return scan(folder)

        storage.scan = counted
        return storage


@pytest.fixture
def large(drop):
    for number in range(2100):
        drop(f"{ROOM}/{number}.md", f"Routine note {number}")


def texts(memory, query):
    return [hit.text for hit in api.recall(memory, query).results]


def soon(memory, query, expected):
    deadline = time.monotonic() + 20  # Well short of the minute after which every file is looked at anyway.
    while texts(memory, query) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    return texts(memory, query) == expected


@pytest.mark.slow
def test_a_server_scans_only_after_an_edit_by_hand(large, root, repo, drop, cli, tmp_path):
    cli("remember", "The folders exist", "--type", "bug_fix")
    scans = CountScans()
    memory = api.Memory(api.Store(root, [scans]))
    for _ in range(2):
        assert texts(memory, "heron") == []
        time.sleep(1.1)
    before = scans.count
    (root / ROOM / "7.md").read_bytes()
    cli("remember", "A stork, from another process", "--type", "bug_fix")
    time.sleep(1.1)
    assert texts(memory, "stork") == ["A stork, from another process"]
    assert scans.count == before

    note = drop(f"{ROOM}/7.md", "A heron")
    assert soon(memory, "heron", ["A heron"])
    drop("projects/shop/new/deeper/note.md", "A walrus")
    assert soon(memory, "walrus", ["A walrus"])
    drop("projects/shop/new/deeper/note.md", "A walrus again")
    assert soon(memory, "walrus", ["A walrus again"])
    shutil.move(root / "projects/shop/new", tmp_path / "outside")
    assert soon(memory, "walrus", [])
    note.unlink()
    assert soon(memory, "heron", [])

    (root / "projects/shop/linked").symlink_to(tmp_path / "outside", target_is_directory=True)
    assert soon(memory, "walrus", ["A walrus again"])
    time.sleep(1.1)
    texts(memory, "walrus")
    (tmp_path / "outside/deeper/note.md").write_text("A walrus behind a link", encoding="utf-8")
    assert soon(memory, "walrus", ["A walrus behind a link"])
    memory.store.close()


@pytest.mark.slow
def test_a_long_build_shows_progress_beside_the_json(large, cli):
    first = cli("projects", "--json")
    assert first.stderr.splitlines()[-1] == "Indexing: 2,100 of 2,100 files"
    second = cli("projects", "--json")
    assert (second.stdout, second.stderr) == (first.stdout, "")


@pytest.mark.slow
def test_a_write_finds_an_old_twin_among_common_words(large, memory, drop):
    drop(f"{ROOM}/twin.md", "---\nid: twin\n---\nRoutine note on the heron in the reeds")
    assert [each.id for each in memory.remember("A routine note: heron in the reeds", "note").similar] == [
        "twin"
    ]


def test_a_hook_makes_do_with_an_index_that_another_process_is_building(memory, root, drop):
    memory.remember("A heron")
    memory.recall("heron")
    drop(f"{ROOM}/new.md", "Another heron")
    [file] = (root / ".index").glob("*.sqlite3")

    with closing(sqlite3.connect(file, isolation_level=None)) as builder:

        class BuildsMeanwhile:
            @hookimpl(wrapper=True)
            def open_storage(self):
                storage = yield
                scan = storage.scan

                def overtaken(folder=""):
                    builder.executescript("UPDATE state SET generation = random(); BEGIN IMMEDIATE")
                    return scan(folder)

                storage.scan = overtaken
                return storage

        hurried = api.Memory(api.Store(root, [BuildsMeanwhile()], patience=0.1, indexing_budget=0))
        assert texts(hurried, "heron") == ["A heron"]
        assert not hurried.store.index.is_complete
        hurried.store.close()


@pytest.mark.slow
def test_a_cold_recall_answers_from_what_is_built_and_says_so(large, memory, monkeypatch):
    monkeypatch.setattr("agent_recall_core.operations.recall.READERS_WAIT", 0)
    first = memory.recall("routine")
    assert (first.indexing, bool(first.results), "still being built" in first.card()) == (True, True, True)
    assert not all(memory.recall("routine").indexing for _ in range(20))


@pytest.mark.slow
def test_the_briefing_of_a_large_store_sees_each_change_that_it_would_show(drop, memory, claude):
    for number in range(1600):
        entry = drop(f"projects/shop/journal/2020-01-01--{number:04}.md", f"Routine work {number}")
    insight = drop("insights/one.md", "# Retries need jitter\n\nA herd.")
    memory.doctor()
    assert "Routine work 1599" in claude().start().context
    time.sleep(2.1)  # Until the folders' stamps are relied on.
    claude().start()

    insight.write_text("# Caches hide bugs\n\nA stale page.", encoding="utf-8")
    assert "Caches hide bugs" in claude().start().context
    entry.write_text("---\ndate: 2019-01-01\n---\nRedated", encoding="utf-8")
    assert "Routine work 1598" in claude().start().context
    newer = drop("projects/shop/journal/2020-02-02--new.md", "Dropped in by hand")
    assert "Dropped in by hand" in claude().start().context
    newer.unlink()
    room = drop("projects/shop/palace/rooms/herons/one.md", "A heron").parent
    context = claude().start().context
    assert ("Dropped in" in context, "herons (1)" in context) == (False, True)
    shutil.rmtree(room)
    assert "herons" not in claude().start().context
