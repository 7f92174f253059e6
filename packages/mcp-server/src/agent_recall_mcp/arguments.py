"""Argument types whose schemas are flat, and which accept what clients really send.

An optional type would put `anyOf` into the schema and a model `$ref`, and some clients refuse both. So the
schemas name one type, and validators take null, a lone string for a list, or an object for JSON text.
"""

import json
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from agent_recall_core.api import KINDS


def _text(value: object) -> object:
    if value is None:
        return ""
    return json.dumps(value) if isinstance(value, dict | list | int | float) else value


def _list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]


def _one_of(*names: str) -> WithJsonSchema:
    """Lists the choices, but leaves the check to core, whose message says what is accepted."""
    return WithJsonSchema({"type": "string", "enum": list(names)})


_STRINGS = {"type": "array", "items": {"type": "string"}}
_INSIGHT = {
    "type": "object",
    "properties": {
        "title": {"type": "string"},
        "evidence": {"type": "string"},
        "applies_when": _STRINGS,
        "severity": {"type": "string", "enum": ["critical", "important", "minor"]},
    },
    "required": ["title"],
}

Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_list), WithJsonSchema(_STRINGS)]
Flag = Annotated[bool, BeforeValidator(lambda value: value or False)]
Limit = Annotated[int, BeforeValidator(lambda value: 10 if value is None else value)]
Kind = Annotated[Text, _one_of("auto", *KINDS)]
Confidence = Annotated[Text, _one_of("high", "medium", "low")]
Insights = Annotated[
    tuple[Any, ...], BeforeValidator(_list), WithJsonSchema({"type": "array", "items": _INSIGHT})
]
