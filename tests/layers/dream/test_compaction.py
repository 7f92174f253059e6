"""Compaction keeps every event, and reading a log costs only what is new."""

import json
import random
import shutil
import sys
from pathlib import Path

import pytest

from agent_recall_core import api
from support.programs import git


def everything(root):
    """All events and counts, by an index that is built anew."""
    shutil.rmtree(root / ".index", ignore_errors=True)
    store = api.Store(root)
    try:
        return indexed(store)
    finally:
        store.close()


def indexed(store):
    store.index.refresh(force=True)
    return [sorted(store.index._select(f"SELECT * FROM {table}")) for table in ("events", "counts")]


def log_sessions(store, rules, sessions, seed=1):
    chance = random.Random(seed)
    for _ in range(sessions):
        session, project = f"{chance.getrandbits(128):032x}", chance.choice(["shop", "博客", ""])
        store.log([api.Event.of("shown", rule, project, session, session) for rule in rules])
        for verdict in chance.choices(["heeded", "prevented", "recurred"], k=3):
            occasion = chance.choice([session, f"{session}call:{chance.random()}", "+=", ""])
            owner = session if occasion else ""
            store.log([api.Event.of(verdict, chance.choice(rules), project, owner, occasion)])


@pytest.fixture
def rules(shop, store, days_ago):
    ids = [api.correct(shop, f"never use {tool}").id for tool in ("yarn", "pip", "black", "wget", "sudo")]
    for age in (100, 99, 98, 65, 64, 0):
        with days_ago(age):
            log_sessions(store, ids, 4, age)
    return ids


def test_counts_rates_and_timelines_survive(rules, shop, store, root):
    def logs():
        return {log.name: log.stat().st_size for log in (root / "events").iterdir()}

    before, stats, sizes = indexed(store), api.stats(shop), logs()
    api.dream(shop)
    assert len(logs()) < len(sizes)
    assert sum(logs().values()) < 0.7 * sum(sizes.values())
    assert logs()[max(sizes)] == sizes[max(sizes)]
    assert (indexed(store), api.stats(shop)) == (before, stats)
    assert everything(root) == before


def test_a_late_log_joins_its_month_and_unknown_lines_are_kept(rules, shop, store, root, days_ago):
    api.dream(shop)
    packed = set((root / "events").iterdir())
    with days_ago(99):
        log_sessions(store, rules, 1)
    [late] = set((root / "events").iterdir()) - packed
    newer = json.dumps({"id": "a", "at": "2020", "type": "shown", "subject": "m1", "weight": 2}).encode()
    late.write_bytes(late.read_bytes() + newer + b'\n{"id": "cut \xff')
    before = indexed(store)
    api.dream(shop)
    assert set((root / "events").iterdir()) == packed
    assert everything(root) == before
    assert any(log.read_bytes().endswith(newer + b'\n{"id": "cut \xff\n') for log in packed)


def test_two_machines_dream_apart_and_merge(lived_in, shop, store, root, home, days_ago):
    def commit(folder):
        git(folder, "add", "-A")
        git(folder, "commit", "-qm", "Sync")

    laptop = home / "laptop"
    git(root, "init", "-q", "-b", "main")
    commit(root)
    git(home, "clone", "-q", str(root), str(laptop))
    theirs = {log.name: log.read_bytes() for log in (laptop / "events").iterdir()}
    other = api.Store(laptop)
    with days_ago(99):
        log_sessions(other, ["m1", "m2"], 3)
    api.dream(api.Memory(other, "shop"))
    assert {name: (laptop / "events" / name).read_bytes() for name in theirs} == theirs
    expected = indexed(other)[1]
    api.dream(shop)
    commit(root)
    commit(laptop)
    git(laptop, "pull", "-q", "--no-rebase", "--no-edit")
    assert indexed(other)[1] == everything(laptop)[1] == expected
    for name, data in theirs.items():  # As a merge that keeps both sides' files would.
        (laptop / "events" / name).write_bytes(data)
    assert indexed(other)[1] == everything(laptop)[1] == expected
    assert api.dream(api.Memory(other, "shop")).crystallized == []
    other.close()


@pytest.fixture
def long_log(store, root):
    store.log([api.Event.of("shown", f"m{number:05d}") for number in range(3000)])
    [log] = (root / "events").iterdir()
    path = f"events/{log.name}"
    return log, path, store.storage.read_events(path, "")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="counts the bytes read in /proc")
def test_reading_costs_only_the_new_bytes(store, long_log):
    def bytes_read():
        return int(Path("/proc/self/io").read_text(encoding="utf-8").split()[1])

    log, path, bookmark = long_log
    store.log([new := api.Event.of("heeded", "m1")])
    before = bytes_read()
    assert store.storage.read_events(path, bookmark)[0] == [new]
    assert bytes_read() - before < log.stat().st_size / 10


@pytest.mark.parametrize("change", ["shortened", "merged", "edited", "replaced", "removed"])
def test_a_rewritten_log_is_noticed(store, long_log, change):
    log, path, bookmark = long_log
    data = log.read_bytes()
    first, edited = data[: data.index(b"\n") + 1], data.replace(b"m01500", b"m99999")
    if change == "replaced":
        api.write_atomically(str(log), edited + first)
    elif change == "removed":
        log.unlink()
    else:
        log.write_bytes({"shortened": first, "merged": first + data, "edited": edited}[change])
    assert store.storage.read_events(path, bookmark) is None


def test_a_log_that_a_pull_extended_is_read_on(store, long_log):
    log, path, bookmark = long_log
    api.write_atomically(str(log), log.read_bytes() + b'{"id": "a", "type": "shown"}\n')
    assert [event.id for event in store.storage.read_events(path, bookmark)[0]] == ["a"]
