from pathlib import Path

import pytest

from agent_recall_core import api


@pytest.mark.parametrize(
    ("hint", "kind", "folder"),
    [
        ("qa of a bug", "note", "journal"),
        ("hotfix", "bug_fix", "knowledge"),
        ("error log", "bug_fix", "knowledge"),
        ("schema", "decision", "architecture"),
        ("today's decision", "decision", "decisions"),
        ("session lesson", "insight", "insights"),
        ("progress", "note", "journal"),
    ],
)
def test_a_hint_routes_the_text(shop, hint, kind, folder):
    saved = api.remember(shop, "Orders carry their currency", context=hint)
    assert (saved.kind, Path(saved.path).parent.name) == (kind, folder)


def test_a_contradiction_is_pointed_out(shop):
    old = api.remember(shop, "We use REST for the public API", "decision")
    new = api.remember(shop, "We use GraphQL instead of REST for the public API", "decision")
    assert [each.id for each in new.contradicts] == [old.id]
    assert f"supersede {old.id} {new.id}" in new.card()


def test_a_decision_takes_the_place_of_the_one_it_supersedes(shop):
    def shown():
        return [each.id for each in api.palace_read(shop, "architecture", "api").memories]

    first = api.palace_write(shop, "architecture", "We use REST for the public API", "api")
    second = api.remember(shop, "We use GraphQL instead of REST", supersedes=first.id)
    third = api.remember(shop, "We use gRPC", supersedes=second.id)
    assert (second.contradicts, shown()) == ([], [third.id])
    assert [hit.id for hit in api.recall(shop, "public API").results] == [third.id]

    api.forget(shop, second.id)
    assert [hit.id for hit in api.recall(shop, "public API").results] == [third.id]
    api.forget(shop, third.id)
    assert shown() == [first.id]


def test_a_trail_grows_over_several_checks(shop, everything):
    evidence = [{"factor": "Benchmarks", "direction": "supports", "weight": 0.3}]
    first = api.check(shop, "Move to Zanzibar queues", prior=0, evidence=evidence)
    api.check(shop, decision_id=first.decision_id, prior=0.5, evidence=[api.Evidence("Cost", "weakens")])
    last = api.check(shop, decision_id=first.decision_id, posterior=0.8, outcome="confirmed")

    text = Path(last.path).read_text(encoding="utf-8")
    assert (last.path, Path(last.path).parent.name) == (first.path, "decisions")
    for line in (
        "prior: 0.0",
        "posterior: 0.8",
        "Supports (0.3): Benchmarks",
        "Weakens: Cost",
        "Outcome: confirmed",
    ):
        assert line in text
    api.forget(shop, first.decision_id)
    assert b"zanzibar" not in everything()


def test_finished_trails_say_how_good_the_priors_were(shop):
    outcomes = ("confirmed", "rejected", "partial")
    notes = [api.check(shop, f"Plan {each}", prior=0.9, outcome=each).calibration_note for each in outcomes]
    assert notes == ["", "", "Over 3 finished decisions, priors averaged 90% and 50% came true."]


@pytest.mark.parametrize(
    ("call", "accepted"),
    [
        (lambda shop: api.check(shop, "Goal", prior=1.5), "0 to 1"),
        (lambda shop: api.check(shop, "Goal", evidence=[{"factor": "x", "direction": "up"}]), "weakens"),
        (lambda shop: api.check(shop, "Goal", evidence="fast"), "object"),
        (lambda shop: api.check(shop, human_correction="Never push", decision_id="m0"), "earlier check"),
        (lambda shop: api.remember(shop, "We use gRPC", supersedes="m0"), "shows ids"),
        (lambda shop: api.remember(shop, "We use gRPC", "note", supersedes="m0"), "Only a rule, a decision"),
    ],
)
def test_a_wrong_argument_says_what_is_accepted_and_writes_nothing(shop, root, call, accepted):
    with pytest.raises(api.AgentRecallError, match=accepted):
        call(shop)
    assert not root.exists()
