"""What a wrong clock dated in the future does not stay the latest."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from agent_recall_core import api


def ahead(**span):
    return time_machine.travel(datetime.now(UTC) + timedelta(**span))


@pytest.mark.parametrize("hours", [2, 30, 24 * 3650])
def test_the_next_step_is_that_of_the_last_session(shop, hours):
    with ahead(hours=hours):
        api.session_end(shop, "Built the cart", trajectory="Wrong step", blockers="Old blocker")
    assert "Wrong step" in api.session_start(shop).card()  # There is nothing better yet.
    api.session_end(shop, "Built the checkout", trajectory="Right step")
    card = api.session_start(shop).card()
    assert "Right step" in card
    assert "Wrong step" not in card
    [line] = api.status(shop).projects
    assert (line.next, line.blocked) == ("Right step", None)


def test_a_file_with_a_mistyped_year_is_not_the_latest(shop, drop):
    api.session_end(shop, "Built the checkout", trajectory="Right step")
    drop("projects/shop/journal/2099-01-01.md", "## Brief\n\nBuilt the cart\n\n## Next\n\nWrong step\n")
    status = api.project_status(shop)
    assert status.next == "Right step"
    assert status.last_activity < "2099"
    assert "checkout" in api.journal_read(shop, "latest").card()
    assert "Built the cart" in api.recall(shop, "cart").results[0].text


def test_a_session_saved_where_it_is_tomorrow_counts_by_its_time(shop, drop):
    stamp = f"{datetime.now(UTC) - timedelta(seconds=5):%Y-%m-%dT%H:%M:%S}.000Z"
    tomorrow = datetime.now().astimezone() + timedelta(1)
    drop(f"projects/shop/journal/{tomorrow:%Y-%m-%d}.md", f"---\ncreated: '{stamp}'\n---\n## Next\n\nEast\n")
    assert api.project_status(shop).next == "East"
    api.session_end(shop, "Built the checkout", trajectory="West")
    assert api.project_status(shop).next == "West"


def test_the_board_the_state_and_recall_put_it_behind(shop):
    with ahead(days=400):
        api.session_end(api.Memory(shop.store, "blog"), "Wrote a post")
        api.session_end(shop, "Fixed the rounding of invoices")
        api.journal_state(shop, "write", {"counts": {"tests": 1}})
    with ahead(days=-3):
        right = api.session_end(shop, "Fixed the rounding of invoices")
        api.journal_state(shop, "write", {"counts": {"tests": 2}})
    assert [line.project for line in api.status(shop).projects] == ["shop", "blog"]
    assert api.recall(shop, "rounding invoices").results[0].id == right.id
    assert api.journal_state(shop, "read").data["counts"] == {"tests": 2}


def test_candidates_and_digests_do_not_wait_for_years(shop, drop):
    drop("projects/shop/corrections/a.md", "---\nstatus: candidate\ncreated: 2099-01-01\n---\nnever use yarn")
    with ahead(days=400):
        api.digest_store(shop, "Billing audit", "Invoices are rounded twice.")
    assert api.recall(shop, "yarn").results == []
    assert "expired unconfirmed" in api.dream(shop).card()
    assert "rounded twice" not in api.digest_recall(shop, "billing audit").card()


def test_one_dream_with_a_wrong_clock_blinds_no_later_one(shop):
    with ahead(days=400):
        api.dream(shop)
        shop.store.report("hook prompt", "an old failure")
    api.remember(shop, "We use Postgres for the database.", "decision")
    api.remember(shop, "We use MySQL for the database.", "decision")
    dreamt = api.dream(shop)
    assert len(dreamt.contradictions) == 1
    assert api.dream_reports(shop).reports[0].date == dreamt.date
    assert api.doctor(shop).problems == []
