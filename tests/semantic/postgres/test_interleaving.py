import pytest

from agent_recall_core.api import Passage
from agent_recall_semantic.postgres.interleaving import interleave


def passage(letter):
    return Passage(letter, "note", "", letter, letter, letter, "2026-01-01", "")


@pytest.mark.parametrize(
    ("local", "on_server", "expected"),
    [
        ("abc", "XabcY", "XabcY"),
        ("abc", "aXYbc", "aXYbc"),
        pytest.param("abc", "cXba", "aXbc", id="the local order stands"),
        pytest.param("abc", "XY", "aXbYc", id="what is not sent yet takes turns"),
        pytest.param("abc", "cX", "abcX", id="but not ahead of what beat it"),
    ],
)
def test_remote_memories_go_behind_as_many_local_ones_as_beat_them(local, on_server, expected):
    """Capitals are remote."""
    hits = [(passage(letter), 10 / rank) for rank, letter in enumerate(local, 1)]
    remote = [passage(letter) for letter in on_server if letter.isupper()]

    merged = interleave(hits, remote, {letter: place for place, letter in enumerate(on_server)})

    assert "".join(each.id for each, _ in sorted(merged, key=lambda hit: -hit[1])) == expected
    assert set(hits) <= set(merged)
