"""A hook loads only what it needs, and that loses no rule."""

from pathlib import Path

from agent_recall_rules.ledger import snapshot
from agent_recall_rules.ledger.rule import Rule

DETECTOR = """
from agent_recall_core.plugins import Detection, hookimpl

@hookimpl
def detect_corrections(prompt):
    return [Detection(prompt, 1.0, True)]
"""
ORDINARY = "Add a discount field to the order form, with a test."


def test_a_prompt_does_not_import_pluggy(memory, claude, monkeypatch):
    memory.correct("use pnpm, not npm")
    session = claude()
    session.start()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert "pluggy" not in session.prompt(ORDINARY).stderr
    assert "pluggy" not in session.prompt("never edit migrations/").stderr


def test_a_strangers_detector_hears_every_prompt(memory, claude, install_plugin):
    install_plugin(DETECTOR)
    claude().prompt(ORDINARY)
    assert [row.rule for row in memory.corrections_list().corrections] == [ORDINARY]


def test_a_call_that_triggers_no_rule_loads_no_check(memory, claude, monkeypatch):
    memory.correct("never use yarn")
    memory.correct("never edit migrations/")
    claude().attempt("ls")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert "guards.matching" in claude().attempt("touch migrations/1.sql").stderr
    assert "guards.matching" not in claude().attempt("git status && touch notes.txt").stderr


def test_the_snapshot_changes_its_name_with_the_fields_of_a_rule():
    """Rules are unpacked late, so an older version's snapshot would fail each hook, and not be rebuilt."""
    fields = """id text status severity guard path project created source failure_class said keywords
        subject overrides carried problem guard_origin reviewed is_pinned session replaces exempts
        is_shared"""
    assert (Path(snapshot.folder("")).name, Rule._fields) == ("rules-11", tuple(fields.split()))
