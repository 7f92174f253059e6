"""What a dream does to each layer, and what it leaves alone."""

import os
import time
from itertools import combinations
from pathlib import Path

import pytest

from agent_recall_core import api


def said(notes):
    return "\n".join(note.text for note in notes)


def texts(memory, query):
    return [hit.text for hit in api.recall(memory, query).results]


def insights(memory):
    return {each.title: each.confirmations for each in api.read_awareness_state(memory).top_insights}


def rule_file(number, text, **meta):
    fields = {"id": f"m{number:010x}", "created": f"'2024-01-{number:02d}T10:00:00.000Z'", **meta}
    return "---\n" + "".join(f"{name}: {value}\n" for name, value in fields.items()) + f"---\n\n{text}\n"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("use pnpm, not npm", "Always use pnpm instead of npm."),
        ("never force push to main", "Don't force push to main!"),
        ("不要直接修改生产数据库", "不要直接修改生产数据库。"),
    ],
)
def test_a_rule_of_two_projects_graduates_and_binds_no_third(shop, blog, wiki, root, first, second):
    api.correct(shop, first)
    api.correct(blog, second)
    api.correct(shop, "write commit messages in English")
    [note] = api.dream(shop).learned
    assert "blog, shop" in note.text
    assert insights(wiki) == {first: 2}
    assert first in (root / "awareness.md").read_text(encoding="utf-8")
    assert first in api.session_start(wiki).card()
    assert api.corrections_list(wiki).corrections == []
    assert [rule.status for rule in api.corrections_list(blog).corrections] == ["active"]
    api.correct(wiki, first)
    api.dream(shop)
    assert insights(wiki) == {first: 3}


def test_a_graduate_goes_when_its_rule_is_disputed_or_ends(shop, blog, wiki):
    rule = api.correct(shop, "use pnpm, not npm")
    api.correct(blog, "use pnpm, not npm")
    api.dream(shop)
    opposite = api.correct(wiki, "use npm, not pnpm")
    assert "Withdrew" in said(api.dream(shop).decayed)
    assert insights(shop) == {}
    api.corrections_retract(wiki, opposite.id)
    api.dream(shop)
    assert insights(shop) == {"use pnpm, not npm": 2}
    api.corrections_retract(shop, rule.id)
    api.dream(shop)
    assert insights(shop) == {}


@pytest.mark.parametrize("how", ["forget", "delete"])
def test_a_graduate_that_a_person_removed_stays_away(shop, blog, root, how):
    for memory in (shop, blog):
        api.correct(memory, "never use yarn")
    [note] = api.dream(shop).learned
    if how == "forget":
        api.forget(shop, note.ids[0])
    else:
        next((root / "insights").iterdir()).unlink()
    assert api.dream(shop).learned == []
    assert insights(shop) == {}


def test_duplicate_rules_fold_and_opposites_are_flagged(shop, drop):
    rules = [
        "use pnpm, not npm",
        "Use pnpm instead of npm.",
        "always mock the database in tests",
        "never mock the database in tests",
        "never edit files in dist/",
        "never edit files in vendor/",
    ]
    for number, text in enumerate(rules, 1):
        drop(f"projects/shop/corrections/{number}.md", rule_file(number, text))
    dreamt = api.dream(shop)
    active = {rule.rule: rule.proof_count for rule in api.corrections_list(shop).corrections}
    assert active == {rules[0]: 2, **dict.fromkeys(rules[2:], 1)}
    assert [note.ids for note in dreamt.contradictions] == [["m0000000003", "m0000000004"]]


def test_duplicate_insights_fold_with_their_evidence(shop, drop):
    titles = [
        "Retry flaky network calls with backoff\n\nSeen with the otter service.",
        "Always retry flaky network calls with backoff\n\nSeen with the badger service.",
        "Never retry flaky network calls with backoff",
    ]
    for number, text in enumerate(titles, 1):
        drop(f"insights/{number}.md", rule_file(number, text))
    dreamt = api.dream(shop)
    assert insights(shop) == {"Retry flaky network calls with backoff": 2, titles[2]: 1}
    assert "badger" in texts(shop, "badger")[0]
    assert len(dreamt.contradictions) == 1


def test_only_notes_with_the_same_text_fold(shop, blog):
    for text in ("The port is 8080.", "The port is  8080", "The port is 8081.", "The port is not 8080."):
        api.remember(shop, text, "note")
    api.remember(blog, "The port is 8080.", "note")
    assert len(api.dream(shop).crystallized) == 1
    assert len(texts(shop, "port")) == 3
    assert texts(blog, "port") == ["The port is 8080."]


