"""A store that an earlier version wrote opens whole. Mend the code when this fails, never the fixture."""

import os

import pytest
import time_machine

from agent_recall_sdk import AgentRecall
from format_fixture import REMOTE, STORES, answers, restore
from support.programs import make_repository


@pytest.fixture(params=sorted({"format-1", *(each.name for each in STORES.glob("format-*"))}))
def expected(request, root):
    return restore(request.param, root)


@pytest.fixture
def memory(expected, home):
    """In a clone under another name, which only its remote ties to the project."""
    with AgentRecall(cwd=make_repository(home / "elsewhere", REMOTE)) as opened:
        yield opened


@pytest.mark.parametrize(("today", "file_time"), [("2026-03-03", 2_000_000_000), ("2036-07-01", 400_000_000)])
def test_it_answers_as_it_did(memory, expected, root, today, file_time):
    for path in root.rglob("*"):
        os.utime(path, (file_time, file_time))
    with time_machine.travel(today):
        assert answers(memory) == expected
        assert memory.doctor().problems == []


def test_its_counts_go_on(memory, expected, claude, home):
    def prevented():
        return sum(rule.prevented_count for rule in memory.corrections_list().corrections)

    before = prevented()
    assert claude(home / "elsewhere").attempt("npm install").decision == "deny"
    assert prevented() == before + 1 > 1


def test_its_claims_keep_another_repository_of_that_name_out(expected, home):
    other = make_repository(home / "shop", "https://example.com/another/shop.git")
    assert AgentRecall(cwd=other).project.startswith("shop-")
