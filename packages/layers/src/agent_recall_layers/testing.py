"""What AgentRecall expects of a `Layer`: a contract test for plugin authors."""

from pathlib import Path

from agent_recall_core import api
from agent_recall_core.layer import ask_layers
from agent_recall_core.layer.briefing import BRIEFING_BUDGET
from agent_recall_core.testing.base import PluginContract
from agent_recall_layers.api import doctor, projects_rename

__all__ = ["LayerContract"]

_WORD = "zugzwang"
_TEXT = f"The {_WORD} ledger needs a second key"


class LayerContract(PluginContract):
    """Define `plugin`, and `save` if the layer's memories do not come from `remember`."""

    def save(self, memory: api.Memory, text: str) -> str:
        """Save a memory of the layer's, and return its id."""
        kinds = [kind for layers in self.call("layers") for layer in layers for kind in layer.kinds]
        assert kinds, "The layer has no kinds, so define save()."
        return api.remember(memory, text, kinds[0]).id

    def test_an_empty_store_has_nothing_to_say(self, tmp_path: Path) -> None:
        with self.installed(tmp_path) as memory:
            briefing, problems = api.session_start(memory), doctor(memory).problems
            assert briefing.is_empty, briefing
            assert not problems, problems

    def test_the_briefing_keeps_to_its_budget(self, tmp_path: Path) -> None:
        with self.installed(tmp_path) as memory:
            for number in range(20):
                self.save(memory, f"{_TEXT} {number}" + " and more" * 40)
            briefing = api.fence(api.session_start(memory).card())
            assert len(briefing) <= BRIEFING_BUDGET, briefing

    def test_a_forgotten_memory_is_in_no_file(self, tmp_path: Path) -> None:
        with self.installed(tmp_path) as memory:
            saved = self.save(memory, _TEXT)
            api.session_start(memory)
            api.forget(memory, saved)
        for path in tmp_path.rglob("*"):
            assert _WORD not in path.name, path
            assert path.is_dir() or _WORD.encode() not in path.read_bytes(), path

    def test_a_memory_follows_its_project(self, tmp_path: Path) -> None:
        with self.installed(tmp_path) as memory:
            saved, before = self.save(memory, _TEXT), api.session_start(memory)
            projects_rename(memory, "shop", "market")
            renamed = api.Memory(memory.store, "market")
            hits, after = api.recall(renamed, _WORD).results, api.session_start(renamed)
            problems = doctor(renamed).problems
            assert saved in [hit.id for hit in hits], hits
            assert after.sections == before.sections, (before.sections, after.sections)
            assert not problems, problems

    def test_finding_chores_changes_no_record(self, tmp_path: Path) -> None:
        with self.installed(tmp_path) as memory:
            self.save(memory, _TEXT)
            before = memory.store.storage.scan()
            ask_layers(memory.store, lambda layer: list(layer.upkeep(memory.store)))
            assert memory.store.storage.scan() == before, (
                "A chore is run later, and finding it writes nothing."
            )
