"""Many writers at once, and writers that die."""

from durability import writes
from durability.launch import drill


def test_sixteen_processes_lose_no_acknowledged_write(repo, root):
    """`tests/end_to_end/integration/test_crowd.py` has the full size."""
    writes.check_crowd(root, each=12)


def test_200_kills_lose_no_acknowledged_write(repo, root):
    writes.prepare()
    done = drill("kills", 200)
    print({name: len(listed) for name, listed in done.items()})
    writes.check(root, done["tried"], done["acknowledged"])
    assert done["refused"] == []
    assert len(done["tried"]) - len(done["acknowledged"]) > 150  # The kills came in mid-write.
    assert len(done["acknowledged"]) > 20
