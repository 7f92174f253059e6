"""The names of `typing` that a tool call's hook uses, whose real import would be a tenth of its time.

A type checker sees the real ones.
"""

from collections import namedtuple

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Self, TypedDict
else:

    class Any: ...

    class Self: ...

    Literal = tuple  # Anything that takes a subscript.

    class TypedDict(dict):
        def __init_subclass__(cls, total=True): ...

    class _TupleMaker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = type(name, (), body).__annotations__
            defaults = [body.pop(field) for field in fields if field in body]
            made = namedtuple(name, fields, defaults=defaults)
            made.__annotations__ = made.__new__.__annotations__ = fields
            for attribute, value in body.items():
                if attribute in ("__doc__", "__module__") or not attribute.startswith("__"):
                    setattr(made, attribute, value)
            return made

    class NamedTuple(metaclass=_TupleMaker): ...


__all__ = ["TYPE_CHECKING", "Any", "Literal", "NamedTuple", "Self", "TypedDict"]
