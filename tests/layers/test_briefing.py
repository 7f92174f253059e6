"""The briefing's rooms, phase and lite mode, and its budget."""

import pytest

from agent_recall_core import api
from agent_recall_core.layer.briefing import BRIEFING_BUDGET


def test_rooms_come_by_salience_and_the_open_phase_is_named(shop):
    api.palace_write(shop, "architecture", "Events go through one bus", importance="high")
    api.palace_write(shop, "goals", "Maybe a dark theme", importance="low")
    api.palace_write(shop, "goals", "Perhaps some emoji", topic="later", importance="low")
    api.pipeline_open(shop, "Checkout", "Take the first payment")
    briefing = api.session_start(shop)
    assert [room.split()[0] for room in briefing.rooms] == ["architecture", "goals"]
    assert "Phase: Checkout: Take the first payment" in briefing.card()
    api.pipeline_close(shop, "Taxes", "A table", "Start small")
    assert not api.session_start(shop).phase


def test_lite_keeps_the_rules_and_the_next_step(shop):
    api.correct(shop, "Never push to main")
    api.session_end(shop, "Built the cart", ["Carts need expiry"], "Add taxes")
    card = api.session_start(shop, mode="lite").card()
    assert "Never push to main" in card
    assert "Add taxes" in card
    assert "cart" not in card.lower()
    assert api.session_start(shop, mode="lite").omitted["insights"] == 1
    with pytest.raises(api.InputError, match="full, lite"):
        api.session_start(shop, mode="tiny")


def test_a_projects_own_rules_do_not_crowd_out_an_insight_from_elsewhere(shop, blog, drop):
    api.remember(blog, "Take a snapshot before any risky change to a large production database", "insight")
    for number in range(25):
        drop(f"projects/shop/corrections/table-{number}.md", f"Keep database table{number} small")
    shop.store.index.refresh(force=True)
    [line] = api.session_start(shop, "tune the database").cross_project
    assert line.endswith("(blog)")


def test_a_clean_slate_leaves_out_what_other_projects_learned(shop, blog):
    api.remember(blog, "Carts need expiry", "insight")
    assert "Carts need expiry" in api.session_start(shop, "carts").card()
    api.config(shop, "clean_slate", "on")
    assert api.session_start(shop, "carts").is_empty


@pytest.mark.parametrize("name", ["p" * 80, None])
def test_a_briefing_with_every_part_full_stays_within_its_budget(store, blog, home, drop, name):
    memory, long = api.Memory(store, name, home), "word " * 200
    folder = f"projects/{memory.project}"
    for number in range(30):
        drop(f"corrections/{number}.md", f"Never touch module {number:02} {'x' * 75}")
        drop(f"{folder}/palace/rooms/room-{number:02}-abcde/note.md", "Text")
        drop(f"projects/project-number-{number}/note.md", "Text")
        drop(f"corrections/candidate-{number}.md", "---\nstatus: candidate\n---\nMaybe")
    for number in range(6):
        api.remember(blog, f"Lesson {number} {'word ' * 18}", "insight")
    drop(f"{folder}/palace/identity.md", long)
    drop("broken.md", "---\ntitle: a: b\n---\n")
    api.pipeline_open(memory, "n" * 80, long)
    api.session_end(memory, long, trajectory=long, blockers=long)
    briefing = api.session_start(memory)
    assert 3300 < len(api.fence(briefing.card())) <= BRIEFING_BUDGET
    assert len(briefing.rules) + briefing.omitted["rules"] == 30
