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
    session = memory.session_end(f"Worked on invoices.\nDecision: {TEXT}")
    [note] = memory.palace_read("decisions").memories
    forgotten = memory.forget(note.id)
    assert forgotten.also_in == [session.id]
    assert session.id in forgotten.card()
    assert recalled(memory) == session.id
