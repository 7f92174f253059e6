"""Searching, days, markdown, the palace, dreams and exporting."""

import json

import pytest

from agent_recall_core import api
from support.invented_store import add_rule

pytestmark = pytest.mark.integration


def choose(page, project):
    page.get_by_title("Choose a project").click()
    page.locator(".scope").get_by_role("link", name=project).click()


def test_a_search_survives_an_action_and_a_change_of_project(page, expect, link, click, shop):
    add_rule(shop, "never flush redis")
    api.remember(api.Memory(shop.store, "blog"), "Redis caches the feed")
    page.goto(link)
    page.keyboard.type("/redis\n")
    page.get_by_role("link", name="never flush redis").click()
    click("Retract")
    page.get_by_role("link", name="Back to the results").click()
    choose(page, "blog")
    expect(page.get_by_role("searchbox")).to_have_value("redis")
    expect(page.locator(".hit")).to_contain_text(["Redis caches the feed"])


def test_a_search_says_what_it_folded(page, expect, link, drop):
    for name in ("a", "b"):
        drop(f"projects/shop/palace/rooms/notes/{name}.md", "Carts live in Redis for thirty days")
    page.goto(link)
    page.keyboard.type("/redis\n")
    expect(page.get_by_text("1 similar result is folded into this one")).to_be_visible()
    page.get_by_role("link", name="open").click()
    expect(page.locator("article")).to_contain_text("Carts live in Redis")


def test_days_by_date_and_by_keyboard(page, expect, go, drop, shop):
    for day in ("2020-01-05", "2020-01-09"):
        drop(f"projects/shop/journal/{day}.md", f"Worked on {day}")
    api.remember(shop, "We chose Hugo")
    go("projects")
    page.locator(".calendar [tabindex='0']").press("Enter")
    expect(page.locator(".hit")).to_contain_text(["We chose Hugo"])
    page.get_by_label("Day", exact=True).fill("2020-01-07")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing was saved on this day")).to_be_visible()
    for key, day in (("[", "2020-01-05"), ("]", "2020-01-09")):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator(".hit")).to_contain_text([f"Worked on {day}"])


def test_a_memory_is_markdown_that_loads_nothing(page, expect, go, drop):
    text = "We **chose** it\n\n- one\n\n|a|\n|-:|\n|1|\n\n![x](https://example.invalid/x.png) <u>raw</u>"
    drop("projects/shop/palace/rooms/notes/a.md", text)
    go("memories")
    page.locator(".hit").click()
    body = page.locator("article")
    expect(body.locator("strong, li, td")).to_have_text(["chose", "one", "1"])
    expect(body).to_contain_text("<u>raw</u>")
    expect(body.locator("img, u")).to_have_count(0)


def test_the_palace_fits_a_phone_and_can_be_read(page, go, shop):
    for room in ("goals", "architecture"):
        api.palace_write(shop, room, f"Carts and {room} " + "are kept in Redis for thirty days " * 3)
    page.set_viewport_size({"width": 390, "height": 800})
    go("palace")
    boxes = [label.bounding_box() for label in page.locator(".graph:visible text").all()]
    assert len(boxes) == 4
    assert all(0 <= box["x"] <= 390 - box["width"] and box["height"] >= 12 for box in boxes)


def test_a_chosen_project_filters_the_dreams(page, expect, go, shop):
    add_rule(shop, "never edit dist/", 40, "candidate")
    add_rule(api.Memory(shop.store, "blog"), "never edit public/", 40, "candidate")
    api.dream(shop)
    go("dreams")
    expect(page.locator(".dream")).to_contain_text("dist/")
    choose(page, "blog")
    expect(page.locator(".dream")).not_to_contain_text("dist/")
    expect(page.locator(".dream")).to_contain_text("public/")


def test_an_export_holds_what_the_page_says(page, expect, go, shop):
    add_rule(shop, "never edit dist/", quote="a private aside")
    add_rule(api.Memory(shop.store, "blog"), "never edit public/")
    go("export")
    choose(page, "shop")
    expect(page.get_by_text("The export holds 1 memory of shop")).to_be_visible()
    saved = {}
    for name in ("Download the page", "Download the rules"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        saved[download.value.suggested_filename] = download.value.path().read_text(encoding="utf-8")
    assert [row["rule"] for row in json.loads(saved["rules.json"])] == ["never edit dist/"]
    assert "never edit dist/" in saved["war-room.html"]
    assert not any(words in saved["war-room.html"] for words in ("public/", "private aside", "token="))