def test_awareness_keeps_the_strongest_and_the_rest_is_still_recalled(shop, drop):
    for number in range(1, 23):
        drop(f"insights/{number}.md", rule_file(number, f"Topic{number} needs care{number}"))
    assert len(api.dream(shop).decayed) == 2
    assert len(insights(shop)) == 20
    assert [each.title for each in api.read_awareness_state(shop).archived_insights] == [
        "Topic2 needs care2",
        "Topic1 needs care1",
    ]
    assert texts(shop, "topic1") == ["Topic1 needs care1"]


def test_what_has_faded_or_expired_is_reported_once(shop, root, drop, days_ago):
    drop("projects/shop/corrections/old.md", rule_file(1, "maybe prefer tabs", status="candidate"))
    with days_ago(120):
        api.palace_write(shop, "blockers", "The vendor has not answered.")
        api.digest_store(shop, "Billing audit", "Invoices are rounded twice.")
        api.digest_store(shop, "Routing map", "All routes are in one file.", ttl_hours=0)
        api.skill_write(shop, "Release", "releasing", ["tag the commit"])
        api.skill_write(shop, "Rollback", "rolling back", ["restore the snapshot"])
        api.skill_penalise(shop, "Rollback")
        for page in root.rglob("README.md"):
            os.utime(page, (time.time(), time.time()))
    with days_ago(1):
        api.palace_write(shop, "goals", "Launch in spring.")
        api.skill_write(shop, "Deploy", "deploying", ["run the pipeline"])
        decayed = said(api.dream(shop).decayed)
    assert [
        name for name in ("blockers", "Billing", "Release", "Rollback", "tabs") if name not in decayed
    ] == []
    assert [name for name in ("goals", "Routing", "Deploy") if name in decayed] == []
    assert {skill.name for skill in api.skill_list(shop).skills} == {"Release", "Deploy"}
    assert "restore the snapshot" in texts(shop, "snapshot")[0]
    assert api.digest_recall(shop, "billing audit", include_stale=True).digests[0].stale_reason == "expired"
    assert api.dream(shop).decayed == []


def test_old_weeks_roll_up_and_keep_their_ids_and_links(shop, root, drop, days_ago):
    with days_ago(60):
        api.session_end(shop, "Moved the walrus importer.\n\n## Decisions\n\n- We keep the CSV format.")
    with days_ago(30):
        api.session_end(shop, "Tuned the heron cache.")
    old = api.recall(shop, "walrus").results[0]
    name = Path(old.path).stem
    drop("projects/shop/palace/rooms/goals/plan.md", rule_file(1, f"See [[../../../journal/{name}|this]]."))
    api.dream(shop)
    moved = api.recall(shop, "walrus").results[0]
    assert (moved.id, moved.text, Path(moved.path).parent.name) == (old.id, old.text, "archive")
    assert Path(api.recall(shop, "heron").results[0].path).parent.name == "journal"
    [page] = (root / "projects/shop/journal").glob("*-W*.md")
    assert f"![[./archive/{name}]]" in page.read_text(encoding="utf-8")
    assert [issue for issue in api.palace_lint(shop).issues if issue.type == "broken_link"] == []
    assert api.journal_rollup(shop, min_age_days=30, dry_run=True).weeks == []


def test_a_persons_own_files_keep_their_bytes(shop, drop, contents):
    journal, rooms = "projects/shop/journal", "projects/shop/palace/rooms"
    links = "[[../../../journal/2024-01-02]] [[./gone]]"
    staying = {
        f"{journal}/2024-01-02.md": "Linked from a room.\r\n",
        f"{journal}/2024-01-03.md": "With ![a picture](./shot.png).",
        f"{rooms}/old/a.md": f"---\nid: 2024a # mine\ntitle: A\ndate: 2024-01-01\n---\n{links}",
        f"{rooms}/old/b.md": f"---\nid: 2024b\ntitle: A\ndate: 2024-01-01\n---\n{links}",
        "awareness.md": "# What I know\n",
        "projects/shop/corrections/a.md": "never use yarn",
        "projects/shop/corrections/b.md": "never use yarn",
        "projects/shop/digest/d.md": "---\nexpires: 2024-01-01\n---\nAn audit.",
        f"{journal}/2024-01-04.md": "---\ntitle: Fix: the build\n---\n[[./2024-01-02]]",
    }
    for path, text in {**staying, f"{journal}/2024-01-01.md": "\ufeffPlain pelican day.\r\n"}.items():
        drop(path, text)
    assert api.dream(shop).failures == []
    after = contents()
    assert {path: after[path].decode() for path in staying} == staying
    assert after[f"{journal}/archive/2024-01-01.md"].decode() == "\ufeffPlain pelican day.\r\n"
    assert after[f"{journal}/2024-W01.md"].count(b"![[") == 4
    assert texts(shop, "pelican") == ["Plain pelican day."]
    api.dream(shop)
    assert contents() == after


