"""An edit that names the version it was based on never overwrites a newer one."""

import pytest

from agent_recall_sdk import ConflictError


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
