"""Sixteen writers at once, at a size that takes minutes."""

import pytest

from durability.writes import check_crowd

pytestmark = pytest.mark.integration


def test_a_hundred_writes_each(repo, root):
    check_crowd(root, each=100)


def test_with_the_installed_programs(repo, root):
    check_crowd(root, each=5, cold=True)
