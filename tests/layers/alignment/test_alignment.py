from pathlib import Path

import pytest

from agent_recall_core import api


def contradicted(memory, statement):
    return [found.id for found in api.nudge(memory, statement).contradictions]


def test_nudge_finds_a_rule_until_it_is_retracted(shop):
    rule = api.correct(shop, "Use pnpm, not npm")
    assert contradicted(shop, "Install it with npm") == [rule.id]

    api.corrections_retract(shop, rule.id)

    assert contradicted(shop, "Install it with npm") == []


def test_nudge_reads_the_journal_but_not_other_projects(shop, store):
    api.remember(api.Memory(store, "blog"), "We use MySQL", "decision")
    entry = api.journal_write(shop, "- Ship weekly\n- We use SQLite", section="decisions")

    assert contradicted(shop, "Let's use Postgres") == [entry.id]


def test_nudge_logs_only_a_contradiction_that_the_caller_states(shop):
    api.remember(shop, "We use SQLite", "decision")
    assert api.nudge(shop, "Let's use Postgres").path is None

    logged = api.nudge(shop, "Make it red", past_statement="Keep it calm", question="Which?")

    assert logged.question == "Which?"
    assert "Keep it calm" in Path(logged.path).read_text(encoding="utf-8")


def test_a_superseded_decision_gives_way_to_the_current_one(shop):
    old = api.remember(shop, "We use SQLite", "decision")
    new = api.remember(shop, "We use Postgres", "decision")

    api.supersede(shop, old.id, new.id)

    assert [hit.id for hit in api.recall(shop, "sqlite").results] == [new.id]
    assert contradicted(shop, "Let's use Postgres") == []
    with pytest.raises(api.InputError, match="itself superseded"):
        api.supersede(shop, new.id, old.id)


def test_one_section_of_a_hand_written_log_can_be_superseded(shop, drop):
    drop("projects/shop/palace/rooms/decisions/log.md", "## Data\nWe use SQLite\n## Host\nWe use Heroku\n")
    [old] = contradicted(shop, "We use Postgres")

    api.supersede(shop, old, api.remember(shop, "We use Postgres", "decision").id)

    assert contradicted(shop, "We use Postgres") == []
    assert contradicted(shop, "We use Vercel")


def test_alignment_check_says_when_to_ask_first(shop):
    decision = api.remember(shop, "We use GraphQL, not REST", "decision")

    assert not api.alignment_check(shop, "List the orders", "high").ask_first
    checked = api.alignment_check(shop, "List users", "high", ["A REST endpoint"], unclear="Paging?")

    assert checked.ask_first
    assert [found.id for found in checked.contradictions] == [decision.id]
    assert "Paging?" in Path(checked.path).read_text(encoding="utf-8")


def test_synthesis_shows_goals_contradictions_and_themes(shop):
    api.session_end(shop, "Invoices\nDecision: we use SQLite", trajectory="Export", blockers="No key")
    api.session_end(shop, "More invoices", trajectory="Import")
    api.session_end(shop, "Invoices again\nDecision: we use Postgres")

    found = api.context_synthesize(shop)

    assert [goal.text for goal in found.goals[:2]] == ["Export", "Import"]
    assert [(c.earlier.text, c.later.text) for c in found.contradictions] == [
        ("we use SQLite", "we use Postgres")
    ]
    assert ([point.text for point in found.blockers], found.blocked) == (["No key"], "")
    assert found.themes == ["invoices"]
    assert api.context_synthesize(shop, focus="blockers").decisions == []


def test_consolidation_files_each_thing_once_and_respects_forgetting(shop):
    api.journal_write(shop, "- Prices in cents\n- 订单不可删除", section="decisions")
    api.journal_write(shop, "Waiting for the API key", section="blockers")

    filed = api.context_synthesize(shop, consolidate=True).consolidated
    assert [Path(path).parent.name for path in filed] == ["decisions", "decisions", "blockers"]
    api.forget(shop, next(hit.id for hit in api.recall(shop, "cents").results if hit.kind == "decision"))
    api.journal_write(shop, "None", section="blockers")

    assert api.context_synthesize(shop, consolidate=True).consolidated == []
    assert filed[2] not in [hit.path for hit in api.recall(shop, "API key").results]
