import html
import re
from datetime import datetime

from agent_recall_core import api
from support.invented_store import add_rule, fill_with
from support.war_room import MARKUP, SECTIONS

SECRET = "ghp_" + "a1B2" * 9


def links_in(page):
    return [html.unescape(link) for link in re.findall(r'<a (?![^>]*download)[^>]*href="([^"]*)"', page)]


def crawl(visitor):
    """Every page that the first one leads to."""
    pages, waiting = {}, [f"/?token={visitor.keys.token}"]
    while waiting:
        if (link := waiting.pop()) not in pages and not link.startswith("#"):
            assert link.startswith("/")
            response = visitor.http.get(link)
            assert response.status_code == 200, link
            pages[link] = response.text
            waiting += links_in(response.text)
    return pages


def test_an_empty_store_says_what_to_do_and_is_not_created(visitor, root):
    for section in SECTIONS:
        assert "data-copy" in visitor.get(section).rpartition("<body>")[2], section
    assert "agent-recall setup" in visitor.read()
    assert not root.exists()


def test_every_link_works_all_text_is_escaped_and_looking_changes_nothing(visitor, shop):
    fill_with(MARKUP, shop)
    before = shop.store.storage.scan()
    pages = crawl(visitor)
    leaves = {"memory", "rule", "forgetting", "export"}
    assert {link[1:].partition("?")[0] for link in pages} == {"", *SECTIONS, *leaves}
    for page in [*pages.values(), visitor.get("memories", q=MARKUP)]:
        assert (page.count("<script"), page.count("<img")) == (1, 0)
    assert all(MARKUP[:60] in visitor.read(name) for name in SECTIONS if name not in ("clients", "stops"))
    assert shop.store.storage.scan() == before


def test_secrets_in_files_written_by_hand_are_not_shown(visitor, drop):
    text = f"The token is {SECRET}"
    drop("projects/shop/journal/2026-01-05.md", f"## Brief\n{text}\n## Next\n{text}\n## Blockers\n{text}")
    drop("projects/shop/palace/rooms/keys/a.md", f"---\ntags: [{SECRET}]\ntitle: {text}\n---\n{text}")
    drop("projects/shop/palace/pipeline/0001--a.md", f"---\ntitle: {text}\n---\n## Goal\n{text}")
    drop("corrections/a.md", f"Never show it. {text}\n\n## Evidence\n- {text}")
    drop("insights/a.md", f"# {text}\n{text}")
    drop("dreams/2026-01-05.md", f"## Learned\n- {text}")
    pages = crawl(visitor)
    assert sum("The token is" in page for page in pages.values()) > 8
    assert [link for link, page in pages.items() if SECRET[:12] in page] == []


def test_odd_files_are_shown(visitor, drop):
    drop("projects/My App & 店/palace/rooms/设计/a.md", "\ufeff# 标题\r\n正文 [[nowhere]]\r\n")
    drop("projects/My App & 店/palace/rooms/设计/README.md", "What this room is for, and [[a]]")
    drop("projects/shop/journal/2026-02-31.md", "---\nbroken: [\n---\nStill here")
    drop("projects/shop/palace/pipeline/empty.md", "")
    drop("corrections/odd.md", "---\ncreated: soon\nguard: 7\n---\nNever guess")
    words = " ".join(map(visitor.words_of, crawl(visitor).values()))
    for part in ("正文", "Still here", "Its file has a problem", "its guard is ignored"):
        assert part in words


def test_the_board_has_next_steps_blockers_phases_and_activity(visitor, shop):
    api.session_end(api.Memory(shop.store, "blog"), "Wrote a post", [], "Publish it")
    api.session_end(shop, "Built the cart", [], "Add payment", blockers="No API keys")
    add_rule(shop, "use pnpm, not npm")
    api.session_start(shop)
    api.pipeline_open(shop, "Checkout", "Pay as a guest")
    page = visitor.read("projects")
    assert page.index("Blocked No API keys Next Add payment") < page.index("Next Publish it")
    assert "Checkout active since" in page
    assert "4 memories and 1 session with rules" in page
    assert "In the last year: 1 memory less" in visitor.read("projects", project="blog")
    today = datetime.now().astimezone().date().isoformat()
    assert "4 memories from" in visitor.read("memories", day=today)


def test_search_opens_a_memory_and_forget_removes_it(visitor, shop, root):
    saved = api.remember(api.Memory(shop.store, "blog"), "We chose Hugo for its speed")
    assert "Nothing matches" in visitor.read("memories", q="hugo", project="shop")
    assert any(saved.id in link for link in links_in(visitor.get("memories", q="hugo")))
    assert "We chose Hugo for its speed" in visitor.read("memory", id=saved.id)
    assert "Forgotten." in visitor.post("forget", id=saved.id)
    assert not any(b"Hugo" in file.read_bytes() for file in root.rglob("*") if file.is_file())
    assert "may have been forgotten" in visitor.read("memory", 404, id=saved.id)


def test_a_section_of_a_hand_written_file_opens_alone(visitor, shop, drop):
    drop("projects/shop/notes.md", "## Cache\nRedis holds carts\n## Queue\nRabbit holds mail")
    page = visitor.read("memory", id=api.recall(shop, "redis").results[0].id)
    assert ("Redis holds carts" in page, "Rabbit" in page) == (True, False)


def test_a_long_list_comes_in_pages(visitor, drop):
    for number in range(45):
        drop(f"projects/shop/journal/2026-01-05--{number:02}.md", f"Entry {number:02}")
    first, second = (re.findall(r"Entry \d\d", visitor.read("memories", skip=skip)) for skip in ("x", "40"))
    assert first + second == [f"Entry {number:02}" for number in reversed(range(45))]
    assert "day" in visitor.read("memories", 400, day="soon")


def test_a_large_palace_is_drawn_in_part(visitor, shop, drop):
    for number in range(60):
        drop(f"projects/shop/palace/rooms/notes/2026-01-05--{number:02}.md", f"Note {number}")
    drop(
        "projects/shop/palace/rooms/goals/a.md", "Be fast: [[notes/2026-01-05--00]] [[notes/2026-01-05--59]]"
    )
    drawn = api.palace_map(shop, 10)
    rooms = {room.slug: room for room in drawn.rooms}
    assert {slug: len(room.shown) for slug, room in rooms.items()} == {"notes": 9, "goals": 1}
    assert {link.target for link in drawn.links} == {rooms["notes"].shown[0].id, "room:notes"}
    assert "61 memories, of which 44 are drawn" in visitor.read("palace")


def test_a_real_dream_is_shown(visitor, shop):
    for name in ("shop", "blog", "wiki"):
        add_rule(api.Memory(shop.store, name), "never commit .env files")
    api.dream(shop)
    assert re.search(
        "Learned .*never commit .env files.* Decayed Nothing. Crystallized", visitor.read("dreams")
    )
