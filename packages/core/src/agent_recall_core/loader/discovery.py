"""The full load: imports every installed plugin, has pluggy check and order its hooks, and lists them."""

import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator

import pluggy

from agent_recall_core import NAMESPACE
from agent_recall_core.exports import import_target
from agent_recall_core.loader import hook_table
from agent_recall_core.loader.hook_table import FAILURES, Implementation, Table

# By name, like any plugin: both stand on the application objects, which load them.
_SPECS = "agent_recall_core.hookspecs"
_BUILTIN = {"builtin": "agent_recall_core.builtin"}


def entry_points() -> dict[str, str]:
    """The `module` or `module:attribute` of each plugin, by name.

    `importlib.metadata` takes longer than a hook may run, and hooks come here until there is a table.
    """
    found: dict[str, str] = {}
    for text in _entry_point_files():
        section = text.partition(f"[{NAMESPACE}]")[2].partition("\n[")[0]
        for line in section.splitlines():
            name, _, target = line.partition("=")
            if target and not line.startswith(("#", ";")):
                found.setdefault(name.strip(), target.partition("[")[0].strip())
    return found


def _entry_point_files() -> Iterator[str]:
    # An empty entry is the working directory, and a repository must not get to add plugins.
    for folder in filter(os.path.isdir, sys.path):
        try:
            names = sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
        except OSError:
            continue
        for name in names:
            try:
                with open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    yield file.read().decode(errors="replace")
            except OSError:
                continue


class FullLoad:
    def __init__(self, own: Iterable[object], report: Callable[[str, BaseException], None]) -> None:
        """Register the built-ins, the installed plugins and the caller's `own`. The last is asked first."""
        # First, so that a package that arrives meanwhile is seen later.
        self._installed = hook_table.installed()
        self._targets = _BUILTIN | entry_points()
        self.is_complete = True
        self.manager = pluggy.PluginManager(NAMESPACE)
        self.manager.add_hookspecs(import_target(_SPECS))
        for name, target in self._targets.items():
            try:
                self._register(import_target(target), name)
            except FAILURES as error:
                self.is_complete = False
                report(f"plugin {name}", error)
        for plugin in own:
            if self.manager.is_registered(plugin):  # It is installed too, and now moves to the front.
                self.manager.unregister(plugin)
            self._register(plugin, None)

    def table(self) -> Table:
        hooks = {name: caller.get_hookimpls()[::-1] for name, caller in vars(self.manager.hook).items()}
        modules = [sys.modules.get(target.partition(":")[0]) for target in self._targets.values()]
        modules += [inspect.getmodule(each.function) for listed in hooks.values() for each in listed]
        return Table(
            installed=self._installed,
            sources=hook_table.stamps([getattr(module, "__file__", None) or "" for module in modules]),
            targets=self._targets,
            hooks={name: [_described(each) for each in listed] for name, listed in hooks.items()},
        )

    def _register(self, plugin: object, name: str | None) -> None:
        try:
            self.manager.register(plugin, name)
            self.manager.check_pending()  # Catches a misspelt hook.
        except pluggy.PluginValidationError:
            self.manager.unregister(plugin)
            raise


def _described(found: pluggy.HookImpl) -> Implementation:
    names = (name for name in dir(found.plugin) if getattr(found.plugin, name, None) == found.function)
    events = dict(found.opts).get("events") or ()
    return Implementation(
        plugin=found.plugin_name,
        attribute=next(names),
        arguments=list(found.argnames),
        wrapper="wrapper" if found.wrapper else "hookwrapper" if found.hookwrapper else "",
        events=list(events) if isinstance(events, list | tuple | set) else [str(events)],
    )
