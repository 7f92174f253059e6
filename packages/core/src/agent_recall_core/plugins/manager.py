"""One application object's plugins, called so that a failing one does not take the others with it."""

import importlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import Any

import pluggy

from agent_recall_core.discovery import NAMESPACE, entry_points
from agent_recall_core.plugins import builtin, hookspecs

# A plugin that calls sys.exit() must not end a hook with a blocking status.
_FAILURES = (Exception, SystemExit)


class Plugins:
    def __init__(self, own: Iterable[object], report: Callable[[str, BaseException], None]) -> None:
        """Register the built-ins, the installed plugins and the caller's `own`. The last is asked first."""
        self._report = report
        self._manager = pluggy.PluginManager(NAMESPACE)
        self._manager.add_hookspecs(hookspecs)
        self._manager.register(builtin, "builtin")
        for name, target in entry_points().items():
            try:
                module, _, attribute = target.partition(":")
                path = filter(None, attribute.split("."))
                self._register(reduce(getattr, path, importlib.import_module(module)), name)
            except _FAILURES as error:
                report(f"plugin {name}", error)
        for plugin in own:
            if self._manager.is_registered(plugin):  # It is installed too, and now moves to the front.
                self._manager.unregister(plugin)
            self._register(plugin, None)

    @property
    def hook(self) -> pluggy.HookRelay:
        """Pluggy's own callers, through which an error propagates."""
        return self._manager.hook

    def first(self, hook: str, **arguments: object) -> Any:
        """The first answer that is not None."""
        return next(self.answers(hook, **arguments), None)

    def collect(self, hook: str, **arguments: object) -> list[Any]:
        """The items of every answer. A generator that fails half way keeps what it gave."""
        items: list[Any] = []
        for name, call in self._implementations(hook, arguments):
            try:
                items.extend(call() or ())
            except _FAILURES as error:
                self._report(name, error)
        return items

    def answers(self, hook: str, **arguments: object) -> Iterator[Any]:
        """Each answer that is not None."""
        for name, call in self._implementations(hook, arguments):
            try:
                answer = call()
            except _FAILURES as error:
                self._report(name, error)
                continue
            if answer is not None:
                yield answer

    def _implementations(
        self, hook: str, arguments: dict[str, object]
    ) -> Iterator[tuple[str, Callable[[], Any]]]:
        """In pluggy's order, but one at a time: its own caller gives up at the first error."""
        for impl in reversed(getattr(self.hook, hook).get_hookimpls()):
            if not (impl.wrapper or impl.hookwrapper):
                call = partial(impl.function, *(arguments[name] for name in impl.argnames))
                yield f"plugin {impl.plugin_name} ({hook})", call

    def _register(self, plugin: object, name: str | None) -> None:
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()  # Catches a misspelt hook.
        except pluggy.PluginValidationError:
            self._manager.unregister(plugin)
            raise
