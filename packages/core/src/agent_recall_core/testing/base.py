"""What the contracts share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pluggy

from agent_recall_core import NAMESPACE, api, hookspecs
from agent_recall_core.store import failures

AWKWARD_TEXTS = (
    "",
    " \n",
    '"unclosed (AND NOT * : -',
    "'; DROP TABLE passages; --",
    "以后不要用 npm，改用 pnpm",
    "🦭 a\0b \u202e",
    "word " * 20_000,
)


class PluginContract:
    def plugin(self) -> object:
        """The module or object under test."""
        raise NotImplementedError(f"{type(self).__name__} must define plugin().")

    def call(self, hook: str, **arguments: object) -> Any:
        """Ask this plugin alone. Its errors propagate, where AgentRecall would log them and go on."""
        manager = pluggy.PluginManager(NAMESPACE)
        manager.add_hookspecs(hookspecs)
        manager.register(self.plugin())
        manager.check_pending()
        caller = getattr(manager.hook, hook)
        assert caller.get_hookimpls(), f"The plugin has no {hook} that is marked with @hookimpl."
        return caller(**arguments)

    @contextmanager
    def installed(self, folder: Path) -> Iterator[api.Memory]:
        """An empty store with this plugin. A failure that AgentRecall would only log fails the test."""
        with closing(api.Store(folder / "store", [self.plugin()])) as store:
            yield api.Memory(store, "shop", folder)
        assert not failures.recent(store.root)
