"""stats, reflect, predict-loo and replay."""

import json

import pytest

from agent_recall_core.api import Rate
from support.programs import make_repository


@pytest.fixture
def rule(drop):
    def write(rule_id, text, day, project="shop", context="", status="active"):
        body = f"{text}\n\n## Evidence\n\n- {day}: {context} {text}"
        drop(
            f"projects/{project}/corrections/{rule_id}.md",
            f"---\nid: {rule_id}\ncreated: {day}\nstatus: {status}\n---\n{body}",
        )

    return write


@pytest.fixture
def log(drop):
    def write(*events):
        keys = ("type", "subject", "session", "at")
        rows = (
            {"id": str(number), **dict(zip(keys, event.split(), strict=False))}
            for number, event in enumerate(events, 1)
        )
        drop("events/test.jsonl", "".join(json.dumps(row) + "\n" for row in rows))

    return write


def test_the_interval_is_wilsons():
    rate = Rate.of(8, 10)
    assert (rate.value, rate.low, rate.high) == pytest.approx((0.8, 0.490, 0.943), abs=0.001)
    assert Rate.of(0, 0).value is None


def test_rates_count_sessions_by_their_worst_outcome(memory, rule, log):
    rule("pnpm", "use pnpm", "2026-01-01")
    rule("idle", "be brief", "2026-01-01")
    log(
        *(f"shown pnpm s{number}" for number in range(1, 5)),
        *("heeded pnpm s1", "heeded pnpm s1", "prevented pnpm s2", "heeded pnpm s2", "recurred pnpm s3"),
        "shown idle s1",
    )
    stats = memory.stats()
    pnpm = stats.rules[0]
    assert (pnpm.shown, pnpm.heeded, pnpm.prevented, pnpm.recurred, pnpm.unknown) == (4, 3, 1, 1, 1)
    rates = (pnpm.heed_rate, pnpm.hold_rate, pnpm.precision, stats.overall.precision, stats.verdict_coverage)
    assert [(rate.hits, rate.n) for rate in rates] == [(1, 3), (2, 3), (1, 4), (1, 5), (1, 2)]
    assert "33% (1/3; 6% to 79%)" in stats.card()

    memory.corrections_retract("pnpm")
    assert memory.stats().overall == stats.overall


def test_phantoms_are_violations_on_a_later_day_and_reflection_starts_a_new_count(memory, rule, log):
    rule("main", "never push to main", "2026-01-01")
    rule("prod", "never deploy to production", "2026-01-03", project="blog")
    earlier = ("recurred main s1 2026-01-01T20:00:00Z", "recurred main s2 2026-01-02T09:00:00Z")
    log(*earlier)
    [group] = memory.reflect().classes
    assert (group.name, group.projects, group.recurred, group.phantoms) == (
        "publish_gate",
        ["blog", "shop"],
        2,
        1,
    )

    broader = memory.reflect("publish_gate", "Nothing leaves this machine without my word").written
    assert broader.project == ""
    assert [(group.broader_rule, group.phantoms_since) for group in memory.stats().classes] == [
        (broader.id, 0)
    ]
    log(*earlier, "recurred prod s3 2999-01-01T00:00:00Z")
    assert memory.stats().classes[0].phantoms_since == 1


def test_the_briefing_says_when_a_reflection_is_due_or_a_rule_keeps_breaking(memory, rule, log):
    rule("main", "never push to main", "2026-01-01")
    memory.config("reflect_every", 3)
    assert ["reflection" in memory.session_start().health for _ in range(4)] == [False] * 3 + [True]
    memory.reflect()
    assert memory.session_start().health == ""
    log(*["recurred main s1"] * 3)
    assert "1 rule broken again" in memory.session_start().health


def test_predict_loo_reports_both_denominators_and_cannot_confirm_itself(memory, rule):
    rule("one", "validate invoice totals on the server", "2026-01-01")
    rule("hit", "round invoice totals to cents", "2026-01-02", context="Recompute the invoice totals.")
    rule("gone", "cache avatar images at the edge", "2026-01-01", status="retracted")
    rule("miss", "compress avatar images", "2026-01-03")
    rule("same-day", "log invoice totals", "2026-01-01", context="Show the invoice totals.")
    result = memory.predict_loo()
    assert [(rate.hits, rate.n) for rate in (result.precision, result.recall, result.recall_active)] == [
        (1, 1),
        (1, 2),
        (1, 1),
    ]


def test_replay_shows_what_would_have_been_stopped_and_counts_nothing(memory, claude, home):
    here, elsewhere = claude(), claude(make_repository(home / "code" / "blog"))
    for command in ("npm install", "pnpm install", "echo npm"):
        here.record_call(command=command)
    elsewhere.record_call(command="npm ci")
    assert [call.call for call in memory.corrections_replay("never use pnpm").stopped] == ["pnpm install"]
    rule = memory.correct("use pnpm, not npm")
    replay = memory.corrections_replay(rule.id)
    assert (replay.calls, [call.call for call in replay.stopped]) == (3, ["npm install"])
    assert memory.corrections_replay(transcripts=[elsewhere.transcript]).stopped_count == 1
    assert memory.corrections_show(rule.id).prevented_count == 0


def test_checks_in_one_session_show_a_rule_once(memory):
    memory.correct("use pnpm")
    memory.session_start()
    for _ in range(3):
        memory.check("install the packages")
    assert memory.stats().overall.shown == 1
