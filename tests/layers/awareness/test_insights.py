"""Insights merge, compete for awareness's places, and are found from other projects."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent_recall_core import api

SAME = [
    ("Always run database migrations before deploying", "Run the DB migrations before every deploy"),
    ("Rate limiting prevents runaway costs", "Rate limiting stops runaway API costs"),
    ("Never mock the database in integration tests", "Don't mock the database in integration tests"),
    ("Avoid mocking the database in tests", "In tests, do not mock the database"),
    ("Small pull requests get reviewed faster", "Small pull requests are reviewed much faster"),
    ("Validate webhook signatures before processing", "Before processing, verify the webhook signature"),
    ("Pin dependency versions in CI", "In CI, dependency versions must be pinned"),
    ("Retries need exponential backoff with jitter", "Give retries exponential backoff with jitter"),
    ("消息队列的消费者必须保证幂等", "消息队列消费者必须做到幂等"),
    ("部署前必须先运行数据库迁移", "部署之前要先执行数据库迁移"),
    ("不要在测试中模拟数据库", "测试中别模拟数据库"),
    ("缓存失效需要显式处理", "缓存失效一定要显式地处理"),
]
DIFFERENT = [
    ("Dark mode is out of scope for v1", "Let's add dark mode to v1"),
    ("Mocking the database in tests", "Mocking the database in tests is harmful"),
    ("Always mock the database in tests", "Never mock the database in tests"),
    ("Retries help with flaky uploads", "Retries don’t help with flaky uploads"),
    ("Deploy with a feature flag", "Deploy without a feature flag"),
    ("Run migrations before deploying", "Run migrations after deploying"),
    ("Run lint before the unit tests", "Run the unit tests before lint"),
    ("Use pnpm, not npm, for installs", "Use npm, not pnpm, for installs"),
    ("Prefer composition over inheritance", "Prefer inheritance over composition"),
    ("Postgres is faster than Redis here", "Redis is faster than Postgres here"),
    ("Enable query caching in production builds", "In production builds, disable query caching"),
    ("Sharing a client between threads is safe", "It is unsafe to share a client between threads"),
    ("Use tabs for indentation in Python files", "Use spaces for indentation in Python files"),
    ("Set the gateway request timeout to 30 seconds", "The gateway request timeout is 60 seconds"),
    ("Use mocks for payment tests", "Stop using mocks for payment tests"),
    ("Connection pooling helps under heavy load", "Under heavy load connection pooling hurts"),
    ("测试中要模拟数据库", "测试中不要模拟数据库"),
    ("部署前运行数据库迁移", "部署后运行数据库迁移"),
    ("生产环境应该启用查询缓存", "生产环境应该禁用查询缓存"),
    ("安装依赖用 pnpm 而不是 npm", "安装依赖用 npm 而不是 pnpm"),
    ("先写单元测试再写业务代码", "先写业务代码再写单元测试"),
    ("项目代码缩进统一使用空格", "项目代码缩进统一使用制表符"),
]


def learn(memory, title, times=1, **fields):
    for _ in range(times):
        result = api.awareness_update(memory, [{"title": title, **fields}])
    return result


def fill(memory, count, **fields):
    for number in range(count):
        learn(memory, f"Service {number} needs warm caches", **fields)


def top(memory):
    return api.read_awareness_state(memory).top_insights


def titles(standings):
    return [standing.title for standing in standings]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_another_wording_confirms(shop, first, second):
    learn(shop, first)
    learn(shop, second)
    assert [(each.title, each.confirmations) for each in top(shop)] == [(first, 2)]


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_an_opposite_stays_apart(shop, first, second):
    learn(shop, first, evidence="Seen in the March incident")
    learn(shop, second, evidence="Seen in the March incident")
    assert {each.title: each.confirmations for each in top(shop)} == {first: 1, second: 1}


def test_a_merge_keeps_both_wordings_evidence_and_situations(shop, blog):
    learn(shop, "Rate limiting prevents runaway costs", evidence="A loop cost $400", applies_when=["billing"])
    learn(
        blog,
        "Rate limiting stops runaway crawler costs",
        evidence="Bots",
        applies_when=["bots"],
        severity="critical",
    )
    (merged,) = top(shop)
    assert (merged.applies_when, merged.severity) == (["billing", "bots"], "critical")
    assert merged.projects == ["shop", "blog"]
    assert "$400" in merged.evidence
    assert api.recall(shop, "crawler").results[0].id == merged.id


def test_the_weakest_is_archived_and_returns_when_confirmed(shop, root):
    learn(shop, "Old but well confirmed lesson", times=2)
    weak = learn(shop, "Spinners hide slow endpoints", severity="minor").added[0]
    fill(shop, 18)
    assert titles(learn(shop, "One insight too many").archived) == [weak.title]
    assert weak.title not in (root / "awareness.md").read_text(encoding="utf-8")
    assert api.recall_insight(shop, "slow endpoints").matching_insights[0].archived

    again = learn(shop, "Spinners hide the slow endpoints")
    assert [(each.id, each.confirmations, each.archived) for each in again.confirmed] == [(weak.id, 2, False)]
    assert titles(again.archived) == ["Service 0 needs warm caches"]
    assert len(top(shop)) == 20
    assert len(list((root / "insights").iterdir())) == 21


def test_the_view_stays_within_200_lines_when_every_part_is_full(shop, root, drop, store):
    for number in range(45):
        drop(f"corrections/{number}.md", f"---\nid: r{number}\n---\nNever touch module {number}")
        store.log([api.Event.of("confirmed", f"r{number}") for _ in range(2)])
    situations = [f"situation {number}" for number in range(30)]
    fill(shop, 25, evidence="line\n" * 300, applies_when=situations)
    spots = [f"Spot\n{number}" for number in range(10)]
    api.awareness_update(shop, identity="a\n" * 300, trajectory="b\n" * 300, blind_spots=spots)
    lines = (root / "awareness.md").read_text(encoding="utf-8").splitlines()
    assert 170 < len(lines) <= 200
    assert sum(line.startswith("## ") for line in lines) == 6


def test_trend_follows_the_confirmations(shop, wait):
    learn(shop, "Flaky tests hide real races", times=3)
    seen = []
    for days in (0, 8, 7, 16):
        wait(days)
        seen.append(top(shop)[0].trend)
    assert seen == ["growing", "stable", "weakening", "stale"]


def test_three_insights_of_one_situation_form_a_compound(shop):
    fill(shop, 2, applies_when=["deploy"])
    assert not api.read_awareness_state(shop).compound_insights
    learn(shop, "Canaries catch bad releases", times=2, applies_when=["Deploying"])
    (compound,) = api.read_awareness_state(shop).compound_insights
    assert (len(compound.source_insights), compound.confirmations, compound.confidence) == (3, 4, 0.5)


def test_notes_are_replaced_one_by_one_and_can_be_cleared(shop, blog):
    api.awareness_update(
        shop, identity="独立开发者", trajectory="Toward 1.0", blind_spots=["Windows", "i18n"]
    )
    api.awareness_update(blog, trajectory="", blind_spots=["Accessibility"])
    state = api.read_awareness_state(shop)
    assert (state.identity, state.trajectory, state.blind_spots) == ("独立开发者", "", ["Accessibility"])


def test_forgetting_leaves_no_copy_in_the_view(shop, root):
    api.awareness_update(
        shop, [{"title": "Zebras need care", "evidence": "zebra"}], identity="A zebra keeper"
    )
    for hit in api.recall(shop, "zebra").results:
        api.forget(shop, hit.id)
    assert "zebra" not in (root / "awareness.md").read_text(encoding="utf-8").lower()


def test_a_title_opens_no_link_in_the_view(shop):
    learn(shop, "Bash tests need [[ double brackets ]]")
    assert api.read_awareness(shop).text.count("[[") == 1


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"insights": ["Fine", {"title": "Bad", "severity": "huge"}]},
        {"insights": [{"title": "Bad", "applies_when": 3}]},
        {"insights": [7]},
        {"insights": ["Fine"], "blind_spots": list("abcdefghijk")},
    ],
)
def test_a_wrong_update_writes_nothing(shop, root, arguments):
    with pytest.raises(api.InputError):
        api.awareness_update(shop, **arguments)
    assert not root.exists()


def test_a_hand_written_insight_counts_and_is_never_rewritten(shop, drop):
    text = "\ufeff---\r\nstatus: draft\r\n---\r\n# Backups need drills\r\n\r\nWe lost a day.\r\n"
    file = drop("insights/backups.md", text)
    assert [(each.title, each.evidence) for each in top(shop)] == [("Backups need drills", "We lost a day.")]
    fill(shop, 21)
    api.awareness_rollup(shop)
    assert file.read_bytes() == text.encode()


def test_a_deleted_index_loses_no_merge(shop, root):
    fill(shop, 2)
    shutil.rmtree(root / ".index")
    assert learn(shop, "Service 0 needs warm caches").confirmed
    assert "Service 1" in (root / "awareness.md").read_text(encoding="utf-8")


def test_rollup_merges_the_twins_of_two_machines_once(shop, drop):
    learn(shop, "Pin dependency versions in CI", times=2)
    drop(
        "insights/twin.md",
        '---\nid: mtwin\ntitle: "Always pin dependency versions in CI"\n---\nLockfiles drifted',
    )
    assert [each.id for each in api.awareness_rollup(shop).merged] == ["mtwin"]
    assert not api.awareness_rollup(shop).merged
    (kept,) = top(shop)
    assert kept.confirmations == 3
    assert api.recall(shop, "lockfiles").results[0].id == kept.id


def test_rollup_brings_back_what_reaches_the_threshold(shop, drop, store):
    fill(shop, 20)
    drop("insights/old.md", "---\nid: mold\nstatus: archived\n---\nQueues need limits")
    store.log([api.Event.of("confirmed", "mold")])
    assert not api.awareness_rollup(shop).promoted
    result = api.awareness_rollup(shop, threshold=2)
    assert (titles(result.promoted), titles(result.archived)) == (
        ["Queues need limits"],
        ["Service 0 needs warm caches"],
    )


def test_recall_insight_ranks_by_severity_and_confirmations_across_projects(shop, blog):
    learn(blog, "Announce the window", applies_when=["deploy"], severity="minor")
    learn(blog, "Back up first", applies_when=["deploy"], severity="critical")
    learn(blog, "Watch the graphs", times=3, applies_when=["deploy"])
    learn(blog, "Compress images", times=5, applies_when=["frontend"], severity="critical")
    matches = api.recall_insight(shop, "deploying tonight").matching_insights
    assert [(each.title, each.relevance) for each in matches] == [
        ("Watch the graphs", 4),
        ("Back up first", 3),
        ("Announce the window", 1),
    ]
    assert api.recall_insight(blog, "deploying tonight", 1).matching_insights[0].relevance == 4.8


def test_recall_insight_in_chinese(shop, blog):
    learn(blog, "先备份再动手", applies_when=["数据库迁移"])
    learn(blog, "图片要压缩", applies_when=["前端性能"])
    assert titles(api.recall_insight(shop, "今晚做数据库迁移").matching_insights) == ["先备份再动手"]


def test_parallel_confirmations_all_count(cli):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: cli("awareness", "update", "--insight", "Queues need limits"), range(6)))
    assert [each["confirmations"] for each in cli.json("awareness", "read")["top_insights"]] == [6]


def test_the_commands(cli):
    cli(
        "awareness",
        "update",
        "--insight",
        "Back up first",
        "--evidence",
        "Lost a table",
        "--applies-when",
        "db,sql",
    )
    assert "### Back up first (1x confirmed)" in cli("awareness", "read").stdout
    assert "Lost a table" in cli("--project", "blog", "insight", "some sql").stdout
    assert "in order" in cli("awareness", "rollup").stdout
    assert "--insight" in cli("awareness", "update", "--evidence", "alone", status=1).stderr


def test_awareness_holds_no_link_that_a_file_name_would_break(shop, root):
    (root / "insights").mkdir(parents=True)
    (root / "insights" / "c# [draft].md").write_text("# Records beat classes\n", encoding="utf-8")
    api.awareness_update(shop, ["Retries need jitter"])
    view = api.read_awareness(shop).text
    assert "Records beat classes" in view
    assert view.count("[[") == view.count("[[insights/retries") == 1
