"""What AgentRecall expects of `handle_event` and of `clients`."""

import copy
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_recall_core.loop import HookEvent, Plugins, Reply, respond
from agent_recall_core.plugins import Client, Launch
from agent_recall_core.testing.base import AWKWARD_TEXTS, PluginContract

_KINDS = (
    *("session_start", "subagent_start", "prompt", "pre_tool", "post_tool"),
    *("task_end", "reply", "stop", "session_end"),
)
_LAUNCH = Launch(hook=["agent-recall", "hook"], server=["agent-recall-mcp"])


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
        for kind in _KINDS:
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


class ClientContract(PluginContract):
    """Define `plugin` and `examples`. It tests the plugin's first client."""

    def examples(self) -> Sequence[tuple[Mapping[str, Any], str]]:
        """Some payloads of the client's hooks, each with the kind of event that it is."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_the_examples_give_their_events(self) -> None:
        events = self._events()
        assert [event.kind for event in events] == [kind for _, kind in self.examples()] != []
        assert all(event.kind in _KINDS and event.client == self._client().name for event in events)

    def test_a_payload_of_an_unknown_event_is_ignored(self) -> None:
        assert self._client().parse({"something": "new"}) is None

    def test_a_denial_reaches_the_client_and_silence_allows_nothing(self) -> None:
        for event in self._events():
            assert '"allow"' not in json.dumps(self._client().render(event, Reply()))
            if event.kind == "pre_tool":
                denial = self._client().render(event, Reply(decision="deny", reason="Not on Fridays."))
                assert "Not on Fridays." in json.dumps(denial)

    def test_setup_can_be_repeated_and_undone(self, tmp_path: Path) -> None:
        for file in self._client().settings_files(str(tmp_path)):
            settings: dict[str, Any] = {"theme": "dark"}
            file.add(settings, _LAUNCH)
            once = copy.deepcopy(settings)
            file.add(settings, _LAUNCH)
            assert settings == once
            file.remove(settings)
            assert settings["theme"] == "dark"
            assert "agent-recall" in json.dumps(once)
            assert "agent-recall" not in json.dumps(settings)

    def _client(self) -> Client:
        client: Client = next(client for clients in self.call("clients") for client in clients)
        return client

    def _events(self) -> list[HookEvent]:
        events = [self._client().parse(payload) for payload, _ in self.examples()]
        assert None not in events, "An example gave no event."
        return list(filter(None, events))
