from pathlib import Path

import pytest

from agent_recall_core import api


def edges(memory):
    return {(edge.source, edge.target, edge.type) for edge in api.graph_read(memory).edges}


def text_of(written):
    return Path(written.path).read_text(encoding="utf-8")


def test_links_fan_out_and_resolve_in_either_vault(shop, dead_links):
    target = api.palace_write(shop, "architecture", "Postgres holds orders", "db")
    text = (
        f"See [[blockers]], [[architecture/db#Setup|the database]], [[db]], [[{target.id}]], [[goals/later]]"
    )
    written = api.palace_write(shop, "goals", text, "launch", ["knowledge"])

    assert {"blockers", "knowledge", "architecture/db"} <= set(written.updated)
    assert api.palace_read(shop, "blockers").referenced_by == ["goals/launch"]
    assert api.palace_read(shop, "architecture").memories[0].linked == ["goals/launch"]
    assert api.graph_connected_rooms(shop, "goals").rooms == ["architecture", "blockers", "knowledge"]
    assert "[[../architecture/db#Setup|the database]]" in text_of(written)
    assert dead_links() == []
    assert not [issue for issue in api.palace_lint(shop).issues if issue.type != "orphan"]


@pytest.mark.parametrize(
    "text",
    [
        "Run `[[goals]]` as is",
        "```toml\n[[goals]]\n```",
        "if [[ -f goals ]]; then",
        "[[1, 2], [3]]",
        "[[../../x]]",
    ],
)
def test_what_only_looks_like_a_link_stays_text(shop, text):
    written = api.palace_write(shop, "architecture", text)
    assert text_of(written).endswith(f"\n{text}\n")
    assert written.updated == []


def test_a_link_from_the_root_of_the_vault_is_followed(shop, drop):
    drop("projects/shop/palace/rooms/goals/plan.md", "See [[projects/shop/palace/rooms/architecture/db]]")
    api.palace_write(shop, "architecture", "Postgres", "db")
    assert api.palace_read(shop, "goals").memories[0].linked == ["architecture/db"]


def test_a_link_in_a_table_does_not_split_its_cell(shop, dead_links):
    written = api.palace_write(shop, "architecture", "Owners\n\n| [[goals]] | Ana |")
    assert "| [[../goals/README\\|goals]] | Ana |" in text_of(written)
    assert dead_links() == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Session cookies are signed with a rotating key", "Rotating the key logs out session cookies"),
        ("会话密钥每天轮换一次", "会话密钥轮换导致用户退出"),
    ],
)
def test_related_memories_are_linked_unasked(shop, dead_links, first, second):
    api.palace_write(shop, "architecture", first, "sessions")
    unrelated = api.palace_write(shop, "goals", "Launch before the summer")
    api.remember(shop, second, "bug_fix")

    assert unrelated.related == []
    assert api.palace_read(shop, "knowledge").memories[0].linked == ["architecture/sessions"]
    assert len(api.palace_read(shop, "architecture").memories[0].linked) == 1
    assert api.graph_connected_rooms(shop, "knowledge").rooms == ["architecture"]
    assert dead_links() == []


def test_lessons_and_trails_are_not_related_by_their_labels(shop):
    api.knowledge_write(shop, "ci", "Cache", "Stale", "Key", "Hash")
    api.knowledge_write(shop, "auth", "Login", "Loop", "Cookie", "Clear")
    api.check(shop, "Adopt queues", prior=0.5, outcome="confirmed")
    api.check(shop, "Drop Safari", prior=0.5, outcome="confirmed")
    assert edges(shop) == set()


def test_an_edge_keeps_its_type_and_weight(shop, dead_links):
    api.graph_add_edge(shop, "goals", "blockers", "blocked_by", 0.2)
    api.graph_add_edge(shop, "goals", "blockers", "blocked_by", 0.7)

    assert [(edge.type, edge.weight) for edge in api.graph_read(shop).edges] == [("blocked_by", 0.7)]
    assert api.graph_connected_rooms(shop, "blockers").rooms == ["goals"]
    assert dead_links() == []


def test_forgetting_leaves_no_link_and_no_word(shop, dead_links, everything):
    api.palace_write(shop, "architecture", "Invoices export nightly")
    gone = api.palace_write(shop, "decisions", "Zanzibar invoices export nightly to [[goals]]")
    api.palace_write(shop, "blockers", f"Waiting on [[{gone.id}|that choice]]", connections=[gone.id])
    api.graph_add_edge(shop, "knowledge", gone.id, "explains")
    api.skill_write(shop, "Export", "asked", [f"Read [[{gone.id}]]"])
    assert everything().count(b"zanzibar") > 5

    api.forget(shop, gone.id)
    assert b"zanzibar" not in everything()
    assert api.palace_read(shop, "blockers").memories[0].text == "Waiting on that choice"
    assert dead_links() == []


