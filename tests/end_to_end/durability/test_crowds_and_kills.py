"""Many writers at once, and writers that die. `integration/test_crowd.py` has the full sizes."""

import pytest

from durability import writes

pytestmark = pytest.mark.slow


def test_sixteen_processes_lose_no_acknowledged_write(repo, root):
    writes.check_crowd(root, each=6)


def test_kills_lose_no_acknowledged_write(repo, root):
    writes.check_kills(root, times=40)
