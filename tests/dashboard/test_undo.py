"""An action says all that it did, and its Undo takes back that very action."""

import pytest

from agent_recall_core import api
from support.invented_store import add_rule


def act(visitor, action, rule_id, /, **changes):
    """Returns the page's words, and the form that undoes it."""
    words = visitor.post(action, **visitor.form(action, "rule", id=rule_id) | changes)
    return words, visitor.form("undo")


def test_a_later_change_to_another_rule_stays(visitor, shop):
    first = add_rule(shop, "never edit dist/")
    _, undo = act(visitor, "retract", first)
    second = add_rule(shop, "never use yarn")
    assert "Undone. Holds again: never edit dist/" in visitor.post("undo", **undo)
    assert [api.corrections_show(shop, each).status for each in (first, second)] == ["active", "active"]


@pytest.mark.parametrize(
    ("later", "status", "reason"),
    [
        (
            lambda shop, rule_id: api.corrections_edit(shop, rule_id, rule="use bun"),
            400,
            "changed again since",
        ),
        (lambda shop, rule_id: api.correct(shop, "use npm, not pnpm"), 400, "against the newer rule"),
        (lambda shop, rule_id: api.undo(shop), 404, "undone already"),
        (lambda shop, rule_id: api.forget(shop, rule_id), 404, "forgotten|no longer in"),
    ],
)
def test_an_undo_that_can_no_longer_be_done_says_why(visitor, shop, later, status, reason):
    rule_id = add_rule(shop, "use pnpm, not npm")
    _, undo = act(visitor, "retract", rule_id)
    later(shop, rule_id)
    before = api.corrections_list(shop, all=True)
    refusal = visitor.post("undo", status, **undo)
    assert any(words in refusal for words in reason.split("|"))
    assert api.corrections_list(shop, all=True) == before


def test_an_edit_is_undone_with_its_guard_and_examples(visitor, shop):
    rule = api.correct(shop, "never edit dist/", stops=["echo a\nrm dist/a", {"path": "dist/b"}])
    before = api.corrections_show(shop, rule.id)
    assert "Nothing changed" in visitor.post("edit", **visitor.form("edit", "rule", id=rule.id))
    words, undo = act(visitor, "edit", rule.id, rule="never edit build/", stops="rm build/a", action="warn")
    assert "It used to read “never edit dist/”" in words
    assert "Examples saved" in words
    visitor.post("undo", **undo)
    assert api.corrections_show(shop, rule.id) == before


@pytest.mark.parametrize(
    ("everywhere", "words", "said"),
    [
        (False, "use npm, not pnpm", "Replaced, and no longer holds: use pnpm, not npm"),
        (True, "use npm, not pnpm", "It is global, and no longer holds in the project"),
        (False, "use npm in legacy/", "It does not hold in `legacy/`"),
    ],
)
def test_confirming_says_what_became_of_other_rules(visitor, shop, drop, everywhere, words, said):
    add_rule(shop, "use pnpm, not npm", everywhere=everywhere)
    drop("projects/shop/corrections/a.md", f"---\nid: m00000000aa\nstatus: candidate\n---\n{words}")
    page, undo = act(visitor, "confirm", "m00000000aa")
    assert said in page
    visitor.post("undo", **undo)
    assert api.check_action(shop, "cd legacy && npm install").decision == "deny"


def test_a_form_that_is_sent_twice_acts_once(visitor, shop):
    form = visitor.form("retract", "rule", id=add_rule(shop, "never edit dist/"))
    assert visitor.post("retract", **form) == visitor.post("retract", **form)
    undo = visitor.form("undo")
    assert visitor.post("undo", **undo) == visitor.post("undo", **undo)
    assert api.corrections_show(shop, form["id"]).status == "active"


def test_one_stale_candidate_holds_up_the_batch(visitor, shop):
    ids = [add_rule(shop, f"never run `tool{number}`", 0, "candidate") for number in range(2)]
    form = {f"chosen:{each}": api.rule_version(shop, each) for each in ids} | {"from": "review"}
    api.corrections_edit(shop, ids[1], rule="never run `git`")
    assert "never run `git`" in visitor.post("decide", 409, decision="confirm", **form)
    assert not api.corrections_list(shop, status="active").corrections
    assert "Tick at least one" in visitor.post("decide", 400, decision="confirm")


def test_no_receipt_quotes_what_was_forgotten(visitor, shop):
    rule_id = add_rule(shop, "never edit dist/")
    act(visitor, "retract", rule_id)
    assert "dist/" in visitor.read("changes")
    visitor.post("forget", id=rule_id)
    assert "dist/" not in visitor.read("changes")
