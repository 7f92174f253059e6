import time

import pytest

from agent_recall_core import api
from agent_recall_rules.ledger import stop_log
from support.invented_store import add_rule, write_transcript
from support.war_room import MARKUP


def log_stop(shop, rule_id, outcome="prevented", **fields):
    """As the hooks leave one."""
    about = {"at": "2020-03-01T22:05:00.000Z", "project": "shop", "session": "s", "client": "codex"}
    row = {"stop": "one", "rule": rule_id, "call": "npm install", "outcome": outcome, **about, **fields}
    stop_log.append(shop.store.root, [row])
    if outcome in ("prevented", "recurred"):
        shop.store.log([api.Event.of(outcome, rule_id, "shop", "s", f"s{row['stop']}")])


def counts(shop):
    tally = api.stats(shop).overall
    assert api.track_record(shop).overall.hold_rate == tally.hold_rate
    return tally.prevented, tally.recurred, tally.false_stops, tally.hold_rate.n


@pytest.mark.parametrize("outcome", ["prevented", "pending", "approved", "recurred"])
def test_any_stop_can_be_marked_wrong_and_back_again(visitor, shop, outcome):
    log_stop(shop, add_rule(shop, "use pnpm, not npm"), outcome)
    before = counts(shop)
    for _ in range(2):
        assert "You marked it as wrong" in visitor.post("mark", **visitor.form("mark", "stops"))
        assert counts(shop) == (0, 0, 1, 0)
        visitor.post("undo", **visitor.form("undo"))
        assert counts(shop) == before
        assert api.corrections_log(shop).stops[0].outcome == outcome


def test_a_stop_that_is_marked_and_then_overruled_counts_once(visitor, shop, claude):
    add_rule(shop, "use pnpm, not npm")
    session = claude()
    session.prompt("set it up")
    assert session.attempt("npm install").decision == "deny"
    visitor.post("mark", **visitor.form("mark", "stops"))
    assert session.attempt("npm install").decision == "ask"
    session.ran()
    stops = api.corrections_log(shop).stops
    assert counts(shop)[2] == sum(stop.outcome == "overruled" for stop in stops) == len(stops)
    assert "stays a false stop" in visitor.post("undo", 400, **visitor.form("undo"))


def test_each_sessions_held_turn_is_listed_with_what_came_of_it(visitor, shop, claude):
    api.correct(
        shop, "test before you finish", guard={"at": "stop", "changed": "*.py", "without_running": "pytest"}
    )
    for session in (claude(), claude()):
        session.edit("cart.py")
        session.stop()
        session.run("pytest")
        session.stop(again=True)
    assert visitor.read("stops").count("The agent went on, and did what the rule asks.") == 2


def test_a_false_stop_outlasts_its_rule(visitor, shop):
    rule_id = add_rule(shop, "use pnpm, not npm")
    log_stop(shop, rule_id)
    api.mark_stop(shop, "one", rule_id)
    api.corrections_retract(shop, rule_id)
    assert "1 false stop" in visitor.read()


def test_a_project_shows_the_stops_that_happened_in_it(visitor, shop):
    rule_id = add_rule(shop, "use pnpm, not npm", everywhere=True)
    api.remember(api.Memory(shop.store, "blog"), "We chose Hugo")
    log_stop(shop, rule_id, call=MARKUP)
    log_stop(shop, rule_id, stop="two", project="blog", call="npm ci")
    assert all(call in visitor.read("stops") for call in (MARKUP, "npm ci"))
    assert "<img" not in visitor.get("stops")
    assert MARKUP not in visitor.read("stops", project="blog")
    assert "no longer in this machine's log" in visitor.post("mark", 404, stop="three", id=rule_id)


def test_a_rules_page_keeps_its_stops_apart_from_earlier_calls(visitor, shop, home, repo):
    write_transcript(home, repo)  # A call a day, from 45 days ago. The last two break the rule.
    rule_id = add_rule(shop, "don't run `prisma db push`", 8.5)
    log_stop(shop, rule_id, call="prisma db push --force-reset")
    assert "--force-reset" in visitor.read("rule", id=rule_id).partition("Before the rule existed")[0]
    assert "1 of 37 past calls" in visitor.read("replay", id=rule_id)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_times_are_local_and_history_is_in_words(visitor, shop, drop, monkeypatch):
    newer = add_rule(shop, "use bun")
    history = f"history: ['2020-03-01T23:30:00.000Z superseded by {newer}', 'moved by hand']"
    drop("projects/shop/corrections/a.md", f"---\nid: old\nstatus: superseded\n{history}\n---\nuse pnpm")
    log_stop(shop, "old")
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "JST-9")
        time.tzset()
        page = visitor.read("rule", id="old")
    time.tzset()
    assert "2 Mar 2020, 07:05 Codex" in page
    assert "2 Mar 2020, 08:30 Replaced by “use bun”. moved by hand" in page
