"""A small store in the TypeScript version's formats."""

import json
import shutil

import pytest

from agent_recall_sdk import AgentRecall

SHOP = "projects/shop"
NPM, TABS, LOST = "Never use npm", "Use tabs in the receipt templates", "导出时必须保留中文标题"
BRIEF = "Built the gondola checkout with coupon stacking"
LESSON = "### Pool ran dry (shop, 2026-01-06)\n- **What:** A marmot held a connection\n- **Fix:** Timeout\n"
JITTER = "Retries need jitter between attempts"


def rule(text, **fields):
    return {
        "id": "2026-01-05--",
        "date": "2026-01-05",
        "severity": "p1",
        "rule": text,
        "context": text,
        **fields,
    }


def insight(title, **fields):
    return {"id": "insight-1767600000000", "title": title, "evidence": "Seen at the otter launch", **fields}


FILES = {
    "awareness-state.json": {
        "identity": "(unknown user)",
        "topInsights": [insight(JITTER, confirmations=3, lastConfirmed="2026-01-07T00:00:00.000Z")],
        "trajectory": "Heading for the pelican release",
    },
    "awareness-archive.json": [insight("Fonts drift between machines")],
    "insights-index.json": {"insights": [{"title": JITTER, "severity": "critical", "confirmed_count": 3}]},
    "awareness.md": f"# Awareness\n### {JITTER} (3x confirmed)\n- Evidence: otter\n## Mine\nkiwi\n",
    "digest-global/index.json": {"entries": [{"id": "digest-1-a", "title": "Queues", "expires": None}]},
    "digest-global/digest-1-a.md": "The ibis broker won",
    f"{SHOP}/digest/index.json": {
        "entries": [
            {"id": "digest-2-b", "stale": True},
            {"id": "digest-3-c", "expires": "2020-01-01T00:00:00Z"},
        ]
    },
    f"{SHOP}/digest/digest-2-b.md": "A stale ibis",
    f"{SHOP}/digest/digest-3-c.md": "An expired ibis",
    f"{SHOP}/corrections/2026-01-05-npm.json": rule(
        NPM, retrieved_count=4, heeded_count=2, recurrence_count=1
    ),
    f"{SHOP}/corrections/2026-01-09-npm.json": rule(f"{NPM}.", severity="p0"),
    f"{SHOP}/corrections/2026-01-05-tabs.json": rule(TABS, active=False, retract_reason="moved to spaces"),
    f"{SHOP}/corrections/2026-01-05-wrong.json": rule(
        "That's wrong", context="That's wrong. Take the sprite sheet."
    ),
    f"{SHOP}/corrections/_index.md": f"| {NPM} |\n| That's wrong. Take the sprite sheet. |\n",
    f"{SHOP}/corrections/_outcomes.jsonl": "{}\n",
    f"{SHOP}/alignment-log.json": [
        {"date": "2026-01-05", "goal": "tidy", "corrections": [said]}
        for said in (NPM, TABS, LOST, "That's wrong. Take the sprite sheet.")
    ],
    f"{SHOP}/handoff.md": f"# Handoff\n{BRIEF}\n{JITTER}\nlast line\n",
    f"{SHOP}/journal/2026-01-05--arsave--built.md": f"## Brief\n{BRIEF}\n## Next\nRefunds\n",
    f"{SHOP}/journal/2026-01-04.merged.md": BRIEF,
    f"{SHOP}/journal/index.md": BRIEF,
    f"{SHOP}/journal/2026-01-05.state.json": {"next_actions": [{"task": "feed the narwhal"}]},
    f"{SHOP}/knowledge/database.md": f"# Knowledge — database\n\n{LESSON}",
    f"{SHOP}/palace/rooms/knowledge/database.md": f"# knowledge / database\n\n{LESSON}",
    f"{SHOP}/palace/rooms/goals/active.md": (
        "---\nroom: goals\n---\n# goals / active\n\n"
        f"### 2026-01-05 [[journal/2026-01-05]]\n\n## Brief\n{BRIEF}\n\n"
        "### 2026-01-06 — high\n\nReach forty kiosks\n\n### 2026-01-07 — low\n\nPaint the vans\n"
    ),
    f"{SHOP}/palace/rooms/goals/README.md": (
        "---\nsalience: 0.5\n---\n# Goals\n\n> Active goals\n\n## Memories\n\n_(entries will appear below)_\n"
    ),
    f"{SHOP}/palace/pipeline/0001--fix.md": "---\nphase: Fix: the till\nstatus: active\n---\n## Goal\nLemurs",
    f"{SHOP}/palace/behavior-policies.json": {
        "rules": [{"id": "r", "when": "a schema changes", "do": "log it"}]
    },
}


@pytest.fixture(autouse=True)
def theirs(drop):
    """Each file with its bytes."""
    written = (
        drop(path, each if isinstance(each, str) else json.dumps(each)) for path, each in FILES.items()
    )
    return {file: file.read_bytes() for file in written}


def changed(theirs):
    return {file.name for file, data in theirs.items() if not file.exists() or file.read_bytes() != data}


def holders(root, text):
    found = (file for file in root.rglob("*") if file.is_file() and ".index" not in file.parts)
    return {file.name for file in found if text in file.read_text(encoding="utf-8")}


def rules(memory):
    return {row.rule: row for row in memory.corrections_list(all=True).corrections}


def test_everything_is_found_once_and_no_file_changes(memory, claude, theirs):
    for query in (
        "gondola",
        "jitter",
        "fonts",
        "pelican",
        "ibis",
        "npm",
        "sprite",
        "中文标题",
        "narwhal",
        "marmot",
        "lemur",
    ):
        assert len(memory.recall(query).results) == 1, query
    assert memory.recall("receipt tabs entries appear").results == []
    briefing = claude().start().context
    assert all(text in briefing for text in (NPM, "Refunds", f"{JITTER} (3x)", "log it", "Fix: the till"))
    assert memory.doctor().problems == []
    assert not changed(theirs)


