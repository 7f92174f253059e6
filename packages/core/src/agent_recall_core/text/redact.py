"""Removes credentials and private passages from text before it is written or exported.

A secret is known by its shape, its place or its name, from the tables in `secrets/data/`. The firmer the
name and the syntax, the plainer the value may be: after `DB_PASSWORD=` any word is a secret, but after "the
token is" only something that nobody would use as a name. Hashes and UUIDs stay unless they are named as a
key.
"""

from typing import Any

from agent_recall_core.text.private import without_private
from agent_recall_core.text.secrets import REDACTED, find, is_secret_field

__all__ = ["REDACTED", "redact", "redact_data"]


def redact(text: str) -> str:
    text = without_private(text)
    pieces, done = [], 0
    for start, end in sorted(find(text)):
        if start >= done:
            pieces += [text[done:start], REDACTED]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def redact_data(value: Any) -> Any:
    """Redact every string in a value of JSON's types. A field's name may tell that it holds a secret."""
    return _redact_field("", value)


def _redact_field(name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {
            redact(key) if isinstance(key, str) else key: _redact_field(_name_of(key, value, name), item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_redact_field(name, item) for item in value]
    if isinstance(value, str | int) and is_secret_field(name, str(value)):
        return REDACTED
    return redact(value) if isinstance(value, str) else value


def _name_of(key: object, fields: dict[Any, Any], parent: str) -> str:
    """A field called `value` is named by the field beside it, or else by the one that holds it."""
    if str(key).lower() != "value":
        return str(key)
    labels = (label for field, label in fields.items() if str(field).lower() in ("name", "key"))
    return str(next(labels, parent))