def test_forgetting_a_journal_entry_takes_its_copies_and_its_place_on_a_page(shop, drop, everything):
    entry = api.remember(shop, "Zanzibar needs a visa", "note")
    api.palace_write(shop, "knowledge", "Zanzibar needs a visa", source=entry.id)
    lines = f"- ![[./{Path(entry.path).stem}]]\n- ![[./other]]"
    page = drop("projects/shop/journal/2020-W01.md", f"---\nid: mweek\nkind: rollup\n---\n\n{lines}\n")

    assert api.forget(shop, entry.id).copies == 1
    assert b"zanzibar" not in everything()
    assert "other" in page.read_text(encoding="utf-8")


def test_a_faded_room_is_archived_with_its_links_and_can_come_back(shop, palace, wait, dead_links):
    api.palace_write(shop, "goals", "Sell abroad", "abroad")
    old = api.palace_write(shop, "legacy", "The SOAP bridge serves [[goals/abroad]]", "soap")
    api.palace_write(shop, "goals", "Retire [[legacy/soap]] and all of [[legacy]]", "cleanup")
    before = edges(shop)
    wait(60)

    found = {(issue.type, issue.where) for issue in api.palace_lint(shop).issues}
    assert {("stale", "legacy"), ("low_salience", "legacy")} <= found
    assert Path(old.path).exists()
    assert api.palace_lint(shop, fix=True).archived == ["legacy"]
    assert not api.room_exists(shop, "legacy")
    assert not (palace / "rooms/legacy").exists()
    assert (palace / "archive/legacy/soap.md").exists()
    assert api.recall(shop, "SOAP bridge").results[0].id == old.id
    assert dead_links() == []

    assert api.palace_restore(shop, "legacy").memories == 1
    assert edges(shop) == before
    assert api.palace_lint(shop, fix=True).archived == []
    assert dead_links() == []


def test_archiving_a_room_twice_overwrites_nothing(shop, palace, wait, dead_links):
    for text in ("First attempt", "Second go"):
        api.palace_write(shop, "spike", text, "notes")
        wait(60)
        api.palace_lint(shop, fix=True)

    api.palace_restore(shop, "spike")
    assert len(api.palace_read(shop, "spike", "notes").memories) == 2
    assert dead_links() == []


def test_a_room_with_a_damaged_file_is_reported_and_stays(shop, drop):
    file = drop("projects/shop/palace/rooms/old/2020-01-01.md", "---\ntitle: Fix: it\n---\nText")
    linted = api.palace_lint(shop, fix=True)

    assert {"unreadable", "low_salience", "orphan"} <= {issue.type for issue in linted.issues}
    assert (linted.archived, file.exists()) == ([], True)


def test_lint_mends_what_a_person_wrote_and_deleted(shop, drop, dead_links):
    deleted = api.palace_write(shop, "architecture", "Short lived", "temp")
    api.palace_write(shop, "goals", "See [[architecture/temp]]")
    Path(deleted.path).unlink()
    drop("projects/shop/palace/rooms/blockers/keys.md", "Holds up [[goals]]")

    assert sum(issue.type == "broken_link" for issue in api.palace_lint(shop).issues) == 2
    assert dead_links()
    api.palace_lint(shop, fix=True)
    assert dead_links() == []
    assert api.palace_read(shop, "goals").referenced_by == ["blockers/keys"]
    assert api.palace_lint(shop).issues == []


def test_a_link_to_nothing_is_reported_and_kept(shop, drop):
    drop("projects/shop/palace/plan.png", b"image")
    written = api.palace_write(shop, "goals", "Ask about [[pricing]]", "ask")
    api.palace_write(shop, "goals", "![[plan.png]]")

    assert written.unresolved == ["pricing"]
    broken = [issue for issue in api.palace_lint(shop, fix=True).issues if issue.type == "broken_link"]
    assert [(issue.where, issue.fixed) for issue in broken] == [("goals/ask", False)]
    assert text_of(written).endswith("[[pricing]]\n")


def test_lint_leaves_the_name_of_a_dead_link_that_has_no_label(shop):
    written = api.palace_write(shop, "goals", "Ship it\n\nAs agreed in [[./kickoff]], by June")

    api.palace_lint(shop, fix=True)

    assert "As agreed in kickoff, by June" in Path(written.path).read_text(encoding="utf-8")


def test_a_link_in_the_title_of_a_lesson_resolves(shop, dead_links):
    api.knowledge_write(shop, "ci", "Missed the [[goals]]", "It slipped", "No plan", "Plan")

    assert dead_links() == []
