import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agent_recall_core import api

DEFAULTS = {"goals", "architecture", "decisions", "blockers", "alignment", "knowledge"}


def texts(read):
    return [each.text for each in read.memories]


def test_reading_an_empty_palace_lists_the_default_rooms_and_writes_nothing(shop, root):
    assert {room.slug for room in api.palace_read(shop).rooms} == DEFAULTS
    assert api.palace_read(shop, "goals").memories == []
    assert api.palace_lint(shop, fix=True).issues == []
    assert api.palace_walk(shop, "full").content == "shop"
    assert not root.exists()


def test_a_room_is_read_whole_or_by_topic(shop, palace):
    api.palace_write(shop, "Architecture", "Postgres holds orders", "Data Base")
    api.palace_write(shop, "architecture", "# Replicas\n\nTwo of them", "data base")
    api.palace_write(shop, "architecture", "Redis caches pages", "data")

    assert len(api.palace_read(shop, "architecture").memories) == 3
    assert texts(api.palace_read(shop, "architecture", "data-base")) == [
        "# Replicas\n\nTwo of them",
        "Postgres holds orders",
    ]
    assert api.palace_read(shop, "architecture", limit=2).has_more
    assert (palace / "rooms/architecture/data-base.md").exists()
    with pytest.raises(api.NotFoundError, match="data, data-base"):
        api.palace_read(shop, "architecture", "cache")


def test_custom_rooms_in_any_script(shop):
    assert not api.room_exists(shop, "支付")
    api.palace_write(shop, "支付", "请先确认用户身份再退款", "退款")
    made = api.room_create(shop, "On Call", "On call", "Pager notes", ["ops"])

    assert (made.slug, made.description, made.tags, made.memories) == ("on-call", "Pager notes", ["ops"], 0)
    assert api.room_exists(shop, "支付")
    assert [hit.room for hit in api.palace_search(shop, "用户").results] == ["支付"]


def test_a_topic_named_like_the_room_page_is_a_memory(shop):
    api.palace_write(shop, "goals", "Rewrite the front page", "README")
    assert texts(api.palace_read(shop, "goals", "readme")) == ["Rewrite the front page"]
    assert api.room_get(shop, "goals").memories == 1


def test_hand_written_rooms_are_read_and_left_as_they_are(shop, drop):
    typed = "\ufeff# Deploys\r\n\r\nBlue green deploys through the load balancer\r\n".encode()
    file = drop("projects/shop/palace/rooms/Field Notes/Deploys.md", typed)

    assert "Blue green" in texts(api.palace_read(shop, "field notes", "deploys"))[0]
    written = api.palace_write(shop, "field notes", "Blue green deploys need a warm load balancer")
    assert (written.room, written.related) == ("Field Notes", ["Field Notes/Deploys"])
    assert file.read_bytes() == typed


@pytest.mark.parametrize(
    ("arguments", "accepted"),
    [
        ({"room": "../out"}, "no slash"),
        ({"room": "!!"}, "architecture"),
        ({"content": " "}, "empty"),
        ({"importance": "huge"}, "high, medium, low"),
        ({"urgency": "now"}, "this-week"),
        ({"connections": ["nowhere"]}, "goals, architecture"),
    ],
)
def test_a_wrong_argument_says_what_is_accepted_and_writes_nothing(shop, root, arguments, accepted):
    with pytest.raises(api.AgentRecallError, match=accepted):
        api.palace_write(shop, **{"room": "goals", "content": "Ship it", **arguments})
    assert not root.exists()


def test_salience_has_five_factors(shop, wait):
    api.palace_write(
        shop, "blockers", "The sandbox key expired", None, ["goals"], "high", urgency="this-week"
    )
    for _ in range(4):
        api.palace_read(shop, "blockers")
    wait(3)

    expected = 0.30 * 0.9**3 + 0.25 * 4 / 20 + 0.20 * 1 / 10 + 0.15 * 0.7 + 0.10
    assert api.room_get(shop, "blockers").salience == pytest.approx(expected, abs=0.001)
    wait(100)
    assert api.room_update(shop, "blockers", urgency="none", keystone=True).salience == 0.3
    assert api.room_update(shop, "blockers", pinned=True).salience == 1


