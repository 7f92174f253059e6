"""`forget` says first what else will go, and takes no more than that."""

import os
import subprocess
from dataclasses import replace

import pytest

from agent_recall_core import api
from support.programs import script


@pytest.fixture
def session(memory):
    return memory.session_end("Did invoices\nDecision: prices are integer cents")


def files_in(root):
    return {path: path.read_bytes() for path in root.rglob("*.md")}


def in_terminal(*arguments, typed):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    command = [script("agent-recall"), *arguments]
    status = subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, timeout=60).returncode
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    return status, shown


def test_a_dry_run_changes_nothing_and_says_what_then_happens(memory, cli, session, root):
    before = files_in(root)
    preview = memory.forget(session.id, dry_run=True)
    assert [(each.kind, each.text) for each in preview.removed] == [("decision", "prices are integer cents")]
    assert cli.json("forget", session.id, "--dry-run") == preview.to_dict()
    assert files_in(root) == before
    assert cli.json("forget", session.id) == replace(preview, dry_run=False).to_dict()


def test_a_decision_that_holds_again_is_named(memory):
    old = memory.remember("We keep orders in MySQL", "decision")
    new = memory.remember("We keep orders in Postgres", "decision", supersedes=old.id)
    assert [each.id for each in memory.forget(new.id, dry_run=True).restored] == [old.id]


def test_it_refuses_to_take_more_than_was_shown(memory, session, root):
    preview = memory.forget(session.id, dry_run=True)
    memory.palace_write("goals", "Invoices by March", source=session.id)
    before = files_in(root)
    with pytest.raises(api.ConflictError, match="nothing was forgotten"):
        memory.forget(session.id, version=preview.version)
    assert files_in(root) == before


@pytest.mark.parametrize(("typed", "status", "is_kept"), [("\n", 1, True), ("y\n", 0, False)])
def test_a_terminal_is_asked_first(memory, session, typed, status, is_kept):
    answer, shown = in_terminal("forget", session.id, typed=typed)
    assert shown.index("prices are integer cents") < shown.index("Forget it?")
    assert (answer, bool(memory.recall("cents").results)) == (status, is_kept)


def test_a_terminal_is_not_asked_about_a_memory_that_goes_alone(memory):
    status, shown = in_terminal("forget", memory.remember("The box is called heron", "note").id, typed="\n")
    assert (status, "Forget it?" in shown) == (0, False)


def test_what_a_note_of_the_session_had_superseded_does_not_go_with_it(memory, session, drop):
    [note] = memory.forget(session.id, dry_run=True).removed
    drop("insights/old.md", f"---\nid: old\nstatus: superseded\nsuperseded_by: {note.id}\n---\nFloats drift")

    done = memory.forget(session.id)

    assert (done.removed, [each.id for each in done.restored]) == ([note], ["old"])
