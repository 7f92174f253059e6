"""The War Room in a real Chromium. A module's tests share the browser."""

import os
import threading
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import uvicorn

from agent_recall_core import api
from agent_recall_dashboard.app import create_app
from agent_recall_dashboard.gate import Keys
from agent_recall_layers import loopback
from support.war_room import find_chromium


@pytest.fixture(scope="module")
def playwright():
    return pytest.importorskip("playwright.sync_api")


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    if not (chromium := find_chromium()):
        pytest.skip("chromium must be on PATH")
    with playwright.sync_playwright() as driver:
        environment = os.environ | {"HOME": str(tmp_path_factory.mktemp("browser"))}
        yield driver.chromium.launch(executable_path=chromium, env=environment)


@pytest.fixture
def expect(playwright):
    playwright.expect.set_options(timeout=30_000)
    return playwright.expect


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the policy, or a request to another host."""
    with closing(browser.new_page(color_scheme="light")) as tab:
        faults, hosts = [], set()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        tab.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        yield tab
    assert faults == []
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def shop(repo):
    with closing(api.Store()) as store:
        yield api.Memory(store)


@pytest.fixture
def link(repo):
    """Served by a thread, which spares each test the start of a program."""
    with closing(api.Store()) as store, loopback.listen(0) as listener:
        keys = Keys(listener.getsockname()[1])
        app = create_app(api.Memory(store), keys)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", lifespan="off"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"{keys.origin}/?token={keys.token}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def go(page, link):
    """Opens a section by the menu."""

    def follow(section):
        if page.url == "about:blank":
            page.goto(link)
        page.get_by_role("navigation", name="Sections").get_by_role("link", name=section.capitalize()).click()
        page.wait_for_load_state()

    return follow


@pytest.fixture
def click(page):
    """Presses the first button of that name, and waits for the page that follows."""

    def press(name, within=page):
        with page.expect_navigation():
            within.get_by_role("button", name=name, exact=True).first.click()

    return press


@pytest.fixture
def receipt(page):
    return page.get_by_role("status", name="What was done")
