"""Merging, consolidating and forgetting neither lose text nor repeat it."""

from pathlib import Path

import pytest

from agent_recall_core import api


@pytest.fixture
def week(shop):
    """The page of a week of three hand-written days."""
    folder = Path(api.journal_write(shop, "Today").path).parent
    (folder / "2020-09-01.md").write_text("# Day\n\nCart")
    (folder / "2020-09-02.md").write_text("---\nmood: calm\n---\n\n# Day\n\nCoupons")
    (folder / "2020-09-03.md").write_text("# Day\n\nCheckout")
    return Path(api.journal_rollup(shop).weeks[0].path)


def test_a_page_embeds_merged_entries_once(shop, week):
    api.journal_merge(shop, "2020-09-01", "2020-09-02")

    assert week.read_text().count("![[") == 2


@pytest.mark.parametrize("target", ["2020-09-01", "2020-09-03"])
def test_merge_keeps_the_date_and_front_matter_of_the_source(shop, week, target):
    text = Path(api.journal_merge(shop, target, "2020-09-02").path).read_text(encoding="utf-8")

    assert "## 2020-09-02\n\n# Day\n\nCoupons" in text
    assert "mood: calm" in text


def test_forget_keeps_a_sentence_that_links_to_the_entry(shop, week):
    week.write_text(week.read_text() + "\nA hard week, see [[./archive/2020-09-03|Thursday]].\n")

    api.forget(shop, api.journal_read(shop, "2020-09-03").entries[0].id)

    assert "A hard week, see Thursday." in week.read_text()
    assert "2020-09-03" not in week.read_text()


def test_a_decision_that_sessions_repeat_is_filed_once(shop):
    first = api.remember(shop, "Use RabbitMQ for the queue", "decision")
    for work in ("Built the producer", "Built the consumer"):
        api.session_end(shop, f"{work}\nDecision: Use RabbitMQ for the queue")

    found = api.nudge(shop, "Use Kafka for the queue").contradictions
    assert [each.id for each in found] == [first.id]

    api.remember(shop, "Use Kafka for the queue", "decision", supersedes=first.id)
    api.context_synthesize(shop, consolidate=True)
    assert api.nudge(shop, "Use Kafka for the queue").contradictions == []
