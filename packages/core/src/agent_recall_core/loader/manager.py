"""One application object's plugins. Each is imported when a hook first needs it, and may fail alone."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agent_recall_core.exports import import_target
from agent_recall_core.loader import hook_table
from agent_recall_core.loader.hook_table import FAILURES, Implementation, Table
from agent_recall_core.store import layout

if TYPE_CHECKING:
    from agent_recall_core.loader.discovery import FullLoad


class Plugins:
    def __init__(self, root: str | None, own: Iterable[object] = ()) -> None:
        """The built-ins, the installed plugins and the caller's `own`. The last is asked first."""
        self.root = layout.find_root(root)
        self._own = list(own)
        self._full_load: FullLoad | None = None
        if self._own:
            self.table = self._load_all().table()
        elif stored := hook_table.read(self.root):
            self.table = stored
        else:
            self._keep(hook_table.latest() or self._load_all().table())

    def for_store(self, root: str) -> Plugins:
        return self if root == self.root else Plugins(root, self._own)

    @cached_property
    def layers(self) -> list[Any]:
        """In the order in which they are asked. `layer.layers_of` gives them their type."""
        return sorted(self.collect("layers"), key=lambda layer: layer.order)

    @property
    def keeps_files(self) -> bool:
        """Whether records are known to be plain files, so that a hook need not open the storage."""
        return self.table.keeps_files and len(self.implementations("open_storage")) == 1

    def note_storage(self, *, keeps_files: bool) -> None:
        if keeps_files != self.table.keeps_files:
            self._keep(self.table._replace(keeps_files=keeps_files))

    def implementations(self, hook: str, skip: Collection[str] = ()) -> list[Implementation]:
        """In the order in which they are asked, without the plugins to `skip`. Listing them imports none."""
        return [each for each in self.table.hooks[hook] if not each.wrapper and each.plugin not in skip]

    def first(self, hook: str, **arguments: object) -> Any:
        """The first answer that is not None."""
        return next(self.answers(hook, (), **arguments), None)

    def collect(self, hook: str, skip: Collection[str] = (), **arguments: object) -> list[Any]:
        """The items of every answer. A generator that fails half way keeps what it gave."""
        items: list[Any] = []
        for each in self.implementations(hook, skip):
            try:
                for item in self.call(each, arguments) or ():
                    items.append(_checked(hook, item))
            except FAILURES as error:
                self.report(f"plugin {each.plugin} ({hook})", error)
        return items

    def answers(self, hook: str, skip: Collection[str] = (), **arguments: object) -> Iterator[Any]:
        """Each answer that is not None."""
        for each in self.implementations(hook, skip):
            try:
                if (answer := self.call(each, arguments)) is not None:
                    yield _checked(hook, answer)
            except FAILURES as error:
                self.report(f"plugin {each.plugin} ({hook})", error)

    def first_or_raise(self, hook: str, **arguments: object) -> Any:
        """The first answer that is not None, as the hook's wrappers pass it on. An error propagates."""
        if any(each.wrapper == "hookwrapper" for each in self.table.hooks[hook]):
            return getattr(self._load_all().manager.hook, hook)(**arguments)
        return self._wrapped(self.table.hooks[hook], arguments)

    def call(self, implementation: Implementation, arguments: Mapping[str, object]) -> Any:
        """Ask one implementation. Its error propagates."""
        if self._full_load:
            plugin = self._full_load.manager.get_plugin(implementation.plugin)
        else:
            plugin = import_target(self.table.targets[implementation.plugin])
        function = getattr(plugin, implementation.attribute)
        return function(*(arguments[name] for name in implementation.arguments))

    def report(self, source: str, error: BaseException | str) -> None:
        """Note a failure on stderr, and keep it for `doctor` and the next briefing. Never raises."""
        from agent_recall_core.store import failures

        failures.record(self.root, source, error)

    def _wrapped(self, remaining: list[Implementation], arguments: Mapping[str, object]) -> Any:
        if not remaining:
            return None
        outer, *inner = remaining
        answer = self.call(outer, arguments)
        if not outer.wrapper:
            return self._wrapped(inner, arguments) if answer is None else answer
        next(answer)
        try:
            try:
                wrapped = self._wrapped(inner, arguments)
            except Exception as error:
                answer.throw(error)
            else:
                answer.send(wrapped)
        except StopIteration as end:
            return end.value
        raise RuntimeError(f"The wrapper of the plugin {outer.plugin} yields twice.")

    def _load_all(self) -> FullLoad:
        from agent_recall_core.loader.discovery import FullLoad

        self._full_load = self._full_load or FullLoad(self._own, self.report)
        return self._full_load

    def _keep(self, known: Table) -> None:
        """A plugin that failed to load is tried again by the next process, so no table may leave it out."""
        self.table = known
        if not self._own and (self._full_load is None or self._full_load.is_complete):
            hook_table.write(self.root, known)


def _checked(hook: str, value: object) -> object:
    from agent_recall_core.loader import validation  # No tool call's hook needs it.

    validation.check(hook, value)
    return value
