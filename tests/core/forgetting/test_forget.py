"""After `forget`, no file under the root holds a telling word of the memory, in its bytes or its name."""

import json
from pathlib import Path

import pytest

from agent_recall_core import api
from agent_recall_sdk import AgentRecall

WORD = "zanzibark"
TEXT = f"never touch the {WORD} billing folder"
STEM = WORD[1:-1].encode()  # The index keeps stems, and leaves out the start that two terms share.


def holders(root):
    found = (
        path
        for path in root.rglob("*")
        if WORD in path.name.lower() or (path.is_file() and STEM in path.read_bytes().lower())
    )
    return sorted(path.relative_to(root).as_posix() for path in found)


def recalled(memory):
    return memory.recall(WORD).results[0].id


def dream():
    store = api.Store()
    try:
        return api.dream(api.Memory(store))
    finally:
        store.close()


def promoted_rule(memory):
    memory.correct(TEXT)
    memory.correct(TEXT)
    return memory.correct(TEXT).id


def global_rule(memory):
    return memory.corrections_promote(memory.correct(TEXT).id).id


def retracted_rule(memory):
    return memory.corrections_retract(memory.correct(TEXT).id).id


def linked_decision(memory):
    memory.remember("the billing folder is never cached", "decision")
    saved = memory.palace_write("decisions", TEXT, topic=WORD)
    memory.remember("touch the billing folder only on Mondays", "bug_fix")
    return saved.id


def superseded_decision(memory):
    old = memory.remember(TEXT, "decision")
    memory.remember("the billing folder is open again", supersedes=old.id)
    return old.id


def merged_entry(memory):
    first, second = memory.journal_write("Cart work"), memory.journal_write(TEXT)
    memory.journal_merge(first.id, second.id)
    return recalled(memory)


def phase(memory):
    memory.pipeline_open(WORD, TEXT)
    memory.pipeline_close("hard", "solved", TEXT)
    memory.pipeline_open("Next", "go on")
    return recalled(memory)


def searched_for(save):
    return lambda memory: save(memory) and recalled(memory)


