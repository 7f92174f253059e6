"""An edit that names the version it was based on never overwrites a newer one."""

import subprocess

import pytest

from agent_recall_sdk import ConflictError
from support.programs import script


def test_a_projects_identity(memory, cli):
    read = memory.palace.identity("A shop")
    cli("palace", "identity", "A shop for hats", "--if-version", read.version)
    with pytest.raises(ConflictError, match=r"(?s)A shop for hats.*A shop for shoes"):
        memory.palace.identity("A shop for shoes", version=read.version)
    assert memory.palace.identity().text == "A shop for hats"


def test_the_notes_of_awareness(memory, cli):
    version = memory.read_awareness_state().version
    memory.awareness_update(trajectory="Towards hats", version=version)
    refusal = cli("awareness", "update", "--trajectory", "Towards shoes", "--if-version", version, status=1)
    assert all(text in refusal.stderr for text in ("Towards hats", "Towards shoes"))
    assert memory.read_awareness_state().trajectory == "Towards hats"


def test_a_candidate_that_changes_while_it_is_reviewed(memory, drop):
    drop("projects/shop/corrections/a.md", "---\nid: m00000000aa\nstatus: candidate\n---\nnever edit dist/")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [script("agent-recall"), "corrections", "review"], encoding="utf-8", **pipes
    ) as review:
        assert any("never edit dist/" in line for line in review.stdout)
        memory.corrections_edit("m00000000aa", rule="never edit vendor/")
        _, refusal = review.communicate("e\nnever edit build/\n", timeout=60)
    assert all(text in refusal for text in ("never edit vendor/", "never edit build/"))
    assert memory.corrections_show("m00000000aa").rule == "never edit vendor/"
