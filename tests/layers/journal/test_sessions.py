from pathlib import Path

import pytest

from agent_recall_core import api
from support.programs import make_repository

CLOSING = {"what_was_hard": "Rounding", "how_solved": "Integers", "synthesis": "Money is not a float"}


def test_saveall_journals_every_unsaved_session_once(shop, claude, home, files):
    ended, running, empty = claude(), claude(), claude()
    ended.record("user", "Add a cart page")
    ended.end()
    running.record("user", "修复登录页面")
    empty.record("assistant", "Hello")
    claude(make_repository(home / "code" / "blog")).record("user", "Write the about page")

    assert sorted(each.saved for each in api.sessions(shop).sessions) == [False, False, True]
    before = files()
    assert api.saveall(shop, dry_run=True).journaled == 2
    assert files() == before

    saved = api.saveall(shop)
    assert (len(saved.sessions), saved.projects, len(saved.pages)) == (3, ["blog", "shop"], 1)
    before = files()
    running.end()
    assert api.saveall(shop).journaled == 0
    assert files() == before


def test_saveall_leaves_out_what_was_forgotten_or_switched_off(shop, claude, cli):
    claude().record("user", "Add a cart page")
    api.forget(shop, api.saveall(shop).sessions[0].id)
    assert api.saveall(shop).sessions == []

    cli("config", "capture", "off")
    claude().record("user", "Add a checkout page")
    assert api.saveall(shop).sessions == []


def test_joined_sessions_keep_every_next_step_until_a_later_save(shop):
    lesson = "Validate webhook signatures before parsing"
    api.session_end(shop, "Cart", [lesson], "Coupons", blockers="No tax table")
    api.session_end(shop, "Search", ["Always validate webhook signatures before parsing"], "Facets")

    saved = api.saveall(shop, ["Pin base images by digest", "Always pin base images by digest"])

    assert (saved.insights_given, saved.insights_kept) == (4, 2)
    [line] = api.status(shop).projects
    assert (line.next, line.blocked) == ("Facets; Coupons", "No tax table")
    api.session_end(shop, "Did both", trajectory="Release")
    assert api.status(shop).projects[0].next == "Release"


def test_session_end_closes_one_phase_and_opens_the_next(shop):
    api.session_end(shop, "Started", open_phase={"phase_name": "Cart", "goal": "A working cart"})

    saved = api.session_end(
        shop, "Done", close_phase=CLOSING, open_phase={"phase_name": "Pay", "goal": "Cards"}
    )

    assert "Money is not a float" in Path(saved.closed_phase.path).read_text(encoding="utf-8")
    assert api.project_status(shop).phase == "Pay"
    assert "Cart" in saved.card()


@pytest.mark.parametrize(
    "change",
    [
        {"close_phase": CLOSING},
        {"open_phase": {"phase_name": "Cart"}},
        {"open_phase": {"phase_name": "x" * 81, "goal": "Too long a name"}},
        {"open_phase": "Cart"},
    ],
)
def test_a_wrong_phase_saves_nothing(shop, files, change):
    with pytest.raises(api.InputError):
        api.session_end(shop, "Built the cart", ["A lesson to keep"], **change)

    assert files() == {}


def test_session_end_points_out_a_near_duplicate(shop):
    first = api.session_end(shop, "Reviewed the feedback loop")

    assert api.session_end(shop, "Reviewed the feedback loop again").similar == [first.id]


@pytest.mark.parametrize("summary", ["Cart\n## Next\nNot this\n# Totals\nfixed", "Cart\n```\nfixed"])
def test_markdown_in_a_text_does_not_cut_its_section_off(shop, summary):
    api.session_end(shop, summary, trajectory="## Plan\nCoupons\n## Next\nCheckout", blockers="No key")

    [line] = api.status(shop).projects

    assert "fixed" in line.summary
    assert line.blocked == "No key"
    assert "Coupons" in line.next
    assert "Checkout" in line.next
