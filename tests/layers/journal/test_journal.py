import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from agent_recall_core import api

JOURNAL = "projects/shop/journal"


def test_a_day_is_read_whole_or_by_section(shop):
    api.session_end(shop, "Built the cart", trajectory="Add coupons")
    api.journal_write(shop, "## Tax\nPrices include VAT", section="decisions")
    api.journal_capture(shop, "为什么用队列？", "削峰")

    assert re.search(r"(?s)cart.*VAT.*削峰", api.journal_read(shop).content)
    assert api.journal_read(shop, section="decisions").content == "#### Tax\nPrices include VAT"
    assert api.journal_read(shop, "today", "qa").content == "**Q:** 为什么用队列？\n\n**A:** 削峰"
    assert api.journal_read(shop, "2020-01-01").entries == []


def test_the_latest_section_may_be_in_an_old_hand_written_file(shop, drop):
    drop(f"{JOURNAL}/2024-02-01.md", "\ufeff# Day\r\n## Next steps\r\nShip it\r\n## Other\r\nNo\r\n")
    api.journal_capture(shop, "Port?", "8080")

    found = api.journal_read(shop, section="next")

    assert (found.date, found.content) == ("2024-02-01", "Ship it")


def test_search_keeps_to_the_journal_or_a_section_of_it(shop):
    entry = api.session_end(shop, "Webhook retries, webhook signing", trajectory="Document the webhook")
    other = api.session_end(shop, "Webhook logging")
    decision = api.remember(shop, "Every webhook is signed", "decision")

    def found(**options):
        return {hit.id: hit.text for hit in api.journal_search(shop, "webhooks", **options).results}

    assert found().keys() == {entry.id, other.id}
    assert found(section="next") == {entry.id: "Document the webhook"}
    assert decision.id in found(include_palace=True)


def test_forgetting_an_entry_takes_its_copy_in_the_palace(shop, files):
    written = api.journal_write(shop, "Zebras gate the release", palace_room="architecture")
    assert "Zebras" in Path(written.palace_path).read_text(encoding="utf-8")

    api.forget(shop, written.id)

    assert not [path for path, data in files().items() if b"zebra" in data.lower()]


def test_state_adds_to_its_logs_and_replaces_the_plan(shop):
    api.journal_state(shop, "write", '{"completed": ["a"], "next_actions": ["b"], "counts": {"x": 1}}')
    api.journal_state(shop, "write", {"completed": ["b\n```"], "next_actions": ["c"], "counts": {"y": 2}})

    expected = {"completed": ["a", "b\n```"], "next_actions": ["c"], "counts": {"x": 1, "y": 2}}
    assert api.journal_state(shop).data == expected


def test_state_stays_json_when_a_secret_is_taken_out(shop):
    api.journal_state(shop, "write", {"state": {"password": "hunter22", "log": 'password="hunter22" set'}})

    assert "hunter22" not in str(api.journal_state(shop).data["state"])


def test_parallel_state_writes_all_count(cli):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: cli("state", "write", f'{{"completed": [{n}]}}'), range(6)))

    assert sorted(cli.json("state", "read")["data"]["completed"]) == list(range(6))


def test_cold_start_tells_less_the_older_an_entry_is(shop, drop, ago):
    for days, name in ((1, "hot"), (2, "warm"), (7, "tepid"), (8, "frozen")):
        drop(f"{JOURNAL}/{ago(days)}.md", f"## Brief\n{name} brief\n## Observations\n{name} detail")

    start = api.journal_cold_start(shop)

    assert start.counts == {"hot": 1, "warm": 2, "cold": 1}
    assert "hot detail" in start.card()
    assert [entry.text for entry in start.warm] == ["warm brief", "tepid brief"]
    assert "frozen" not in start.card()


