"""What recall finds with no model."""

import shutil
from datetime import date, timedelta

import pytest

from agent_recall_core.api import Ranking
from agent_recall_core.plugins import hookimpl
from agent_recall_sdk import AgentRecall, InputError

TODAY = date.today()  # noqa: DTZ011
FILLER = ["The office plant needs water", "Lunch is at noon", "Standup moved to the small room"]


@pytest.fixture
def note(drop):
    def write(name, text, day="2020-01-01", folder="palace/rooms/decisions"):
        drop(f"projects/shop/{folder}/{name}.md", f"---\nid: {name}\ndate: {day}\n---\n{text}")

    for number, text in enumerate(FILLER):
        write(f"filler{number}", text)
    return write


def ids(memory, query, **options):
    return [hit.id for hit in memory.recall(query, **options).results]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("getUserById returns None for guests", "get_user_by_id"),
        ("rate_limit is per tenant", "rateLimit"),
        ("The rate limit is per tenant", "ratelimit"),
        ("The changelog is generated", "change log"),
        ("We ship on Tuesdays", "deploying"),
        ("A release needs two approvals", "deploying"),
        ("Open a pull request for each fix", "PR"),
        ("每周二部署", "deploy"),
        ("The database is Postgres", "数据库"),
        ("We bought a licence", "buy"),
        ("Kubernetes runs the workers", "kuberentes"),
        ("Authentication uses passkeys", "authenticaton"),
        ("Webhooks are signed", "ewbhooks"),
        ("Prefer => to function", "=>"),
    ],
)
def test_another_way_to_put_it(memory, note, text, query):
    note("wanted", text)
    assert ids(memory, query) == ["wanted"]


@pytest.mark.parametrize(
    ("wanted", "other", "query"),
    [
        ("The parser is in C++", "The parser is in C", "C++"),
        ("The parser is in C#", "The parser is in C++", "c#"),
        ("The billing service runs on .NET", "Net revenue", ".NET"),
        ("Pin it at 1.2.3 for the time being", "Steps 3, 2, 1", "1.2.3"),
        ("We deploy the whole site on Tuesdays", "We ship", "deploy"),
        ("Redis: keys live for one hour", "Keys live in Redis", "redis keys"),
        ("The pool size is ten", "Size the pool at ten", "pool size"),
    ],
)
def test_the_closer_match_wins(memory, note, wanted, other, query):
    note("wanted", wanted)
    note("other", other, "2020-06-01")
    assert ids(memory, query)[0] == "wanted"


def test_a_word_is_not_corrected_into_something_else(memory, note, drop):
    note("walnut", "Walnut desks, a cart and build 1234")
    note("planet", "The planet")
    drop("projects/other/note.md", "The planer")
    assert [ids(memory, query) for query in ("walrus", "card", "1235", "planer")] == [[], [], [], []]


def test_neighbours_lift_a_match_and_are_none_themselves(memory, drop):
    entries = ["Asked about the invoice export", "It took nine hours", "Lunch", "Tea", "The backup took ages"]
    drop(
        "projects/shop/journal/2020-01-01.md", "".join(f"## {n}\n{text}\n" for n, text in enumerate(entries))
    )
    drop("projects/shop/journal/2020-01-02.md", "It took one")
    texts = [hit.text for hit in memory.recall("how long the invoice export took").results]
    assert texts[:2] == entries[:2]
    assert not {"Lunch", "Tea"} & set(texts)


LAST_WEEK = TODAY - timedelta(TODAY.weekday() + 4)


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("yesterday", TODAY - timedelta(1)),
        ("last week", LAST_WEEK),
        ("上周", LAST_WEEK),
        ("last month", TODAY.replace(day=1) - timedelta(20)),
        ("3 weeks ago", TODAY - timedelta(21)),
        ("last year", date(TODAY.year - 1, 6, 1)),
        ("in March", "2019-03-20"),
        ("in May 2018", "2018-05-02"),
        ("on 3rd of April, 2019", "2019-04-03"),
        ("on April 3", "2019-04-03"),
        ("2019-04-03", "2019-04-03"),
        ("2019年4月", "2019-04-03"),
        ("in 2017", "2017-08-09"),
    ],
)
def test_a_date_in_the_question(memory, note, words, day):
    note("before", "Chose a queue: Kafka", "2016-07-01")
    note("wanted", "Chose a queue: NATS", day)
    note("after", "Chose a queue: SQS", "2099-07-01")
    assert ids(memory, f"which queue {words}?")[0] == "wanted"


