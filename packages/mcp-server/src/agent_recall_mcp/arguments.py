"""Argument types whose schemas are flat, and which accept what clients really send.

An optional type would put `anyOf` into the schema and a model `$ref`, and some clients refuse both. So the
schemas name one type, and validators take a lone item for a list, or an object for JSON text. What is inside
is left to core to check, whose messages say what is accepted.
"""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BeforeValidator, WithJsonSchema

from agent_recall_core.api import KINDS

Schema = dict[str, Any]

_STRING: Schema = {"type": "string"}
_STRINGS: Schema = {"type": "array", "items": _STRING}


def _text(value: object) -> object:
    if value is None:
        return ""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | int | float) else value


def _list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [] if value == "" else [value]


def _one_of(*names: str) -> Schema:
    return {**_STRING, "enum": list(names)}


def _object(*required: str, **properties: Schema) -> Schema:
    """The `required` properties are strings, unless `properties` says otherwise."""
    fields = dict.fromkeys(required, _STRING) | properties
    return {"type": "object", "properties": fields, "required": list(required)}


def _array(item: Schema) -> WithJsonSchema:
    return WithJsonSchema({"type": "array", "items": item})


_INSIGHT = _object(
    "title", evidence=_STRING, applies_when=_STRINGS, severity=_one_of("critical", "important", "minor")
)
_RATING = _object("id", "useful", useful={"type": "boolean"})
_FACTOR = _object("factor", "direction", direction=_one_of("supports", "weakens"), weight={"type": "number"})

Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_list), WithJsonSchema(_STRINGS)]
Kind = Annotated[Text, WithJsonSchema(_one_of("auto", *KINDS))]
Scope = Annotated[Text, WithJsonSchema(_one_of("project", "global"))]
Confidence = Annotated[Text, WithJsonSchema(_one_of("high", "medium", "low"))]
Mode = Annotated[Text, WithJsonSchema(_one_of("full", "lite"))]
DigestAction = Annotated[Text, WithJsonSchema(_one_of("store", "recall", "read", "invalidate"))]

_Items = Annotated[tuple[Any, ...], BeforeValidator(_list)]
Examples = Annotated[_Items, WithJsonSchema(_STRINGS)]
Insights = Annotated[_Items, _array(_INSIGHT)]
Feedback = Annotated[_Items, _array(_RATING)]
Evidence = Annotated[_Items, _array(_FACTOR)]
OpenPhase = Annotated[Any, WithJsonSchema(_object("phase_name", "goal"))]
ClosePhase = Annotated[Any, WithJsonSchema(_object("what_was_hard", "how_solved", "synthesis"))]


def flat(annotation: Any) -> Any:
    """The type that stands for a plain annotation, as core's operations and plugins have them."""
    is_union = get_origin(annotation) in (Union, UnionType)
    members = [each for each in (get_args(annotation) if is_union else [annotation]) if each is not NoneType]
    for member in members:
        if get_origin(member) in (Sequence, Iterable, list, tuple):
            holds_text = get_args(member)[0] is str
            return Texts if holds_text else Annotated[_Items, _array({"type": "object"})]
    if str in members:
        return Text
    if any(get_origin(member) in (Mapping, dict) for member in members):
        return dict[str, Any]
    return members[0] if len(members) == 1 else annotation


def compact(schema: Schema, *, without: Container[str] = ()) -> Schema:
    """A tool's schema without what tells a model nothing: its title, and defaults that mean "not given"."""

    def trimmed(field: Schema) -> Schema:
        is_blank = field.get("default") in (None, "", [], "auto") or field["default"] is False
        return {key: value for key, value in field.items() if key != "default" or not is_blank}

    fields = {name: trimmed(field) for name, field in schema["properties"].items() if name not in without}
    return {key: value for key, value in schema.items() if key != "title"} | {"properties": fields}
