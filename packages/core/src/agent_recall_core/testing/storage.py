"""What AgentRecall expects of a Storage."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path
from time import time

from agent_recall_core import api
from agent_recall_core.plugins import Event, Record, Storage, hookimpl

_PATH = "projects/shop/journal/monday.md"


class StorageContract:
    """Define `storage`."""

    def storage(self, root: Path) -> Storage:
        """A new and empty storage, for a store at `root`."""
        raise NotImplementedError(f"{type(self).__name__} must define storage().")

    def test_a_missing_record_is_none(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        assert (storage.scan(), storage.stamp(_PATH), storage.read(_PATH)) == ({}, None, None)
        assert storage.read_events("events/none.jsonl", "") is None
        assert storage.locate(_PATH)

    def test_a_record_comes_back_as_written(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        meta = {
            "id": "007",
            "on": "no",
            "size": 1.5,
            "tags": ["a: b", "海象"],
            "guard": {"ask": True, "x": None},
        }
        written = Record("projects/商店/it's 50%.md", "# Title\n\n---\n\n  海象 🦭 'quoted'", meta)
        storage.write(written)
        found = _read(storage, written.path)
        assert found._replace(modified=0) == written
        assert abs(found.modified - time()) < 60

    def test_a_record_shares_nothing_with_its_callers(self, tmp_path: Path) -> None:
        storage, tags = self.storage(tmp_path / "store"), ["kept"]
        storage.write(Record(_PATH, "text", {"tags": tags}))
        tags.append("by the writer")
        _read(storage, _PATH).meta["tags"].append("by a reader")
        assert _read(storage, _PATH).meta == {"tags": ["kept"]}

    def test_a_write_replaces_the_record_and_its_stamp(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        storage.write(Record(_PATH, "first", {"draft": True}))
        stamp = storage.stamp(_PATH)
        assert stamp is not None
        assert -(2**63) <= stamp < 2**63, "The index keeps a stamp in 64 bits."
        assert (_read(storage, _PATH).body, storage.scan()[_PATH]) == ("first", stamp)
        storage.write(Record(_PATH, "the second", {}))
        assert _read(storage, _PATH)[1:3] == ("the second", {})
        assert storage.stamp(_PATH) not in (stamp, None)

    def test_a_scan_keeps_to_its_folder(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        inside = {"projects/shop/a.md", "projects/shop/deep/er/b.md"}
        for path in (*inside, "projects/shop-2/c.md", "projects/shop.md"):
            storage.write(Record(path, "text", {}))
        assert storage.scan("projects/shop") == {path: storage.stamp(path) for path in inside}
        assert storage.scan("projects/sho") == {}

    def test_a_deleted_record_is_gone(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        storage.write(Record(_PATH, "text", {}))
        storage.delete(_PATH)
        storage.delete(_PATH)
        assert (storage.scan("projects"), storage.stamp(_PATH), storage.read(_PATH)) == ({}, None, None)

    def test_events_are_read_on_from_a_bookmark(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        events = [Event(f"e{n}", "2026-03-02T09:14:05.120Z", "shown", "m1", "商店", "s") for n in range(3)]
        bookmarks: dict[str, str] = {}
        for batch in (events[:2], events[2:], []):
            before = storage.scan("events")
            storage.append_events(batch)
            logs = storage.scan("events")
            assert (logs != before) == bool(batch), "A log's stamp changes when it grows."
            added: list[Event] = []
            for log in logs:
                assert log.endswith(".jsonl")
                assert storage.stamp(log) == logs[log]
                answer = storage.read_events(log, bookmarks.get(log, ""))
                assert answer is not None
                added += answer[0]
                bookmarks[log] = answer[1]
            assert added == batch

    def test_the_lock_lets_its_holder_write_and_others_wait(self, tmp_path: Path) -> None:
        storage = self.storage(tmp_path / "store")
        with ThreadPoolExecutor(1) as pool:
            # An error inside must release it too.
            with suppress(LookupError), storage.lock(), storage.lock():
                other = pool.submit(storage.write, Record(_PATH, "second", {}))
                assert not wait([other], timeout=0.1).done
                storage.write(Record(_PATH, "first", {}))
                raise LookupError
            other.result()
        assert _read(storage, _PATH).body == "second"

    def test_it_serves_the_operations(self, tmp_path: Path) -> None:
        given = _Given(self.storage(tmp_path / "store"))
        with closing(api.Store(tmp_path / "store", [given])) as store:
            memory = api.Memory(store, "shop")
            note = api.remember(memory, "Refunds need transactions")
            store.log([Event.of("shown", note.id)])
            assert api.session_start(memory).project == "shop"
            assert store.index.counts([note.id])[note.id]["shown"] == 1
            assert [hit.id for hit in api.recall(memory, "refund").results] == [note.id]
            api.forget(memory, note.id)
            assert api.recall(memory, "refund").results == []
            if hasattr(api, "correct"):  # Core alone keeps no rules.
                rule = api.correct(memory, "use pnpm, not npm")
                assert "use pnpm, not npm" in api.session_start(memory).card()
                assert api.corrections_show(memory, rule.id).retrieved_count == 1


class _Given:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @hookimpl
    def open_storage(self) -> Storage:
        return self._storage


def _read(storage: Storage, path: str) -> Record:
    record = storage.read(path)
    assert record is not None, f"{path} was written, but cannot be read."
    return record
