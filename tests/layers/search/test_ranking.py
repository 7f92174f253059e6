"""What recall does beyond matching words: ratings, successors and links."""

import shutil

import pytest

from agent_recall_core import api

ROOM = "projects/shop/palace/rooms/decisions"


def ids(memory, query, **options):
    return [hit.id for hit in api.recall(memory, query, **options).results]


@pytest.fixture
def tied(shop, drop):
    drop(f"{ROOM}/a.md", "---\nid: first\ndate: 2020-01-02\n---\nCheckout caching relies on Redis")
    drop(f"{ROOM}/b.md", "---\nid: second\ndate: 2020-01-01\n---\nCheckout caching relies on Varnish")
    assert ids(shop, "caching") == ["first", "second"]


@pytest.mark.usefixtures("tied")
class TestFeedback:
    def test_it_reorders_only_queries_that_share_a_word(self, shop, root):
        assert ids(shop, "caching", feedback=[{"id": "first", "useful": False}]) == ["second", "first"]
        shutil.rmtree(root / ".index")
        assert ids(shop, "how is it cached?") == ["second", "first"]
        assert ids(shop, "checkout") == ["first", "second"]

    def test_it_is_bounded(self, shop):
        for _ in range(30):
            rated = api.feedback(shop, "first", "redis caching", useful=False)
        assert 0.75 < rated.weight < 0.77
        assert ids(shop, "redis caching")[0] == "first"

    def test_the_log_holds_no_word_of_the_query(self, shop, root):
        api.feedback(shop, "first", "zebra caching 缓存")
        (log,) = (root / "events").iterdir()
        assert not any(word in log.read_text(encoding="utf-8") for word in ("zebra", "cach", "缓存", "\\u"))

    def test_a_title_may_stand_for_the_id(self, shop):
        rating = {"title": "Checkout caching relies on Varnish", "useful": True}
        assert ids(shop, "caching", feedback=[rating]) == ["second", "first"]

    @pytest.mark.parametrize(
        "wrong", [{"id": "nobody", "useful": True}, {"id": "first"}, {"useful": True}, "x"]
    )
    def test_one_wrong_rating_writes_none(self, shop, root, wrong):
        with pytest.raises(api.AgentRecallError):
            api.recall(shop, "caching", feedback=[{"id": "second", "useful": True}, wrong])
        assert not (root / "events").exists()

    def test_the_command(self, cli):
        assert cli.json("feedback", "first", "--query", "caching", "--not-useful")["weight"] < 1
        assert cli.json("recall", "caching")["results"][0]["id"] == "second"


def decision(drop, name, text, successor=""):
    status = f"status: superseded\nsuperseded_by: {successor}\n" if successor else ""
    drop(f"{ROOM}/{name}.md", f"---\nid: {name}\n{status}---\n{text}")


def test_the_current_decision_stands_in_for_a_superseded_one(shop, drop):
    decision(drop, "soap", "The API speaks SOAP", "rest")
    decision(drop, "rest", "The API speaks REST", "graphql")
    decision(drop, "graphql", "The API speaks GraphQL")
    assert [(hit.id, hit.replaces) for hit in api.recall(shop, "soap").results] == [("graphql", "soap")]
    assert ids(shop, "api") == ["graphql"]


def test_decisions_that_supersede_each_other_do_not_hang_recall(shop, drop):
    decision(drop, "one", "Tabs", "two")
    decision(drop, "two", "Spaces", "one")
    assert ids(shop, "tabs") == []


@pytest.mark.parametrize("status", ["retracted", "superseded", "stale", "candidate", "archived", "draft"])
def test_a_notes_own_status_neither_hides_nor_demotes_it(shop, drop, status):
    drop("projects/shop/paper.md", f"---\nid: paper\nstatus: {status}\n---\nCold fusion")
    assert ids(shop, "fusion") == ["paper"]
    assert "unconfirmed" not in api.recall(shop, "fusion").card()


def test_the_audit_log_is_not_searched(shop, drop):
    drop("projects/shop/palace/log.md", "[2026-01-01] write: room=zebras")
    assert ids(shop, "zebras") == []


def test_recall_follows_two_links_of_the_best_match(shop, drop):
    links = " ".join(f"[[{name}]]" for name in ("old", "a1", "a2", "a3"))
    decision(drop, "hub", f"Invoices are immutable {links}")
    decision(drop, "old", "Obsolete", "a3")
    for name in ("a1", "a2", "a3"):
        decision(drop, name, f"Refunds are credit notes, says {name}")
    hits = api.recall(shop, "invoices").results
    assert [(hit.id, hit.score, hit.linked_from) for hit in hits] == [
        ("hub", 1, ""),
        ("a1", 0.6, "hub"),
        ("a2", 0.6, "hub"),
    ]
