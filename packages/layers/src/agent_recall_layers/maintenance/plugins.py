"""`plugins`: what is installed, and which hooks each implements."""

from dataclasses import dataclass
from importlib import metadata

from agent_recall_core import NAMESPACE, __version__
from agent_recall_core.api import Memory, Result


@dataclass(frozen=True)
class InstalledPlugin:
    name: str
    version: str
    """That of its distribution; empty for a plugin that the caller has passed in."""
    hooks: list[str]
    """Empty if it could not be loaded."""


@dataclass(frozen=True)
class InstalledPlugins(Result):
    plugins: list[InstalledPlugin]

    def card(self) -> str:
        labels = [f"{each.name} {each.version}" for each in self.plugins]
        width = max(map(len, labels))
        return "\n".join(
            f"{label:<{width}}  {', '.join(each.hooks) or 'no hooks; see `agent-recall doctor`'}"
            for label, each in zip(labels, self.plugins, strict=True)
        )


def plugins(memory: Memory) -> InstalledPlugins:
    """List the plugins, each with its version and the hooks that it implements."""
    versions = {each.name: each.dist.version for each in metadata.entry_points(group=NAMESPACE) if each.dist}
    versions["builtin"] = __version__
    table = memory.store.plugins.table
    hooks: dict[str, set[str]] = {name: set() for name in table.targets}
    for hook, implementations in table.hooks.items():
        for each in implementations:
            hooks.setdefault(each.plugin, set()).add(hook)
    return InstalledPlugins(
        [InstalledPlugin(name, versions.get(name, ""), sorted(hooks[name])) for name in sorted(hooks)]
    )
