"""The store, the operations and their results.

Each group of names is imported on first use, so that a command pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Searched in this order, the most used first.
_GROUPS = ("base", "procedures", "everyday", "rules", "journal", "palace", "awareness", "dreams", "views")

if TYPE_CHECKING:
    from agent_recall_core.api.awareness import *  # noqa: F403
    from agent_recall_core.api.base import *  # noqa: F403
    from agent_recall_core.api.dreams import *  # noqa: F403
    from agent_recall_core.api.everyday import *  # noqa: F403
    from agent_recall_core.api.journal import *  # noqa: F403
    from agent_recall_core.api.palace import *  # noqa: F403
    from agent_recall_core.api.procedures import *  # noqa: F403
    from agent_recall_core.api.rules import *  # noqa: F403
    from agent_recall_core.api.views import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        groups = (import_module(f"{__name__}.{group}") for group in _GROUPS)
        if name == "__all__":
            return sorted(public for group in groups for public in group.__all__)
        for group in () if name.startswith("_") else groups:
            if name in group.__all__:
                globals()[name] = getattr(group, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
