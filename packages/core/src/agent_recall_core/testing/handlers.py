"""What AgentRecall expects of `handle_event`."""

from collections.abc import Sequence
from pathlib import Path

from agent_recall_core.loop import HookEvent, Plugins, Reply, respond
from agent_recall_core.testing.base import AWKWARD_TEXTS, PluginContract

EVENT_KINDS = (
    *("session_start", "subagent_start", "prompt", "pre_tool", "post_tool"),
    *("task_end", "reply", "stop", "session_end"),
)


class HandlerContract(PluginContract):
    """Define `plugin` and `examples`."""

    def examples(self) -> Sequence[tuple[HookEvent, str]]:
        """Some events, each with words that the reply must hold."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_the_examples_get_their_replies(self, tmp_path: Path) -> None:
        assert self.examples(), "Give an example."
        for event, words in self.examples():
            assert words in "\n".join(self._respond(tmp_path, event))

    def test_no_event_makes_it_fail(self, tmp_path: Path) -> None:
        for kind in EVENT_KINDS:
            self._respond(tmp_path, HookEvent(kind, "any"))
            for text in AWKWARD_TEXTS[2:6]:
                filled = HookEvent(kind, "any", "one", prompt=text, tool="Bash", arguments={"command": text})
                self._respond(tmp_path, filled)

    def test_a_turn_that_was_held_may_end(self, tmp_path: Path) -> None:
        for event in (HookEvent("stop", "any"), *(event for event, _ in self.examples())):
            held = event._replace(kind="stop", can_hold=True, was_held=True)
            assert not self._respond(tmp_path, held).decision

    def _respond(self, folder: Path, event: HookEvent) -> Reply:
        with self.installed(folder) as memory:
            plugins = Plugins(memory.store.root, [self.plugin()])
            return respond(event, memory.store.root, memory.project, plugins=plugins)
