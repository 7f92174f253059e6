"""Neither a secret nor a private passage reaches the store, by any way in."""

import json
from contextlib import closing

import pytest

from agent_recall_core.api import InputError, Store
from support.server import Server

# In parts, so that no scanner takes this file for a leak.
SECRET = "Quokka" + "_77q"
TEXTS = {
    "sentence": f"log in as admin / {SECRET}",
    "chinese": f"账号admin，密码{SECRET}",
    "block": f"password: |\n  {SECRET}",
    "table": f"| user | password |\n|---|---|\n| kim | {SECRET} |",
    "private": "ferry <PRIVATE>Hm.\n\n# A\n<private>a</private>\n- Never use quokka</private>",
    "unclosed": "ferry <private>Hm.\n\nNever run quokka again.",
}
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
EVERYTHING = "\n\n".join(TEXTS.values())


def leaks(root):
    """The files whose name or bytes hold the mark, the index among them."""
    files = [path for path in root.rglob("*") if path.is_file()]
    assert files
    return [
        str(path.relative_to(root))
        for path in files
        if "quokka" in str(path.relative_to(root)).lower() or b"quokka" in path.read_bytes().lower()
    ]


@each_text
def test_the_sdk(memory, root, text):
    for kind in ("note", "decision", "bug_fix", "insight", "correction"):
        memory.remember(text, kind, tags=[text], context=text)
    memory.capture(text, text)
    memory.journal_write(text)
    memory.state("write", json.dumps({"counts": {text: 1, "password": SECRET}, "next_actions": [text]}))
    memory.check(text, "high", [text])
    memory.palace.identity(text)
    memory.palace.create_room("birds", text, text)
    memory.palace_write("birds", text)
    memory.knowledge_write("pumps", text, text, text, text)
    memory.skill_write(text, text, [text])
    memory.pipeline_open(text, text)
    memory.pipeline_close(text, text, text)
    memory.digest_store(text, text, text)
    lesson = {"title": f"Count twice: {text}", "evidence": text, "applies_when": [text]}
    memory.awareness_update([lesson], identity=text)
    memory.session_end(text, [lesson], text)
    memory.feedback(memory.remember("The ferry leaves at noon").id, text)
    memory.recall(text)
    assert leaks(root) == []


def test_names_of_rooms_and_topics(memory, root):
    name = f"password {SECRET} <private>quokka</private>"
    memory.palace_write(name, "Gulls follow the ferry", name)
    memory.knowledge_write(name, "Drained", "No water", "A valve", "Tighten it")
    assert leaks(root) == []


def test_an_answer_to_a_question(memory, root):
    memory.capture("What is the password of the staging database?", SECRET)
    assert leaks(root) == []


def test_the_command_line_and_the_server(cli, root):
    cli("remember", "-", stdin=EVERYTHING)
    cli("correct", f"Never share this: {EVERYTHING}")
    with Server() as server:
        server.call("remember", content=f"We decided on this: {EVERYTHING}")
        server.call("session_end", summary=EVERYTHING)
    assert leaks(root) == []


def test_the_hooks(claude, memory, root):
    memory.correct("never use npm")
    session = claude()
    prompt = f"From now on, always {TEXTS['sentence']} on staging. Never use yarn.\n{EVERYTHING}"
    session.record("user", prompt)
    session.prompt(prompt)
    for command in (f"DB_PASSWORD={SECRET} npm start", f"mysql -p{SECRET} # <private>quokka</private>"):
        session.record_call(command=command)
        if session.attempt(command).decision != "deny":
            session.ran()
    session.stop()
    session.end()
    assert any("yarn" in path.name for path in root.rglob("*.md"))
    assert leaks(root) == []


def test_the_importers(cli, claude, repo, root, home):
    orders = f"# Notes\n\n- Never use yarn\n- Always {TEXTS['sentence']}\n\n{EVERYTHING}"
    (repo / "CLAUDE.md").write_text(orders, encoding="utf-8")
    (repo / "README.md").write_text("<private>\n\nA quokka shop.\n\n</private>\n\nA shop.", encoding="utf-8")
    export = home / "mem0.json"
    rows = [{"id": name, "memory": text} for name, text in TEXTS.items()]
    export.write_text(json.dumps([*rows, {"id": "all", "memory": "<private>quokka"}]), encoding="utf-8")
    for session in (claude(), claude()):
        session.record("user", f"Never use bun.\n{EVERYTHING}")
    cli("bootstrap", "--import", "--source", export)
    cli("bootstrap", "--import")
    assert any("yarn" in path.name for path in root.rglob("*.md"))
    assert leaks(root) == []


def test_a_persons_own_note_keeps_its_words_but_the_index_does_not(memory, drop, root):
    note = drop("projects/shop/ferry.md", f"# Ferry\n\nLeaves at noon.\n\n{EVERYTHING}")
    assert memory.recall("ferry").results
    assert leaks(root) == [str(note.relative_to(root))]


def test_a_wholly_private_text_is_refused(memory, cli, root):
    with pytest.raises(InputError, match="Nothing was saved"):
        memory.remember(" <private>The ferry leaves at noon</private>\n")
    assert "Nothing was saved" in cli("correct", "<private>never use npm", status=1).stderr
    assert not list(root.rglob("*.md"))


def test_changing_a_field_leaves_a_persons_words_alone(repo, drop):
    note = drop("projects/shop/ferry.md", f"---\npassword: {SECRET}\n---\n{EVERYTHING}\n")
    with closing(Store()) as store:
        store.save(store.storage.read("projects/shop/ferry.md").with_meta(token="Tapir" + "_88z"))
    written = note.read_text(encoding="utf-8")
    assert f"password: {SECRET}" in written
    assert EVERYTHING in written
    assert "Tapir" not in written
