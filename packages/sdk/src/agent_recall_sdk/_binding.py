"""Turns operations into methods, with their signatures and docstrings."""

import asyncio
import inspect
import os
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

from agent_recall_core.api import Memory, Store
from agent_recall_sdk._in_memory import InMemory

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Bound:
    """Has a Memory for its operations to work on."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory


class Blocking(Bound):
    """Its operations are plain methods."""


class Threaded(Bound):
    """Its operations are coroutines, each of which runs in a worker thread."""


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


class Operation(Generic[P, R]):
    """An operation as a method. The class that inherits it decides whether it must be awaited."""

    def __init__(self, operation: Callable[Concatenate[Memory, P], R]) -> None:
        def blocking(self: Bound, /, *args: P.args, **kwargs: P.kwargs) -> R:
            return operation(self._memory, *args, **kwargs)

        async def threaded(self: Bound, /, *args: P.args, **kwargs: P.kwargs) -> R:
            return await asyncio.to_thread(operation, self._memory, *args, **kwargs)

        self._blocking = _described_as(operation, blocking)
        self._threaded = _described_as(operation, threaded)

    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, R]: ...

    @overload
    def __get__(self, instance: Threaded, owner: type) -> Callable[P, Coroutine[Any, Any, R]]: ...

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[..., Any]: ...

    def __get__(self, instance: Bound | None, owner: type) -> Callable[..., Any]:
        method = self._threaded if issubclass(owner, Threaded) else self._blocking
        return method if instance is None else MethodType(method, instance)


def _described_as(operation: Callable[..., Any], method: F) -> F:
    signature = inspect.signature(operation)
    first, *rest = signature.parameters.values()
    wraps(operation)(method)
    vars(method)["__signature__"] = signature.replace(
        parameters=[first.replace(name="self", annotation=first.empty), *rest]
    )
    return method