def test_search_prefers_the_salient_room_and_keeps_to_rooms(shop):
    api.remember(shop, "Looked at the webhook", "note")
    api.palace_write(shop, "alpha", "Webhook retries")
    api.palace_write(shop, "omega", "Webhook signing")
    api.room_update(shop, "omega", pinned=True)

    assert [hit.room for hit in api.palace_search(shop, "webhook").results] == ["omega", "alpha"]
    assert [hit.room for hit in api.palace_search(shop, "webhook", "alpha").results] == ["alpha"]


@pytest.mark.parametrize(
    "words", ["orders flow through queue number {} and on", "第{}条订单通过消息队列处理然后"]
)
def test_each_depth_fills_its_budget_and_keeps_to_it(shop, words):
    api.palace_identity(shop, "A web shop. " * 100)
    for number in range(36):
        api.palace_write(shop, sorted(DEFAULTS)[number % 6], words.format(number) * 20)

    for depth, budget in zip(api.DEPTHS, (50, 200, 500, 2000), strict=True):
        walk = api.palace_walk(shop, depth)
        assert walk.content.startswith("shop: A web shop.")
        assert budget * 0.7 < walk.token_estimate <= budget


def test_a_walk_puts_the_focus_first(shop):
    api.palace_write(shop, "architecture", "Refunds go through the ledger")
    for number in range(5):
        api.palace_write(shop, "architecture", f"Service {number} is stateless")

    assert "Refunds" not in api.palace_walk(shop, "relevant").content
    assert "Focus:\n- Refunds" in api.palace_walk(shop, "relevant", "refund").content


def test_the_audit_log_and_the_room_pages_are_no_memories(shop, palace):
    written = api.palace_write(shop, "goals", "Launch in Zanzibar", "expansion")

    assert f"write: room=goals id={written.id}" in api.palace_log(shop).entries[-1]
    assert "zanzibar" not in (palace / "log.md").read_text(encoding="utf-8").lower()
    assert api.recall(shop, f"write room blockers {written.id}").results == []


def test_deleting_the_index_changes_no_answer(shop, root):
    api.palace_write(shop, "goals", "Launch the [[architecture]] review")
    api.palace_read(shop, "goals")

    def answers():
        return api.room_list(shop), api.graph_read(shop), api.palace_walk(shop, "full")

    before = answers()
    shop.store.close()
    shutil.rmtree(root / ".index")
    assert answers() == before


def test_parallel_writers_lose_no_memory_and_no_back_reference(shop):
    hub = api.palace_write(shop, "goals", "The hub", "hub")
    program = (
        "import sys; from agent_recall_core import api;"
        "api.palace_write(api.Memory(api.Store(), 'shop'), 'work', sys.argv[1] + ' [[goals/hub]]', 'same')"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, f"w{number}"]) for number in range(8)]

    assert [writer.wait() for writer in writers] == [0] * 8
    assert len(api.palace_read(shop, "work", "same").memories) == 8
    assert Path(hub.path).read_text(encoding="utf-8").count("[[../work/same") == 8
    assert len(api.palace_log(shop).entries) == 9


def test_a_search_needs_a_query(shop):
    with pytest.raises(api.InputError, match="query is empty"):
        api.palace_search(shop, " ")


def test_c_sharp_is_another_topic_than_c(shop):
    api.palace_write(shop, "knowledge", "Free what you allocate", "C")
    api.palace_write(shop, "knowledge", "Dispose what you open", "C#")

    card = api.palace_read(shop, "knowledge", "C#").card()

    assert "Dispose" in card
    assert "allocate" not in card
