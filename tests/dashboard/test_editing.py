"""The forms, sent as a browser would: they change what they show, and nothing else."""

import json

import pytest

from agent_recall_core import api


def edited(visitor, shop, rule, /, **changes):
    page = visitor.post("edit", **visitor.form("edit", "rule", id=rule.id) | changes)
    return api.corrections_show(shop, rule.id), page


@pytest.mark.parametrize("page", ["rule", "review"])
def test_an_edit_of_an_old_version_is_refused_with_both_texts(visitor, shop, cli, drop, page):
    drop("projects/shop/corrections/a.md", "---\nid: m00000000aa\nstatus: candidate\n---\nnever edit dist/")
    form = visitor.form("edit", page, id="m00000000aa") | {"rule": "never edit build/"}
    cli("corrections", "edit", form["id"], "--rule", "never edit vendor/")
    newer = api.corrections_show(shop, form["id"])
    refusal = visitor.post("edit", 409, **form)
    assert all(text in refusal for text in ("Not saved.", "never edit vendor/", "never edit build/"))
    assert api.corrections_show(shop, form["id"]) == newer
    visitor.post("edit", **visitor.form("edit"))
    assert api.corrections_show(shop, form["id"]).guard_summary == "denies changing `build/`"


@pytest.mark.parametrize("action", ["confirm", "retract"])
def test_a_button_does_not_act_on_words_that_were_not_shown(visitor, shop, drop, action):
    header = "---\nid: m00000000aa\nstatus: candidate\n---\n"
    drop("projects/shop/corrections/a.md", header + "never edit dist/")
    form = visitor.form(action, "review")
    drop("projects/shop/corrections/a.md", header + "never edit anything in src/")
    assert "anything in src/" in visitor.post(action, 409, **form)
    assert api.corrections_show(shop, form["id"]).status == "candidate"


def test_what_was_typed_outlives_a_rule_that_is_gone(visitor, shop):
    rule = api.correct(shop, "never edit dist/")
    form = visitor.form("edit", "rule", id=rule.id) | {"rule": "never edit build/"}
    api.forget(shop, rule.id)
    assert "never edit build/" in visitor.post("edit", 404, **form)


@pytest.mark.parametrize("action", ["warn", "ask", "remind"])
def test_rewording_takes_the_action_in_the_menu(visitor, shop, action):
    rule = api.correct(shop, "never edit dist/")
    for changes in ({"rule": "never edit build/", "action": action}, {"rule": "never edit vendor/"}):
        after, page = edited(visitor, shop, rule, **changes)
        assert after.guard["action"] == action
        assert changes["rule"].split()[-1] in after.guard_summary
        assert f"Its guard {after.guard_summary}" in page


def test_new_words_do_not_harden_the_action_in_the_menu(visitor, shop):
    rule = api.correct(shop, "ask me before you run `terraform apply`")
    after, _ = edited(visitor, shop, rule, rule="never run `terraform destroy`")
    assert after.guard_summary.startswith("asks before `terraform destroy`")


@pytest.mark.parametrize("changes", [{"guard": ""}, {"rule": "keep things tidy"}])
def test_the_loss_of_a_guard_is_announced(visitor, shop, changes):
    after, page = edited(visitor, shop, api.correct(shop, "never use yarn"), **changes)
    assert (after.guard, "It has no guard" in page) == (None, True)


def test_a_first_guard_takes_the_action_in_the_menu(visitor, shop):
    after, _ = edited(visitor, shop, api.correct(shop, "be brief"), rule="never edit dist/", action="warn")
    assert after.guard["action"] == "warn"


def test_an_action_typed_into_the_guard_counts(visitor, shop):
    rule = api.correct(shop, "never use yarn")
    after, _ = edited(visitor, shop, rule, guard='{"command": "yarn", "action": "warn"}')
    assert after.guard["action"] == "warn"


def test_forgetting_shows_what_goes_before_and_after(visitor, shop):
    session = api.session_end(shop, "Did invoices\nDecision: prices are integer cents")
    [note] = api.forget(shop, session.id, dry_run=True).removed
    listed = f"Goes with it {note.text} decision shop {note.id}"
    assert listed in visitor.read("forgetting", id=session.id)
    stale = visitor.form("forget", "forgetting", id=session.id)
    api.palace_write(shop, "goals", "Invoices by March", source=session.id)
    assert "Invoices by March" in visitor.post("forget", 409, **stale)
    done = visitor.post("forget", **visitor.form("forget", "forgetting", id=session.id))
    assert all(text in done for text in ("Forgotten.", note.id, "Invoices by March"))
    assert not api.recall(shop, "invoices cents").results


@pytest.mark.parametrize(
    ("words", "guard", "changes", "headline"),
    [
        ("never edit dist/", None, {}, "The guard stays"),
        ("never edit dist/", None, {"rule": "never edit build/"}, "The guard changes"),
        ("never edit dist/", None, {"rule": "keep things tidy"}, "This removes the guard"),
        ("never edit dist/", None, {"guard": ""}, "This removes the guard"),
        ("never edit dist/", None, {"rule": "ask me before you run `make`"}, "The guard gets milder"),
        ("ask me before you run `make`", None, {"action": "deny"}, "The guard gets stricter"),
        (
            "ask me before you run `make`",
            None,
            {"guard": '{"command": "cmake"}'},
            "The guard changes: it asks",
        ),
        ("be careful", {"command": "make"}, {"rule": "be brief"}, "The words change, but the guard stays"),
        ("be brief", None, {"rule": "ask me before you run `make`"}, "This adds a guard: it asks"),
        ("be brief", None, {"action": "warn"}, "There will be no guard"),
    ],
)
def test_the_preview_is_what_is_saved(visitor, shop, words, guard, changes, headline):
    rule = api.correct(shop, words, guard=guard)
    before = shop.store.storage.scan()
    preview = visitor.post("preview", **visitor.form("edit", "rule", id=rule.id) | changes)
    assert preview.startswith(headline)
    assert shop.store.storage.scan() == before
    after, _ = edited(visitor, shop, rule, **changes)
    assert (json.dumps(after.guard) if after.guard else "no call is checked") in preview


@pytest.mark.parametrize(
    ("guard", "typed", "said"),
    [
        ({"command": "make"}, {"call": "sudo make all"}, "Your call is denied."),
        ({"command": "make"}, {"call": "echo make"}, "Your call passes."),
        ({"command": "git push", "branch": "main"}, {"call": "git push"}, "depending on the branch"),
        ({"reply": "sorry"}, {"call": "So sorry", "call_kind": "reply"}, "Your call is denied."),
        ({"code": "eval"}, {"call": "a.py", "call_kind": "file", "call_text": "eval(x)"}, "is denied."),
        ({"command": "make"}, {"passes": "make all"}, "Should pass `make all`, but does not"),
        ({"command": "make"}, {"guard": '{"comand": 1}'}, "This cannot be saved"),
    ],
)
def test_the_preview_tries_the_guard(visitor, shop, guard, typed, said):
    rule = api.correct(shop, "be careful", guard=guard)
    assert said in visitor.post("preview", **visitor.form("edit", "rule", id=rule.id) | typed)
