"""The first view, keys, safety, themes and the command."""

import json
import re
import signal
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from agent_recall_core import api
from support import invented_store
from support.programs import script
from support.war_room import MARKUP, SECTIONS, running

pytestmark = pytest.mark.integration


def test_a_correction_from_its_prompt_to_its_evidence(page, expect, claude):
    with running() as link:
        page.goto(link)
        expect(page.get_by_text("No rules yet")).to_be_visible()
        session = claude()
        session.prompt("no, use pnpm, not npm")
        assert session.attempt("npm install").decision == "deny"
        expect(page.get_by_role("img", name="0 heeded, 1 prevented, 0 recurred")).to_have_count(2)
        expect(page.get_by_text("Too early to tell")).to_be_visible()
    expect(page.get_by_text("The server has stopped")).to_be_visible()


def test_reviewing_by_keyboard_alone(page, expect, link, shop, home, repo):
    rules = ("don't run `prisma db push`", "never edit dist/", "Shorter intros")
    ids = [invented_store.add_rule(shop, words, age, "candidate") for age, words in enumerate(rules)]
    invented_store.write_transcript(home, repo)
    page.goto(link)

    def press(*keys):
        for key in keys[:-1]:
            page.keyboard.press(key)
        with page.expect_navigation():
            page.keyboard.press(keys[-1])

    press("2")
    expect(page.get_by_text("2 of 38 past calls")).to_be_visible()
    press("x", "j", "c")  # With nothing chosen, the first does nothing.
    press("j", "j", "x")
    page.keyboard.type("je")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("never edit build/")
    press(*["Tab"] * 8, "Enter")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    after = [api.corrections_show(shop, each) for each in ids]
    assert [rule.status for rule in after] == ["active", "active", "retracted"]
    assert after[1].guard_summary == "denies changing `build/`"


def test_search_open_and_forget(page, expect, link, shop):
    api.remember(shop, "We chose GraphQL over REST")
    page.goto(link)
    page.keyboard.type("/graphql\n")
    page.get_by_role("link", name="We chose GraphQL").click()
    page.get_by_text("Forget", exact=True).click()
    assert api.recall(shop, "graphql").results
    page.get_by_role("button", name="Forget it for good").click()
    expect(page.get_by_text("Forgotten.")).to_be_visible()
    assert not api.recall(shop, "graphql").results


def test_a_rule_that_changed_under_the_editor(page, expect, link, shop, cli):
    rule = api.correct(shop, "never edit dist/")
    page.goto(link)
    page.get_by_role("link", name="never edit dist/").click()
    page.get_by_text("Edit", exact=True).click()
    page.locator("[name=rule]").fill("never edit build/")
    cli("corrections", "edit", rule.id, "--rule", "never edit vendor/")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("never edit vendor/")
    expect(page.locator("[name=rule]")).to_have_value("never edit build/")
    assert api.corrections_show(shop, rule.id).rule == "never edit vendor/"


def test_an_editor_that_arrives_open_is_previewed_once_the_page_is_whole(page, expect, link, shop):
    def open_and_slow_to_parse(route):
        response = route.fetch()
        html = response.text().replace('<details class="opens', '<details open class="opens')
        padding = f"<div hidden>{'<i></i>' * 50_000}</div>"
        route.fulfill(
            response=response, body=html.replace('<div class="preview', f'{padding}<div class="preview')
        )

    api.correct(shop, "never edit dist/")
    page.goto(link)
    address = page.get_by_role("link", name="never edit dist/").evaluate("link => link.href")
    page.route(lambda url: url == address, open_and_slow_to_parse)
    page.goto(address)
    expect(page.locator(".preview")).to_contain_text("dist")


def test_markup_stays_text_and_fits_a_narrow_window(page, expect, link, go, shop, cli, repo):
    invented_store.fill_with(f"{MARKUP} {'W' * 120}", shop)
    cli("dashboard", "--export", "page.html", "--all-projects")
    page.set_viewport_size({"width": 360, "height": 700})
    for address in (link, (repo / "page.html").as_uri()):
        page.goto(address)
        for section in (name for name in SECTIONS if address == link or name not in ("stops", "team")):
            go(section)
            if section not in ("clients", "stops"):
                shown = page.get_by_text("<script>window.ran").filter(visible=True)
                expect(shown.first).to_be_visible()
            assert page.evaluate("window.ran") is None
            assert page.locator("body script, img, [href^=javascript]").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), section


def test_the_theme_follows_the_system_until_one_is_chosen(page, link):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    page.goto(link)
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.keyboard.press("t")
    page.reload()
    assert not is_dark()


def test_the_export_works_offline(page, expect, go, cli, root, repo):
    invented_store.fill(root)
    cli("dashboard", "--export", "page.html", "--all-projects")
    page.context.set_offline(True)
    page.goto((repo / "page.html").as_uri())
    expect(page.get_by_text("130 of 137 occasions")).to_be_visible()
    go("palace")
    node = page.locator(".graph:visible a", has_text="Guests can pay")
    node.locator("text").hover()
    expect(page.locator(".graph a.lit")).to_have_count(5)  # Itself, its room and three links.
    node.locator("text").click()
    expect(page.locator("details[open]")).to_contain_text("Guests can pay without an account")
    page.get_by_role("searchbox").fill("redis carts")
    expect(page.locator("#memories details:visible")).to_have_count(1)


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on port {port}" in cli("dashboard", "--port", port, status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell script and SIGINT")
def test_it_opens_a_browser_and_stops_quietly(repo, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho Opening\necho "$1" > {opened}.new\nmv {opened}.new {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    command = [script("agent-recall"), "dashboard", "--port", "0", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            deadline = time.monotonic() + 60
            while not opened.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            given = opened.read_text(encoding="utf-8").strip()
            with build_opener(ProxyHandler({})).open(given) as response:
                reached = response.url
        finally:
            process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    assert given != reached == json.loads(output)["url"]
    assert reached.startswith("http://127.0.0.1:")
    assert (process.returncode, "Traceback" in errors) == (0, False)
