"""The prompt hook volunteers a memory only when it clearly bears on the prompt."""

import json
import shutil

import pytest

from agent_recall_core import api

WEBHOOK = "Stripe webhook retries arrive twice, so the handler checks an idempotency key"
ASKED = "Why does the Stripe webhook handler run twice?"


@pytest.fixture
def webhook(shop):
    api.remember(shop, "We need to add a new file for the code that makes thumbnails", "note")
    api.remember(shop, "支付回调会重复到达，需要用幂等键去重", "bug_fix")
    return api.remember(shop, WEBHOOK, "bug_fix")


def event_types(root):
    lines = (line for log in (root / "events").glob("*") for line in log.read_bytes().splitlines())
    return [json.loads(line)["type"] for line in lines]


def test_a_good_match_is_shown_fenced_and_once(webhook, claude):
    session = claude()
    context = session.prompt(ASKED).context
    assert context.startswith("⟦agentrecall:memory⟧")
    assert WEBHOOK in context
    assert not session.prompt(ASKED).raw
    assert "幂等键" in session.prompt("为什么支付回调被重复处理了？").context


@pytest.mark.parametrize(
    "prompt",
    [
        "ok, go ahead",
        "Add a new file and make the code work",
        "What colour is the Stripe logo?",
        "Rename the key of the sidebar's click handler, then restyle the footer, header and login form",
        "帮我看看这个页面需要什么颜色",
        'what is "AND" (* OR NEAR?',
    ],
)
def test_a_poor_match_says_nothing(webhook, claude, prompt):
    answer = claude().prompt(prompt)
    assert (answer.raw, answer.stderr) == ({}, "")


def test_at_most_two_are_shown_and_none_of_another_project(shop, blog, claude):
    api.remember(blog, "Stripe webhook handler run twice", "note")
    for place in ("staging", "production", "previews", "tests"):
        api.remember(shop, f"The Stripe webhook handler in {place} logs each event", "note")
    context = claude().prompt(ASKED).context
    assert context.count("Related memory") == context.count("logs each event") == 2


def test_a_lesson_from_another_project_is_shown_unless_the_slate_is_clean(shop, blog, claude):
    api.remember(blog, WEBHOOK, "insight")
    assert WEBHOOK in claude().prompt(ASKED).context
    api.config(shop, "clean_slate", "on")
    assert not claude().prompt(ASKED).raw


def test_the_last_session_is_left_to_the_briefing(shop, claude):
    api.session_end(shop, WEBHOOK)
    assert not claude().prompt(ASKED).raw
    api.session_end(shop, "Restyled the footer")
    assert WEBHOOK in claude().prompt(ASKED).context


def test_it_can_be_turned_off(webhook, shop, claude):
    api.config(shop, "ambient", "off")
    assert not claude().prompt(ASKED).raw


def test_a_deleted_note_is_not_shown(webhook, claude, root):
    (root / webhook.path).unlink()
    assert not claude().prompt(ASKED).raw


def test_it_neither_scans_nor_builds_nor_repairs_the_index(webhook, claude, root, drop, store):
    store.close()
    drop("projects/shop/kafka.md", "Kafka consumers rebalance slowly")
    assert not claude().prompt("Why do Kafka consumers rebalance slowly?").raw
    (file,) = (root / ".index").glob("*.sqlite3")
    file.write_bytes(b"damaged" * 1000)
    answer = claude().prompt(ASKED)
    assert (answer.raw, answer.stderr, file.read_bytes()) == ({}, "", b"damaged" * 1000)
    shutil.rmtree(root / ".index")
    assert not claude().prompt(ASKED).raw
    assert not list(root.glob(".index/*.sqlite3"))


def test_the_current_decision_is_shown_for_a_superseded_one(shop, claude):
    old = api.remember(shop, "Session cookies are stored in Memcached", "decision")
    api.remember(shop, "We moved to signed tokens", "decision", supersedes=old.id)
    context = claude().prompt("Where are session cookies stored?").context
    assert "signed tokens" in context
    assert "Memcached" not in context


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("thanks, go on", "ambient_useful"), ("No, that is another bug", "ambient_useless")],
)
def test_the_next_prompt_is_a_weak_rating_and_never_heeded(webhook, shop, claude, root, reply, verdict):
    session = claude()
    for prompt in (ASKED, reply, "and now the docs"):
        session.prompt(prompt)
    assert event_types(root) == [verdict]
    api.feedback(shop, webhook.id, "webhook", useful=True)
    weight = api.feedback(shop, webhook.id, "webhook", useful=False).weight
    assert weight == pytest.approx(1.015 if verdict == "ambient_useful" else 0.985, abs=0.001)


def test_a_skill_is_shown_by_its_trigger(shop, claude, drop):
    skill = '---\nname: Keys\ntriggers: ["rotate"]\n---\n## When\nA key leaked\n## Steps\n1. Revoke it\n'
    drop("projects/shop/palace/skills/0001--rotate.md", skill)
    session = claude()
    session.start()
    assert "Revoke it" in session.prompt("Can you rotate it?").context