def test_archive_keeps_bytes_ids_and_links(shop, drop, ago, files):
    damaged = b"---\ntitle: Fix: it\n---\r\nwalrus"
    drop(f"{JOURNAL}/{ago(8)}.md", "## Brief\r\nOld otter\r\n")
    drop(f"{JOURNAL}/{ago(9)}.md", damaged)
    drop(f"{JOURNAL}/{ago(7)}.md", f"See [[{JOURNAL}/{ago(8)}|then]]")
    before = api.recall(shop, "otter").results[0].id

    assert len(api.journal_archive(shop).archived) == 2

    assert files()[f"{JOURNAL}/archive/{ago(9)}.md"] == damaged
    assert files()[f"{JOURNAL}/archive/{ago(8)}.md"] == b"## Brief\r\nOld otter\r\n"
    assert api.recall(shop, "otter").results[0].id == before
    assert api.journal_read(shop).content == f"See [[{JOURNAL}/archive/{ago(8)}|then]]"
    assert (api.journal_list(shop).total, api.journal_list(shop).archived) == (1, 2)


def test_a_rollup_loses_nothing_and_can_be_repeated(shop, drop, files):
    for day, text in (("01-06", "## Brief\nOtters"), ("01-08", "没有标题的笔记"), ("01-14", "Alone")):
        drop(f"{JOURNAL}/2025-{day}.md", text)
    before = files()
    assert [week.week for week in api.journal_rollup(shop, dry_run=True).weeks] == ["2025-W02"]
    assert files() == before

    api.journal_rollup(shop)
    assert api.journal_rollup(shop).weeks == []
    drop(f"{JOURNAL}/2025-01-09.md", "Late")
    api.journal_rollup(shop)

    links = re.findall(r"!\[\[\./(.+)\]\]", files()[f"{JOURNAL}/2025-W02.md"].decode())
    texts = ["## Brief\nOtters", "没有标题的笔记", "Late"]
    assert [files()[f"{JOURNAL}/{link}.md"].decode() for link in links] == texts
    assert api.journal_read(shop, "2025-W02").content == "\n\n".join(texts)
    assert f"{JOURNAL}/2025-01-14.md" in files()


def test_merge_joins_two_entries_and_the_newer_next_step_stands(shop):
    first = api.session_end(shop, "Cart totals\nDecision: round half up", trajectory="Coupons")
    second = api.session_end(shop, "Coupon codes", trajectory="Checkout")

    api.journal_merge(shop, second.id, Path(first.journal).name)

    assert [entry.id for entry in api.journal_list(shop).entries] == [second.id]
    assert api.journal_search(shop, "totals").results[0].id == second.id
    assert api.status(shop).projects[0].next == "Checkout"
    assert not any(
        "decisions" in path for path in api.context_synthesize(shop, consolidate=True).consolidated
    )


@pytest.mark.parametrize(
    ("arguments", "accepted"),
    [
        (["read", "--date", "2026-13-01"], "2026-03-31"),
        (["write", "text", "--section", "misc"], "decisions"),
        (["capture", "q", "a", "--palace-room", "../.."], "room"),
        (["state", "write", "{oops"], '{"completed"'),
        (["state", "write", "[1]"], "JSON object"),
        (["state", "write", '{"completed": 3}'], "a list"),
        (["state", "erase"], "read, write"),
        (["archive", "--older-than-days", "-1"], "at least 0"),
        (["merge", "a", "b"], "id or a file name"),
        (["saveall", "--date", "soon"], "2026-03-31"),
        (["supersede", "m1", "m2"], "recall"),
        (["alignment-check", "goal", "--category", "mood"], "scope"),
        (["synthesize", "--focus", "all"], "blockers"),
        (["status", "3"], "not on the board"),
        (["projects", "rename", "a", "b"], "The projects are"),
    ],
)
def test_a_wrong_argument_says_what_is_accepted_and_writes_nothing(cli, root, arguments, accepted):
    assert accepted in cli(*arguments, status=1).stderr
    assert not (root / "projects").exists()