def test_corrections_keep_what_is_known_about_them(memory, root):
    found = rules(memory)
    npm = found[NPM]
    assert (npm.severity, npm.retrieved_count, npm.heeded_count, npm.recurrence_count) == ("p0", 4, 2, 1)
    assert (found[TABS].status, found[TABS].severity) == ("retracted", "p1")
    assert len({row.id for row in found.values()}) == 4
    shutil.rmtree(root / ".index")
    assert rules(memory) == found


def test_their_rules_guard_until_retracted(memory, claude, theirs):
    session = claude()
    assert [session.attempt(f"npm {verb}").decision for verb in ("i", "ci")] == ["deny", "deny"]
    before = rules(memory)[NPM]
    memory.corrections_retract(before.id)
    assert session.attempt("npm install").decision is None
    after = rules(memory)[NPM]
    assert (after.id, after.status, after.heeded_count) == (before.id, "retracted", 2)
    assert not changed(theirs)


def test_a_rule_that_they_write_during_a_session_guards_at_once(claude, repo, drop):
    session = claude(repo.with_name("blog"))
    session.start()
    assert session.attempt("yarn add x").decision is None
    drop("projects/blog/corrections/2026-01-05-yarn.json", json.dumps(rule("Never use yarn")))
    assert session.attempt("yarn add x").decision == "deny"


@pytest.mark.parametrize(
    "text", [BRIEF, JITTER, "Take the sprite sheet", LOST, "A marmot held", "forty kiosks", "ibis broker"]
)
def test_forgetting_removes_a_text_everywhere_and_nothing_else(memory, root, text):
    others = {
        NPM,
        TABS,
        "Refunds",
        "Paint the vans",
        "last line",
        "Fonts drift",
        "pelican",
        "kiwi",
        "marmot",
        BRIEF,
    }
    before = {other: holders(root, other) for other in others if other not in text}
    memory.forget(memory.recall(text).results[0].id)
    assert not holders(root, text)
    assert not any(text in hit.text for hit in memory.recall(text).results)
    for other, files in before.items():
        assert files - {"awareness.md"} <= holders(root, other) != set(), other
    assert memory.doctor().problems == []


def test_later_writes_keep_what_their_files_held(memory, cli, root, theirs):
    memory.session_end("Added refunds to the till", insights=[{"title": JITTER, "evidence": "Again today"}])
    memory.palace_write("goals", "Sell wicks, see [[goals/active]]")
    cli("state", "write", '{"counts": {"tests": 3}}', "--date", "2026-01-05")
    memory.pipeline_close(what_was_hard="Lemurs move", how_solved="Waited", synthesis="Patience")
    cli("archive")
    assert changed(theirs) <= {
        "awareness.md",
        "README.md",
        "active.md",
        "0001--fix.md",
        "2026-01-05--arsave--built.md",
    }
    assert {"active.md", "2026-01-05--arsave--built.md"} <= holders(root, BRIEF)
    assert holders(root, "entries will appear") == {"README.md"}
    assert f"{JITTER} (4x confirmed)" in (root / "awareness.md").read_text(encoding="utf-8")
    for query in ("kiwi", "jitter", "narwhal", "gondola", "patience"):
        assert len(memory.recall(query).results) == 1, query
    assert memory.doctor().problems == []


def test_an_identity_that_was_never_filled_in_is_filled_by_an_import(memory, repo, drop):
    drop(f"{SHOP}/palace/identity.md", "---\nproject: shop\n---\n\n# shop\n\n> _(fill in: the purpose)_\n")
    assert "fill in" not in memory.session_start().card()
    (repo / "README.md").write_text("Sells lamps", encoding="utf-8")
    memory.bootstrap(save=True)
    assert [hit.text for hit in memory.recall("lamps purpose").results] == ["Sells lamps"]


def test_a_project_can_be_renamed(memory, cli):
    before = rules(memory)
    cli("projects", "rename", "shop", "store")
    with AgentRecall("store") as renamed:
        assert {text: row.id for text, row in rules(renamed).items()} == {
            text: row.id for text, row in before.items()
        }
        for query in ("gondola", "ibis", "npm", "中文标题", "narwhal", "marmot"):
            assert len(renamed.recall(query).results) == 1, query
        assert renamed.doctor().problems == []


def test_a_damaged_file_is_reported_and_the_rest_is_read(memory, drop):
    damaged = {
        drop(f"{SHOP}/corrections/2026-02-02-cut.json", '{"rule": "Keep the okapi'),
        drop("awareness-archive.json", "{}"),
    }
    assert {problem.path for problem in memory.doctor().problems} == set(map(str, damaged))
    assert memory.recall("okapi").results
    assert NPM in rules(memory)


@pytest.mark.parametrize(
    ("folder", "rules_in", "theirs_in"),
    [("My App", "My App", "My-App"), ("my_app.v2", "my-app-v2", "my-app-v2")],
)
def test_their_spelling_of_a_project_is_found(home, drop, folder, rules_in, theirs_in):
    drop(f"projects/{rules_in}/corrections/2026-01-05-a.json", json.dumps(rule("Never use yarn")))
    drop(f"projects/{theirs_in}/palace/identity.md", "# x\n\n> Sells lamps")
    (home / folder).mkdir()
    with AgentRecall(cwd=home / folder) as memory:
        assert len(memory.recall("yarn lamps").results) == 2