SAVES = {
    "note": lambda memory: memory.remember(TEXT, "note", tags=[WORD]).id,
    "insight": lambda memory: memory.session_end("Done", [TEXT]).insights[0].id,
    "session": lambda memory: memory.session_end(f"Decision: {TEXT}", trajectory=TEXT, blockers=TEXT).id,
    "capture": lambda memory: memory.capture("Where?", TEXT, palace_room="goals").id,
    "check": lambda memory: memory.check(TEXT, delta=TEXT).id,
    "trail": lambda memory: memory.check(TEXT, prior=0.5).id,
    "digest": lambda memory: memory.digest_store(TEXT, TEXT, source_query=TEXT).id,
    "skill": lambda memory: memory.skill_write(WORD, TEXT, [TEXT], triggers=[WORD]).id,
    "lesson": searched_for(lambda memory: memory.knowledge_write("ops", TEXT, TEXT, "cause", "fix")),
    "trajectory": searched_for(lambda memory: memory.awareness_update(trajectory=TEXT)),
    "state": searched_for(lambda memory: memory.state("write", {"next_actions": [TEXT]})),
    **{
        save.__name__: save
        for save in (
            promoted_rule,
            global_rule,
            retracted_rule,
            linked_decision,
            superseded_decision,
            merged_entry,
            phase,
        )
    },
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_each_kind_of_memory(memory, root, save):
    memory_id = save(memory)
    memory.session_start(TEXT)
    memory.recall(TEXT, feedback=[{"id": memory_id, "useful": True}])
    memory.synthesize(consolidate=True)
    dream()
    assert holders(root)

    with AgentRecall() as server:  # Its open connection keeps the index's write-ahead log alive.
        server.recall(WORD)
        memory.forget(memory_id)
        assert holders(root) == []
    dream()
    assert holders(root) == []


def test_a_rule_that_hooks_heard_showed_and_enforced(memory, root, claude, repo):
    rule, session = f"never edit {WORD}/", claude()
    session.record("user", rule)
    session.prompt(rule)
    session.end()
    memory.corrections_sync("AGENTS.md")
    later = claude()
    assert WORD in later.start().context
    assert later.attempt(tool="Edit", file_path=str(repo / WORD / "a.py")).decision == "deny"
    assert later.attempt(tool="Edit", file_path=str(repo / WORD / "a.py")).decision == "ask"

    memory.forget(memory.corrections_list().corrections[0].id)
    assert holders(root) == []
    assert WORD not in (repo / "AGENTS.md").read_text(encoding="utf-8")


def test_an_archived_entry_and_its_week(memory, root, drop):
    for day, text in enumerate([TEXT, "Cart", "Coupons"], 1):
        name = WORD if text == TEXT else text
        drop(f"projects/shop/journal/2020-09-0{day}--arsave--3L--{name}.md", f"# Day\n\nDecision: {text}")
    memory.synthesize(consolidate=True)
    assert memory.rollup().weeks
    memory.forget(memory.journal_read("2020-09-01").entries[0].id)
    assert holders(root) == []


def test_an_imported_note(memory, root, repo):
    (repo / "CLAUDE.md").write_text(f"The {WORD} service bills people.", encoding="utf-8")
    memory.bootstrap(save=True)
    memory.forget(recalled(memory))
    memory.bootstrap(save=True)
    assert holders(root) == []


def test_a_line_in_a_dream_report(memory, root):
    old = memory.remember(f"We use Postgres for the {WORD} database.", "decision")
    memory.remember("We use MySQL for the database.", "decision")
    assert dream().contradictions
    memory.forget(old.id)
    assert holders(root) == []


@pytest.mark.parametrize("kind", ["decision", "note"])
def test_a_duplicate_that_a_dream_folded_into_it(memory, root, kind):
    for _ in range(2):
        memory.remember(TEXT, kind)
    dream()
    [hit] = memory.recall(WORD).results
    assert memory.forget(hit.id).copies == 1
    assert holders(root) == []


def test_the_insight_that_a_rule_graduated_to(memory, root):
    with AgentRecall("blog") as blog:
        ids = [memory.correct(TEXT).id, blog.correct(TEXT).id]
    assert dream().learned
    assert memory.forget(ids[0]).also_in == [ids[1]]
    memory.forget(ids[1])
    assert holders(root) == []


def test_what_a_killed_writer_or_an_older_version_left(memory, root, drop):
    saved = memory.remember(TEXT, "decision")
    drop(Path(saved.path).with_name(".0123456789ab.tmp"), TEXT)
    drop(".index/index-0.sqlite3", TEXT)
    drop(".index/rules-0/for-shop.json", TEXT)
    drop(".local/dream-pending.jsonl", json.dumps({"section": "learned", "text": TEXT, "ids": [saved.id]}))
    memory.forget(saved.id)
    assert holders(root) == []


def test_another_memory_with_the_same_words_stays_and_is_named(memory):
    session = memory.session_end(f"Was told to {TEXT.upper()}.")
    forgotten = memory.forget(memory.remember(TEXT, "bug_fix").id)
    assert forgotten.also_in == [session.id]
    assert session.id in forgotten.card()
    assert recalled(memory) == session.id


def text_of(memory, memory_id):
    return api.read_memory(memory._memory, memory_id).text


def note_in(memory, room):
    return next(each.id for each in memory.palace_read(room).memories if WORD in text_of(memory, each.id))


@pytest.mark.parametrize(
    "save",
    [
        lambda memory: memory.capture(f"What of {WORD}?", "Keep out", palace_room="goals"),
        lambda memory: memory.journal_write(f"# Plan\n\n{TEXT}\n\n```\nls\n```", palace_room="goals"),
        lambda memory: memory.journal_write(WORD, section="next", palace_room="goals"),
        lambda memory: memory.journal_write(f"不要动{WORD}的账单目录", palace_room="goals"),
    ],
)
def test_a_note_takes_the_entry_that_holds_nothing_else(memory, root, save):
    entry = save(memory)
    forgotten = memory.forget(note_in(memory, "goals"))
    assert [each.id for each in forgotten.removed] == [entry.id]
    assert holders(root) == []


@pytest.mark.parametrize(
    ("summary", "left"),
    [
        (f"Invoices.\nDecision: {TEXT}\nDecision: use cents", "Invoices.\nDecision: use cents"),
        (f"Decision: {TEXT}\nDid invoices", "Did invoices"),
        (f"Did invoices\n- **Decided:** {WORD}", "Did invoices"),
        (f"Agreed to {TEXT} for now.\nDecision: {TEXT}.", "Agreed to … for now."),
        (f"决定：不要动{WORD}目录\n做完了发票", "做完了发票"),
    ],
)
def test_a_decision_leaves_each_session_that_states_it_and_the_rest_stays(memory, root, summary, left):
    sessions = [memory.session_end(summary, trajectory="Ship it").id for _ in range(2)]
    forgotten = memory.forget(note_in(memory, "decisions"))
    assert {each.id for each in forgotten.edited} == set(sessions)
    assert {text_of(memory, each) for each in sessions} == {f"## Brief\n\n{left}\n\n## Next\n\nShip it"}
    memory.synthesize(consolidate=True)
    assert holders(root) == []


def test_a_short_decision_takes_only_its_own_line(memory):
    session = memory.session_end("Compared Redis with Memcached\nDecision: Redis")
    memory.forget(memory.palace_read("decisions").memories[0].id)
    assert text_of(memory, session.id) == "## Brief\n\nCompared Redis with Memcached"


def test_a_renamed_entry_stays_on_the_page_of_its_week(memory, root, drop):
    for day, text in enumerate([f"Decision: {TEXT}\nDid invoices", "Cart"], 1):
        name = f"2020-09-0{day}--arsave--3L--{WORD if day == 1 else 'cart'}-abc{day}.md"
        drop(f"projects/shop/journal/{name}", f"---\nid: m000000abc{day}\n---\n{text}")
    memory.synthesize(consolidate=True)
    [week] = memory.rollup().weeks
    memory.forget(note_in(memory, "decisions"))
    assert holders(root) == []
    assert "--invoices-abc1]]" in Path(week.path).read_text(encoding="utf-8")
    assert text_of(memory, "m000000abc1") == "Did invoices"


def test_a_quote_in_another_rules_evidence(memory, root):
    other = memory.correct("use pnpm, not npm", evidence=f"Use pnpm, not npm. And N{TEXT[1:]}!")
    assert [each.id for each in memory.forget(memory.correct(TEXT).id).edited] == [other.id]
    assert holders(root) == []
    assert memory.corrections_show(other.id).evidence[0].endswith("Use pnpm, not npm. And …!")
    assert memory.check_action("npm install").decision == "deny"


def test_a_quote_in_the_version_that_a_merge_set_aside(memory, root, drop):
    versions = json.dumps([{"text": text, "fields": {}} for text in ("be brief", f"be brief, and {TEXT}")])
    drop("projects/shop/corrections/a.md", f"---\nid: m00000000aa\nmerge_conflict: {versions}\n---\nbe brief")
    memory.forget(memory.remember(TEXT, "note").id)
    assert holders(root) == []


def test_a_goal_that_a_rule_quotes(memory, root):
    checked = memory.check(f"Rebuild the {WORD} importer", human_correction="never use yarn")
    memory.forget(checked.id)
    assert holders(root) == []


def test_a_quote_in_a_digest_or_a_nudge(memory, root):
    saved = memory.remember(f"We use Postgres for the {WORD} database.", "decision")
    digest = memory.digest_store("Audit", f"Two services.\n\n> we use Postgres for the\n> {WORD} database")
    memory.nudge("We use MySQL for the database.", past_statement=f"We use Postgres for the {WORD} database")
    memory.forget(saved.id)
    assert holders(root) == []
    assert text_of(memory, digest.id) == "Two services."


def test_a_request_that_a_hook_journaled_and_cut_short(memory, root, claude):
    fact, session = f"The {WORD} account " + "has a long history and " * 20, claude()
    session.record("user", "Fix the cart")
    session.record("user", f"For your notes: {fact}")
    session.end()
    [entry] = memory.forget(memory.remember(fact, "note").id).edited
    session.end()
    assert holders(root) == []
    assert "Fix the cart" in text_of(memory, entry.id)


def test_an_entry_leaves_the_same_request_in_other_sessions(memory, claude):
    for session in (claude(), claude()):
        session.record("user", "Run the tests and fix what fails")
        session.end()
    first, second = memory.journal_list().entries
    forgotten = memory.forget(first.id)
    assert (forgotten.removed, forgotten.edited, forgotten.restored) == ([], [], [])
    assert forgotten.also_in == [second.id]


def test_what_an_insight_took_in_from_its_duplicate(memory, root, drop):
    for number, evidence in enumerate(["Orders doubled", TEXT]):
        fields = f"id: m000000000{number}\ncreated: 2020-01-0{number + 1}"
        drop(f"insights/{number}.md", f"---\n{fields}\n---\nRetries need jitter\n\n{evidence}")
    dream()
    memory.forget("m0000000001")
    assert holders(root) == []
    assert text_of(memory, "m0000000000") == "Retries need jitter\n\nOrders doubled"


def test_a_link_from_another_project(memory, root, drop):
    saved = memory.remember(TEXT, "decision")
    target = Path(saved.path).relative_to(root).with_suffix("").as_posix()
    note = drop("projects/blog/mine.md", f"As in [[{target}|the shop]].")
    assert len(memory.forget(saved.id).edited) == 1
    assert note.read_text(encoding="utf-8").strip() == "As in the shop."


@pytest.mark.parametrize("log", ["failures", "stops/2026-01", "changes/shop", "sessions/a1"])
def test_this_machines_logs_lose_only_the_lines_about_it(memory, root, drop, log):
    rule = memory.correct(f"不要改 {WORD} 目录")
    about = [{"rule": rule.id, "call": WORD}, {"old": [{"body": f"a\n不要改\n{WORD} 目录"}]}]
    kept = json.dumps({"command": "ls"}) + "\n"
    file = drop(f".local/{log}.jsonl", "".join(json.dumps(row) + "\n" for row in about) + kept + rule.id)
    memory.forget(rule.id)
    assert file.read_text(encoding="utf-8") == kept


def test_a_rule_that_was_reworded_and_stopped_a_call_cannot_be_undone_back(memory, root, claude, cli):
    rule, session = memory.correct(f"never edit {WORD}/"), claude()
    assert session.attempt(f"rm {WORD}/a.py").decision == "deny"
    memory.corrections_edit(rule.id, rule="never edit dist/")
    other = memory.correct("never use yarn")
    assert {path.split("/")[1] for path in holders(root) if ".local" in path} >= {"changes", "stops"}
    memory.forget(rule.id)
    assert holders(root) == []
    cli("undo")
    assert memory.corrections_show(other.id).status == "retracted"
    assert holders(root) == []


def test_a_command_and_a_reply_in_the_notes_of_a_session(memory, root, claude):
    memory.correct(
        "test first", guard={"command": "git commit", "changed": "*.py", "without_running": "pytest"}
    )
    saved, session = memory.remember(TEXT, "note"), claude()
    session.attempt(f"echo '{TEXT}'")
    session.ran()
    session.send("Stop", stop_hook_active=False, last_assistant_message=f"Noted. Shall I {TEXT}?")
    assert any(path.startswith(".local/sessions/") for path in holders(root))
    memory.forget(saved.id)
    assert holders(root) == []
