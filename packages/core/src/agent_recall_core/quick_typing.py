"""The names of `typing` that hooks use. A type checker sees the real ones.

Importing `typing` would be a tenth of a tool call's hook. Its named tuples would be another, since it
compiles a constructor for each. Those here share one, and otherwise behave the same.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Self, TypedDict
else:
    from _collections import _tuplegetter

    class Any: ...

    class Self: ...

    Literal = tuple  # Anything that takes a subscript.

    class TypedDict(dict):
        def __init_subclass__(cls, total=True): ...

    class _TupleMaker(type):
        def __new__(cls, name, bases, body):
            fields = tuple(body.get("__annotations__") or type(name, (), body).__annotations__)
            defaults = {field: body[field] for field in fields if field in body}
            getters = {field: _tuplegetter(position, None) for position, field in enumerate(fields)}
            about = {"_fields": fields, "__match_args__": fields, "_field_defaults": defaults}
            return super().__new__(cls, name, bases, {**body, **getters, **about, "__slots__": ()})

        @property
        def __signature__(cls):
            from inspect import Parameter, Signature

            kind, types = Parameter.POSITIONAL_OR_KEYWORD, cls.__annotations__
            defaults = dict.fromkeys(cls._fields, Parameter.empty) | cls._field_defaults
            return Signature(
                Parameter(name, kind, default=defaults[name], annotation=types[name]) for name in cls._fields
            )

    class NamedTuple(tuple, metaclass=_TupleMaker):
        def __new__(cls, /, *values, **named):
            if named or len(values) != len(cls._fields):
                defaults = cls._field_defaults
                try:
                    rest = cls._fields[len(values) :]
                    values += tuple([named.pop(name) if name in named else defaults[name] for name in rest])
                except KeyError as missing:
                    raise TypeError(f"{cls.__name__}() lacks the argument {missing}") from None
                if named or len(values) > len(cls._fields):
                    raise TypeError(f"{cls.__name__}() takes {', '.join(cls._fields)}, each once")
            return tuple.__new__(cls, values)

        @classmethod
        def _make(cls, values):
            return cls(*values)

        def _replace(self, /, **changes):
            changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise ValueError(f"{type(self).__name__} has no field {', '.join(changes)}")
            return changed

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __getnewargs__(self):
            return tuple(self)

        def __repr__(self):
            fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
            return f"{type(self).__name__}({fields})"


__all__ = ["TYPE_CHECKING", "Any", "Literal", "NamedTuple", "Self", "TypedDict"]
