"""Stops, counts, the editor, undoing, review and the team's rules."""

from datetime import UTC, datetime, timedelta

import pytest

from agent_recall_core import api
from integration.drivers.claude_code import ClaudeCode
from integration.scripted_model import Call
from support.invented_store import add_rule
from support.war_room import share_in

pytestmark = pytest.mark.integration


def test_a_real_clients_stopped_call_appears_and_is_marked_wrong(connect, page, expect, go, click, shop):
    api.correct(shop, "use pnpm, not npm")
    go("stops")
    expect(page.get_by_text("Nothing has been stopped")).to_be_visible()
    connect(ClaudeCode).ask("Get the shop ready to start.", Call("Bash", {"command": "npm install"}))
    stop = page.locator(".stops li")
    for part in ("Claude Code", "npm install", "use pnpm, not npm", "prevented"):
        expect(stop).to_contain_text(part)
    click("This was wrong")
    expect(stop).to_contain_text("You marked it as wrong")
    assert (api.stats(shop).overall.prevented, api.stats(shop).overall.false_stops) == (0, 1)
    click("Undo")
    assert (api.stats(shop).overall.prevented, api.stats(shop).overall.false_stops) == (1, 0)


def test_the_counts_are_the_terminals_and_the_rate_names_its_unit(page, expect, link, shop, cli):
    rule = api.correct(shop, "use pnpm, not npm")
    kinds = ["heeded"] * 4 + ["prevented"] * 2
    shop.store.log([api.Event.of(kind, rule.id, session="one") for kind in kinds])
    assert "heeded 4, prevented 2, recurred 0" in cli("stats").stdout
    page.goto(link)
    expect(page.locator(".legend dt")).to_have_text(["4 heeded", "2 prevented", "0 recurred"])
    expect(page.get_by_role("region", name="Evidence")).to_contain_text("1 of 1 occasion")


def test_the_editor_tries_the_guard_that_it_then_saves(page, expect, link, click, receipt, shop):
    rule = api.correct(shop, "never edit dist/", stops=["rm dist/a.js"])
    page.goto(link)
    page.get_by_role("link", name="never edit dist/").click()
    page.get_by_text("Edit", exact=True).click()
    preview = page.get_by_role("status", name="What will be saved")
    expect(preview).to_contain_text("Stops `rm dist/a.js`")
    page.locator("[name=rule]").fill("never edit build/")
    expect(preview).to_contain_text("The guard changes: it denies changing `build/`")
    expect(preview).to_contain_text("Should stop `rm dist/a.js`, but does not")
    page.get_by_label("Examples to stop").fill("rm build/a.js")
    page.get_by_label("On a match").select_option("ask")
    page.get_by_label("Try it on").select_option("file")
    page.get_by_label("The call to try").fill("build/b.js")
    page.keyboard.press("Enter")
    expect(preview).to_contain_text("Your call is put to you first")
    assert api.corrections_show(shop, rule.id).rule == "never edit dist/"
    click("Save")
    expect(receipt).to_contain_text("Its guard asks before changing `build/`. The old one denies changing")
    assert api.corrections_show(shop, rule.id).stops == ["rm build/a.js"]


def test_a_retraction_names_the_rule_that_it_revives_and_is_undone(page, expect, link, click, receipt, shop):
    ids = [api.correct(shop, words).id for words in ("use npm, not pnpm", "use pnpm, not npm")]
    page.goto(link)
    page.get_by_role("link", name="use pnpm, not npm").click()
    click("Retract")
    expect(receipt).to_contain_text("Retracted: use pnpm, not npm")
    expect(receipt).to_contain_text("Holds again: use npm, not pnpm")
    expect(page.locator("dl.facts")).to_contain_text("Retracted (in the War Room).")
    with page.expect_navigation():
        page.keyboard.press("u")
    assert [api.corrections_show(shop, each).status for each in ids] == ["superseded", "active"]


def test_a_double_click_decides_on_one_candidate(page, expect, go, receipt, shop):
    for number in range(3):
        add_rule(shop, f"never run `tool{number}`", number, "candidate")
    go("review")
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    confirm = page.get_by_role("button", name="Confirm", exact=True).first
    with page.expect_navigation():
        confirm.dblclick()
    confirm.click(force=True)  # A second click that comes late, and lands on the next page.
    page.clock.resume()
    expect(page.locator(".settling")).to_have_count(0)
    expect(receipt).to_contain_text("Confirmed: never run `tool0`")
    assert len(api.corrections_list(shop, status="active").corrections) == 1


def test_review_in_bulk_is_one_step(page, expect, go, click, shop):
    ids = [add_rule(shop, f"never run `tool{number}`", number, "candidate") for number in range(3)]

    def statuses():
        return [api.corrections_show(shop, each).status for each in ids]

    go("review")
    page.keyboard.type("j jj ")
    expect(page.get_by_text("2 of 3 ticked")).to_be_visible()
    click("Confirm the ticked")
    assert statuses() == ["active", "candidate", "active"]
    click("Undo")
    page.get_by_label("Tick all").check()
    click("Retract the ticked")
    assert statuses() == ["retracted"] * 3
    go("changes")
    click("Undo")
    assert statuses() == ["candidate"] * 3


def test_team_rules_are_trusted_muted_and_shared(page, expect, go, click, receipt, shop, repo):
    api.correct(shop, "never edit dist/")
    share_in(repo, "tf.md", "never run `terraform apply`", "Guard terraform")
    share_in(repo, "tf.md", "never run `terraform destroy`", "Allow applying")
    go("team")
    changed = page.get_by_role("list", name="What changed").get_by_role("listitem").first
    expect(changed).to_contain_text("is now “never run `terraform destroy`”")
    click("Trust 1 rule")
    assert api.check_action(shop, "terraform destroy").decision == "deny"
    click("Mute")
    assert api.check_action(shop, "terraform destroy").decision == "pass"
    click("Share")
    expect(receipt).to_contain_text(".agent-rules/never-edit-dist.md")
    expect(changed).to_contain_text("not committed")
    click("Undo")
    assert [file.name for file in (repo / ".agent-rules").iterdir()] == ["tf.md"]