def test_contradicting_decisions_are_flagged_and_both_stay(shop, blog):
    old = api.remember(shop, "We use Postgres for the database.", "decision")
    new = api.remember(shop, "We use MySQL for the database.", "decision")
    api.remember(shop, "We use Redis for the cache.", "decision")
    api.remember(blog, "We use SQLite for the database.", "decision")
    assert [set(note.ids) for note in api.dream(shop).contradictions] == [{old.id, new.id}]
    assert {old.id, new.id} <= {hit.id for hit in api.recall(shop, "database").results}


def test_an_old_decision_that_arrives_after_a_dream_is_flagged(shop, drop):
    new = api.remember(shop, "We use MySQL for the database.", "decision")
    assert api.dream(shop).contradictions == []
    drop("projects/shop/palace/rooms/architecture/db.md", rule_file(1, "We use Postgres for the database."))
    assert [note.ids for note in api.dream(shop).contradictions] == [["m0000000001", new.id]]


def test_a_forgotten_rule_leaves_its_graduate_and_the_report_even_after_a_merge(shop, blog, drop, contents):
    rules = [api.correct(memory, "never use yarn") for memory in (shop, blog)]
    assert api.dream(shop).learned
    theirs = {path: data for path, data in contents().items() if path.startswith(("dreams/", "insights/"))}
    for rule in rules:
        api.forget(shop, rule.id)
    for path, data in theirs.items():
        drop(path, data)
    api.dream(shop)
    assert [path for path, data in contents().items() if b"yarn" in data] == []


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (("always write short commit messages", {}), ("Write short commit messages, please", {})),
        (("use pnpm, not npm", {"guard": "null"}), ("use pnpm, not npm", {})),
        (("use pnpm, not npm", {"source": "remember"}), ("use pnpm, not npm", {"source": "user"})),
        (("use pnpm, not npm", {}), ("use pnpm, not npm", {"ticket": "OPS-12"})),
    ],
)
def test_a_rule_that_may_hold_more_than_its_twin_is_left_for_the_user_to_end(shop, drop, first, later):
    for number, (text, meta) in enumerate([first, later], 1):
        drop(f"projects/shop/corrections/{number}.md", rule_file(number, text, **meta))
    assert "corrections retract m0000000002" in said(api.dream(shop).crystallized)
    assert [rule.status for rule in api.corrections_list(shop).corrections] == ["active", "active"]


def test_a_global_rule_is_not_folded_into_one_that_a_project_overrides(shop, drop):
    for number in (1, 2):
        drop(f"corrections/{number}.md", rule_file(number, "never use yarn"))
    drop("projects/shop/corrections/3.md", rule_file(3, "yarn is fine here", overrides="[m0000000001]"))
    api.dream(shop)
    assert "m0000000002" in {rule.id for rule in api.corrections_list(shop).corrections}


def test_no_number_of_repeats_makes_a_candidate_a_rule_or_an_insight(shop, drop):
    files = [
        drop(
            f"projects/{project}/corrections/{number}.md",
            rule_file(number, "never use yarn", status="candidate", created=time.strftime("'%Y-%m-%d'")),
        )
        for number, project in enumerate(["shop", "shop", "shop", "blog", "wiki"], 1)
    ]
    shop.store.log([api.Event.of("confirmed", "m0000000001", "shop", f"session{n}") for n in range(5)])
    before = [file.read_bytes() for file in files]
    assert api.dream(shop).learned == []
    assert [file.read_bytes() for file in files] == before
    assert insights(shop) == {}


def test_twins_and_opposites_are_found_among_hundreds_of_rules_in_the_same_words(shop, drop):
    things = [
        "cache",
        "queue",
        "router",
        "mailer",
        "parser",
        "billing",
        "search",
        "ledger",
        "upload",
        "login",
        "export",
        "session",
    ]
    rules = [f"never mock the {one} in {other} tests" for one, other in combinations(things, 2)]
    rules += [f"never mock the {one} client in {other} tests" for one, other in combinations(things, 2)]
    rules += [f"never mock the service{number} in tests" for number in range(150)]
    rules += [rules[7], "always mock the service77 in tests"]
    for number, text in enumerate(rules, 1):
        drop(f"projects/shop/corrections/{number}.md", f"---\nid: m{number:010x}\n---\n\n{text}\n")
    dreamt = api.dream(shop, dry_run=True)
    assert f'Folded a duplicate correction in shop: "{rules[7]}"' in said(dreamt.crystallized)
    [clash] = dreamt.contradictions
    assert clash.text.count("service77") == 2


def test_a_clash_between_rules_is_reported_and_an_exception_is_not(shop, drop):
    rules = ["always use Python 3.11", "always use Python 3.12", "never use npm", "use npm in legacy/"]
    for number, text in enumerate(rules, 1):
        drop(f"projects/shop/corrections/{number}.md", rule_file(number, text))
    assert [note.ids for note in api.dream(shop).contradictions] == [["m0000000001", "m0000000002"]]
