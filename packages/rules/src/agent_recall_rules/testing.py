"""What the guard compiler expects of `vocabulary_files`: a contract test for plugin authors."""

from collections.abc import Mapping
from pathlib import Path

from agent_recall_core.testing.base import PluginContract
from agent_recall_rules.api import correct

__all__ = ["VocabularyContract"]


class VocabularyContract(PluginContract):
    """Define `plugin` and `examples`."""

    def examples(self) -> Mapping[str, str]:
        """Some rules in the plugin's words, each with a command that it must stop."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_each_rule_stops_its_command_and_not_ordinary_work(self, tmp_path: Path) -> None:
        assert self.examples(), "Give an example."
        for number, (rule, command) in enumerate(self.examples().items()):
            with self.installed(tmp_path / str(number)) as memory:
                # A rule whose guard fails these examples is refused.
                saved = correct(memory, rule, stops=[command], passes=["ls", "git status"])
                assert saved.guard, f"{rule!r} got no guard."
