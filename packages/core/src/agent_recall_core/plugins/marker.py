"""`hookimpl`, which marks a function as pluggy's marker does, without importing pluggy."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol, TypeVar, overload

    Function = TypeVar("Function", bound=Callable[..., object])

    class Marker(Protocol):
        @overload
        def __call__(self, function: Function, /) -> Function: ...

        @overload
        def __call__(
            self,
            *,
            events: Sequence[str] = (),
            specname: str | None = None,
            tryfirst: bool = False,
            trylast: bool = False,
            wrapper: bool = False,
            hookwrapper: bool = False,
            optionalhook: bool = False,
        ) -> Callable[[Function], Function]: ...


NAMESPACE = "agent_recall"


def _mark(function: Any = None, **options: object) -> Any:
    """Mark a hook's implementation. It takes pluggy's options, and for `handle_event` the `events` wanted."""
    if function is None:
        return lambda function: _mark(function, **options)
    setattr(function, f"{NAMESPACE}_impl", options)
    return function


hookimpl: Marker = _mark
