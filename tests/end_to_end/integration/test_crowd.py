"""Sixteen writers at once, and writers that die, at sizes that take minutes."""

import pytest

from durability.writes import check_crowd, check_kills

pytestmark = pytest.mark.integration


def test_a_hundred_writes_each(repo, root):
    check_crowd(root, each=100)


def test_with_the_installed_programs(repo, root):
    check_crowd(root, each=5, cold=True)


def test_200_kills(repo, root):
    check_kills(root, times=200)