def test_a_date_alone_lists_that_time(memory, note):
    note("wanted", "Moved the cart", LAST_WEEK)
    note("later", "Moved the desk", TODAY)
    assert ids(memory, "what did we do last week?") == ["wanted"]


@pytest.mark.parametrize(
    "query", ["the cart may 0", "cart on 31 February", "cart 2020-13-45", "999 years ago cart"]
)
def test_a_date_that_is_none(memory, note, query):
    note("cart", "The cart")
    assert ids(memory, query) == ["cart"]


def test_filters(memory, cli, note):
    note("decision", "Cart totals are in cents")
    note("entry", "Worked on the cart", "2021-01-01", "journal")
    assert ids(memory, "cart", kinds="decision") == ["decision"]
    assert ids(memory, "cart", since="2020-06-01") == ["entry"]
    assert [hit["id"] for hit in cli.json("recall", "cart", "--kind", "journal")["results"]] == ["entry"]
    with pytest.raises(InputError, match=r"one of .*decision.*not gossip"):
        memory.recall("cart", kinds=["gossip"])


def test_recency_decides_a_tie_and_does_not_bury_a_better_match(memory, note):
    note("old", "Invoice numbers restart yearly", "2015-01-01", "journal")
    note("new", "Invoice colours follow branding", TODAY, "journal")
    assert ids(memory, "invoice") == ["new", "old"]
    assert ids(memory, "invoice numbers") == ["old", "new"]


def test_a_pinned_room_wins_a_tie(memory, note, drop):
    note("plain", "Invoices use Stripe", "2020-06-01")
    note("pinned", "Invoices use Adyen", folder="palace/rooms/goals")
    drop("projects/shop/palace/rooms/goals/README.md", "---\npinned: true\n---\n")
    assert ids(memory, "invoices") == ["pinned", "plain"]


def test_copies_are_folded(memory, note):
    note("first", "We cache user sessions in Redis for one hour.", "2020-02-01")
    note("second", "we are caching user sessions in redis for one hour now")
    [hit] = memory.recall("redis").results
    assert (hit.id, hit.duplicates) == ("first", ["second"])


@pytest.mark.parametrize(
    "other",
    [
        "Never indent generated Python source files with tabs, before formatting runs",
        "Indent generated Python source files with spaces, before formatting runs",
        "Indent generated Python source files with 2 tabs, before formatting runs",
        "Indent generated Python source files with tabs, after formatting runs",
    ],
)
def test_a_difference_is_not_folded(memory, note, other):
    note("one", "Indent generated Python source files with tabs, before formatting runs")
    note("other", other)
    assert sorted(ids(memory, "indent")) == ["one", "other"]


def test_explain(cli, note):
    note("wanted", "We ship the cart on Tuesdays", TODAY)
    [hit] = cli.json("recall", "deploy cart today", "--explain")["results"]
    assert list(hit["explanation"]["matched"]) == ["ship for deploy", "cart", "dated today"]
    assert hit["explanation"]["factors"]["hot window"] > 1
    assert hit["explanation"]["ranks"]["keyword"] == 1
    assert "matched: ship for deploy" in cli("recall", "deploy", "--explain").stdout


def test_one_long_memory_does_not_crowd_out_the_rest(memory, note):
    note("long", "".join(f"## Heron\nheron heron {number}\n" for number in range(300)))
    note("short", "A heron stood in the reeds for an hour")
    assert ids(memory, "heron") == ["long", "short"]


def test_ties_fall_the_same_way_after_a_rebuild(memory, root):
    for number in range(70):
        memory.remember(f"Heron sighting {number}", "note")
    live = memory.recall("heron", limit=5).results
    shutil.rmtree(root / ".index")
    assert memory.recall("heron", limit=5).results == live


@pytest.mark.parametrize("names", [("101", "144"), ("144", "101")])
def test_so_do_those_between_files_whose_checksums_collide(memory, root, drop, names):
    for name in names:
        drop(f"projects/shop/journal/{name}.md", f"---\nid: n{name}\n---\nHeron sighting {name}")
        memory.doctor()  # Each is indexed in its turn.
    live = ids(memory, "heron")
    shutil.rmtree(root / ".index")
    assert ids(memory, "heron") == live == sorted(f"n{name}" for name in names)


def test_a_failing_second_stage_costs_no_result(repo):
    class Broken:
        @hookimpl
        def rank(self):
            return Ranking([], name="broken", rerank=lambda hits: 1 / 0)

    with AgentRecall(plugins=[Broken()]) as memory:
        saved = memory.remember("A heron")
        recalled = memory.recall("heron")
    assert [hit.id for hit in recalled.results] == [saved.id]
    assert "broken: Not reranked. ZeroDivisionError" in recalled.card()
