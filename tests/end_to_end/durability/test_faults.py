"""A full disk, a read-only store, files cut short and stale locks."""

import os
import signal
import subprocess
import sys
from random import Random

import pytest

from agent_recall_core.api import Memory, Store, StoreError, remember
from agent_recall_sdk import AgentRecall
from durability import writes
from durability.launch import drill, require
from durability.surfaces import Library

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
HOLDER = """
import sys
from agent_recall_core.api import Store
with Store().storage.lock():
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def saved(repo):
    """The writes in a store that no program has open."""
    writes.prepare()
    random = Random(1)
    made = [writes.made_up(random, kind) for kind in Library.kinds * 3]
    with AgentRecall() as memory:
        for write in made:
            Library(memory).write(*write)
    return made


def still_serves(done):
    status, found, _ = done["recall"]
    assert (status, "never use yarn" in found) == (0, True)
    assert "never use yarn" in done["briefing"]
    assert '"deny"' in done["guard"]


@pytest.mark.slow
def test_a_full_disk(repo, home):
    private = ("unshare", "--map-root-user", "--mount")
    require(*private, "mount", "-t", "tmpfs", "tmpfs", home)
    done = drill("full_disk", str(home / "kept"), through=private)
    print({name: len(done[name]) for name in ("tried", "acknowledged", "refused")})
    assert len(done["acknowledged"]) >= 10
    assert len(done["refused"]) >= 10
    assert [told for told in done["refused"] if "No space left on device" not in told] == []
    still_serves(done)
    assert "is full" in done["doctor"][1]
    writes.check(home / "kept", done["tried"], done["acknowledged"])


@pytest.mark.slow
@posix_only
def test_a_read_only_store(saved, root):
    # Root may write anywhere, until it gives up its capabilities.
    plain_user = ("setpriv", "--bounding-set=-all", "--inh-caps=-all") if os.geteuid() == 0 else ()
    require(*plain_user, "true")
    subprocess.run(["chmod", "-R", "a-w", root], check=True)
    done = drill("as_it_is", through=plain_user)
    subprocess.run(["chmod", "-R", "u+w", root], check=True)
    assert (done["acknowledged"], len(done["refused"])) == ([], 24)
    assert [told for told in done["refused"] if "Permission denied" not in told] == []
    still_serves(done)
    assert "read-only" in done["briefing"]
    assert "not a folder that you may write to" in done["doctor"][1]
    writes.check(root, saved, saved)


@pytest.fixture
def room_for():
    """Lets no file grow past a size, which cuts a write short at that very byte."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)

    def attempt(size, write):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            write()
        except StoreError as error:
            return str(error)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        return ""

    return attempt


@pytest.mark.parametrize("size", [0, 3, 12, 25, 47, 60])
def test_a_first_write_that_is_cut_short_leaves_no_half_of_a_new_store(room_for, memory, root, home, size):
    assert "File too large" in room_for(size, lambda: memory.remember("A walrus", "note"))
    memory.remember("A walrus", "note")
    with AgentRecall(root=home / "unharmed") as other:
        other.remember("A walrus", "note")
    for name in (".gitignore", ".gitattributes", "store.json", "projects/shop/.claims"):
        assert (root / name).read_bytes() == (home / "unharmed" / name).read_bytes()


def test_a_claim_that_is_cut_short_does_not_split_the_project(room_for, memory):
    with AgentRecall("other") as other:
        other.remember("A note", "note")
    assert "File too large" in room_for(12, lambda: memory.remember("A walrus", "note"))
    assert memory.remember("A walrus", "note").project == "shop"


@pytest.mark.parametrize("share", [0, 0.001, 0.03, 0.2, 0.5, 0.9])
def test_a_truncated_index(saved, root, share):
    for file in (path for path in (root / ".index").rglob("*") if path.is_file()):
        os.truncate(file, int(file.stat().st_size * share))
    extra = writes.made_up(Random(2), "topic")
    with AgentRecall() as memory:
        Library(memory).write(*extra)
    writes.check(root, [*saved, extra], [*saved, extra])


def test_an_index_that_lacks_part_of_its_last_page_is_rebuilt(saved, root):
    [file] = (root / ".index").glob("*.sqlite3")
    whole = file.read_bytes()
    with AgentRecall() as memory:
        expected = writes.answers(memory)
    for missing in (1, 100, 2000):
        file.write_bytes(whole[:-missing])
        with AgentRecall() as memory:
            assert writes.answers(memory) == expected
        assert file.read_bytes() != whole[:-missing]


def test_an_event_line_cut_at_any_byte_costs_that_event_alone(memory, root):
    for _ in range(3):
        memory.correct("never use yarn")
    [log] = (root / "events").glob("*.jsonl")
    first, last = log.read_bytes().splitlines(keepends=True)
    for size in range(1, len(last) - 1):
        log.write_bytes(first + last[:size])
        assert memory.corrections_list().corrections[0].proof_count == 2
        assert memory.correct("never use yarn").proof_count == 3
    [problem] = memory.doctor().problems
    assert (problem.path, "line 2" in problem.message) == (str(log), True)
    assert memory.doctor(fix=True).problems == []
    assert memory.corrections_list().corrections[0].proof_count == 3


def test_a_config_cut_at_any_byte_is_named_and_left_alone(saved, memory, root, claude):
    memory.config("reflect_every", "5")
    file = root / "config.json"
    whole = file.read_bytes().strip()
    for size in range(len(whole) - 1, 0, -1):
        file.write_bytes(whole[:size])
        assert [(each.path, "JSON" in each.message) for each in memory.doctor().problems] == [
            (str(file), True)
        ]
        with pytest.raises(StoreError, match=r"config\.json"):
            memory.config("ambient", "off")
        assert file.read_bytes() == whole[:size]
    assert claude().attempt("yarn add a").decision == "deny"
    assert "1 file with a problem" in memory.session_start().health
    assert memory.remember("A walrus", "note").id
    file.unlink()
    writes.check(root, saved, saved)


def test_a_truncated_format_marker_is_named(saved, root, cli):
    os.truncate(root / "store.json", 5)
    assert 'store.json is damaged. Restore it, or write {"format": 1}' in cli("recall", "a", status=1).stderr


@posix_only
def test_a_lock_ends_with_its_holder_and_until_then_is_named(saved, root):
    impatient = Memory(Store(patience=0.2))
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        with pytest.raises(
            StoreError, match=rf"Process {holder.pid} has held the lock .*nothing was written"
        ):
            remember(impatient, "A walrus", "note")
        with AgentRecall() as reader:
            assert reader.recall("yarn").results
        holder.send_signal(signal.SIGKILL)
    assert (root / ".local" / "lock").exists()
    assert remember(impatient, "A walrus", "note").id
    impatient.store.close()
    writes.check(root, saved, saved)


@posix_only
def test_the_draft_of_a_killed_writer_does_not_outlive_its_memory(memory, root):
    saved = memory.remember("The walrus lives in the cellar", "insight")
    dying = """
import os
from agent_recall_sdk import AgentRecall
os.replace = lambda *_: os.kill(os.getpid(), 9)
AgentRecall().remember("The walrus lives in the cellar\\nIt was seen", "insight")
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == -9
    memory.forget(saved.id)
    assert [path for path in (root / "insights").iterdir() if b"walrus" in path.read_bytes()] == []
