"""Turns core's operations into methods, with their signatures and docstrings."""

import asyncio
import inspect
import os
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from agent_recall_core.api import Memory, Store
from agent_recall_sdk._in_memory import InMemory

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Bound:
    """Has a Memory for its operations to work on."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory


class Client(Bound):
    """One project of one store. Nothing is process-wide, and an instance can be shared between threads."""

    def __init__(
        self,
        project: str | None = None,
        root: str | os.PathLike[str] | None = None,
        *,
        cwd: str | os.PathLike[str] | None = None,
        plugins: Iterable[object] = (),
    ) -> None:
        """Without a `project` it is that of `cwd`. `plugins` are asked before the installed ones."""
        super().__init__(Memory(Store(root, plugins), project, cwd))

    @classmethod
    def in_memory(cls, project: str | None = None, *, plugins: Iterable[object] = ()) -> Self:
        """A client on a new, empty store that lasts as long as the client does."""
        plugin = InMemory()
        return cls(project, plugin.root, plugins=[*plugins, plugin])

    @property
    def project(self) -> str:
        return self._memory.project

    @property
    def root(self) -> str:
        return self._memory.store.root

    def close(self) -> None:
        """Release the index file. A later call opens it again."""
        self._memory.store.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(project={self.project!r}, root={self.root!r})"


def blocking(operation: Callable[Concatenate[Memory, P], R]) -> Callable[Concatenate[Bound, P], R]:
    def method(self: Bound, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return operation(self._memory, *args, **kwargs)

    return _described_as(operation, method)


def threaded(
    operation: Callable[Concatenate[Memory, P], R],
) -> Callable[Concatenate[Bound, P], Coroutine[Any, Any, R]]:
    async def method(self: Bound, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(operation, self._memory, *args, **kwargs)

    return _described_as(operation, method)


def _described_as(operation: Callable[..., Any], method: F) -> F:
    signature = inspect.signature(operation)
    first, *rest = signature.parameters.values()
    wraps(operation)(method)
    vars(method)["__signature__"] = signature.replace(
        parameters=[first.replace(name="self", annotation=first.empty), *rest]
    )
    return method
