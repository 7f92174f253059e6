import json

import pytest

from agent_recall_core import api
from support.invented_store import add_rule, write_transcript


@pytest.fixture
def candidate(shop):
    quote = "wait, don't run `prisma db push` here"
    return api.corrections_show(shop, add_rule(shop, "don't run `prisma db push`", 0, "candidate", quote))


def form_of(rule, /, **changes):
    return {"id": rule.id, "rule": rule.rule, "guard": json.dumps(rule.guard), "action": "deny", **changes}


def test_the_queue_holds_live_candidates_with_what_was_said(visitor, shop, candidate):
    add_rule(shop, "never edit dist/")
    add_rule(shop, "never edit vendor/", 45, "candidate")
    page = visitor.read("review")
    assert "wait, don't run `prisma db push` here" in page
    assert "never edit" not in page


def test_what_the_guard_would_have_stopped(visitor, candidate, home, repo):
    assert "No past session" in visitor.read("replay", id=candidate.id)
    write_transcript(home, repo)
    page = visitor.read("replay", id=candidate.id)
    assert "2 of 38 past calls" in page
    assert "prisma db push --accept-data-loss" in page


@pytest.mark.parametrize(("action", "decision"), [("confirm", "deny"), ("retract", "pass")])
def test_deciding_empties_the_queue(visitor, shop, candidate, action, decision):
    page = visitor.post(action, id=candidate.id, **{"from": "review"})
    assert f"{action.capitalize()}ed: don't run" in page
    assert "Nothing to review" in page
    assert api.check_action(shop, "prisma db push").decision == decision


@pytest.mark.parametrize(
    ("changes", "summary"),
    [
        ({"rule": "never run `prisma migrate reset`"}, "denies `prisma migrate reset`"),
        ({"guard": '{"command":\r\n "prisma"}'}, "denies `prisma`"),
        ({"action": "ask"}, "asks before `prisma db push`"),
        ({"guard": "", "action": "ask"}, ""),
    ],
)
def test_editing(visitor, shop, candidate, changes, summary):
    visitor.post("edit", **form_of(candidate, **changes))
    edited = api.corrections_show(shop, candidate.id)
    assert (edited.guard_summary, edited.status) == (summary, "candidate")


def test_save_and_confirm(visitor, shop, candidate):
    visitor.post("edit", **form_of(candidate, rule="不要运行 `prisma db push`", confirm="yes"))
    edited = api.corrections_show(shop, candidate.id)
    assert (edited.rule, edited.status) == ("不要运行 `prisma db push`", "active")


@pytest.mark.parametrize(
    "changes", [{"rule": "Better words", "guard": '{"comand": 1'}, {"rule": " "}, {"rule": "long " * 500}]
)
def test_a_refused_edit_keeps_the_rule_and_what_was_typed(visitor, shop, candidate, changes):
    page = visitor.post("edit", 400, **form_of(candidate, **changes, confirm="yes"))
    assert "Not saved." in page
    assert all(typed.strip() in page for typed in changes.values())
    assert api.corrections_show(shop, candidate.id) == candidate


def test_a_retracted_rule_can_be_brought_back(visitor, shop):
    rule_id = add_rule(shop, "use pnpm, not npm")
    assert "Make it active" in visitor.post("retract", id=rule_id)
    assert "Ended: 1 rule" in visitor.read()
    visitor.post("confirm", id=rule_id)
    assert api.check_action(shop, "npm install").decision == "deny"


@pytest.mark.parametrize("action", ["confirm", "retract", "edit", "forget"])
def test_an_id_that_is_gone_is_explained(visitor, action):
    assert "has the id 'gone'" in visitor.post(action, 404, id="gone")
