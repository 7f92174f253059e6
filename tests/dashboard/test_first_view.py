import random
import time
from datetime import UTC, datetime

import pytest

from agent_recall_core import api
from support.invented_store import add_rule, verdict


def log(shop, rule_id, days_ago=0, **totals):
    shop.store.log(
        [
            verdict(kind, rule_id, days_ago, f"{kind}-{n}")
            for kind, total in totals.items()
            for n in range(total)
        ]
    )


def test_a_rule_shows_its_guard_rate_and_interval(visitor, shop):
    log(shop, add_rule(shop, "use pnpm, not npm"), heeded=15, prevented=4, recurred=1)
    page = visitor.read()
    for part in ("95% held", "19 of 20 occasions", "76% to 99%", "unaided: 75%", "denies `npm`"):
        assert part in page
    assert "today" in page
    assert "15 heeded, 4 prevented, 1 recurred" in page


def test_thin_evidence_gets_no_percentage(visitor, shop):
    rule_id = add_rule(shop, "use pnpm, not npm")
    log(shop, rule_id, shown=30)
    assert "No evidence yet" in visitor.read()
    log(shop, rule_id, heeded=3)
    page = visitor.read()
    assert "Too early to tell" in page
    assert "3 of 3 thin evidence 44–100%" in page
    assert "100% held" not in page


@pytest.mark.parametrize(("times", "days_ago", "is_listed"), [(2, 3, True), (1, 3, False), (5, 40, False)])
def test_a_rule_keeps_coming_back_if_it_recurred_twice_and_lately(visitor, shop, times, days_ago, is_listed):
    log(shop, add_rule(shop, "Keep answers short", 50), days_ago, recurred=times)
    assert ("Keeps coming back" in visitor.read()) == is_listed


def test_the_rates_are_those_of_stats(shop):
    chance = random.Random(3)
    ids = [add_rule(shop, f"never run `tool{n}`", 90) for n in range(4)]
    kinds = ("shown", "heeded", "heeded", "prevented", "recurred", "confirmed")
    sessions = ["", *map(str, range(30))]
    shop.store.log(
        [
            verdict(chance.choice(kinds), chance.choice(ids), chance.uniform(0, 80), chance.choice(sessions))
            for _ in range(200)
        ]
    )
    api.corrections_retract(shop, ids[0])
    record, stats = api.track_record(shop), api.stats(shop)
    assert (record.overall.hold_rate, record.overall.heed_rate) == (
        stats.overall.hold_rate,
        stats.overall.heed_rate,
    )
    assert {each.correction.id: each.verdicts.hold_rate for each in record.rules} == {
        each.id: each.hold_rate for each in stats.rules
    }


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_verdicts_fall_on_the_users_own_day(shop, monkeypatch):
    rule_id = add_rule(shop, "use pnpm, not npm")
    late = datetime(2026, 3, 1, 22, tzinfo=UTC).isoformat()
    shop.store.log([api.Event.of("heeded", rule_id)._replace(at=late)])
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "JST-9")
        time.tzset()
        days = api.track_record(shop).overall.days
    time.tzset()
    assert days == [api.VerdictDay("2026-03-02", 1, 0, 0)]


def test_dates_from_a_wrong_clock_are_drawn_too(visitor, shop):
    rule_id = add_rule(shop, "use pnpm, not npm")
    stamps = ("1970-01-02T00:00:00Z", "2999-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "yesterday")
    shop.store.log([api.Event.of("heeded", rule_id)._replace(at=at) for at in stamps])
    assert "4 of 4 occasions" in visitor.read()


def test_it_neither_scans_nor_reads_other_memories(visitor, shop, drop, monkeypatch):
    add_rule(shop, "use pnpm, not npm")
    drop("projects/shop/journal/note.md", "A note")
    touched, storage = [], shop.store.storage
    for name, real in (("scan", storage.scan), ("read", storage.read)):
        monkeypatch.setattr(storage, name, lambda path="", real=real: touched.append(path) or real(path))
    assert "use pnpm" in visitor.read()
    assert touched
    assert [path for path in touched if "corrections" not in path and path != "events"] == []


def test_choosing_a_project_leaves_its_rules_and_the_global_ones(visitor, shop):
    add_rule(shop, "use pnpm, not npm")
    add_rule(shop, "never force push", everywhere=True)
    add_rule(api.Memory(shop.store, "blog"), "never edit dist/")
    assert "3 active rules" in visitor.read()
    page = visitor.read(project="blog")
    assert ("2 active rules" in page, "pnpm" in page) == (True, False)
    assert "There is no project" in visitor.read(status=404, project="../blog")


def test_guards_that_are_off_are_pointed_out(visitor, cli):
    cli("config", "guards", "off")
    assert "Guards are set to off" in visitor.read()
