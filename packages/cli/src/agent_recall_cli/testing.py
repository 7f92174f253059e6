"""What the hook and `setup` expect of `clients`: a contract test for plugin authors."""

import copy
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_recall_core.loop import HookEvent, Reply
from agent_recall_core.plugins import Client, Launch
from agent_recall_core.testing.base import PluginContract
from agent_recall_core.testing.handlers import EVENT_KINDS

__all__ = ["ClientContract"]

_LAUNCH = Launch(hook=["agent-recall", "hook"], server=["agent-recall-mcp"])


class ClientContract(PluginContract):
    """Define `plugin` and `examples`. It tests the plugin's first client."""

    def examples(self) -> Sequence[tuple[Mapping[str, Any], str]]:
        """Some payloads of the client's hooks, each with the kind of event that it is."""
        raise NotImplementedError(f"{type(self).__name__} must define examples().")

    def test_the_examples_give_their_events(self) -> None:
        events = self._events()
        assert [event.kind for event in events] == [kind for _, kind in self.examples()] != [], events
        assert all(event.kind in EVENT_KINDS and event.client == self._client().name for event in events), (
            events
        )

    def test_a_payload_of_an_unknown_event_is_ignored(self) -> None:
        assert self._client().parse({"something": "new"}) is None

    def test_a_denial_reaches_the_client_and_silence_allows_nothing(self) -> None:
        for event in self._events():
            silence = self._client().render(event, Reply())
            assert '"allow"' not in json.dumps(silence), silence
            if event.kind == "pre_tool":
                denial = self._client().render(event, Reply(decision="deny", reason="Not on Fridays."))
                assert "Not on Fridays." in json.dumps(denial), denial

    def test_setup_can_be_repeated_and_undone(self, tmp_path: Path) -> None:
        for file in self._client().settings_files(str(tmp_path)):
            settings: dict[str, Any] = {"theme": "dark"}
            file.add(settings, _LAUNCH)
            once = copy.deepcopy(settings)
            file.add(settings, _LAUNCH)
            assert settings == once, (once, settings)
            file.remove(settings)
            assert settings.get("theme") == "dark", settings
            assert "agent-recall" in json.dumps(once), once
            assert "agent-recall" not in json.dumps(settings), settings

    def _client(self) -> Client:
        client: Client = next(client for clients in self.call("clients") for client in clients)
        return client

    def _events(self) -> list[HookEvent]:
        events = [self._client().parse(payload) for payload, _ in self.examples()]
        assert None not in events, "An example gave no event."
        return list(filter(None, events))
