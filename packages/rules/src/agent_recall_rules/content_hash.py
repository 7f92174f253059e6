"""Versions, by which an edit says what it was based on."""

import json
from hashlib import blake2b

from agent_recall_core.errors import ConflictError


def of(content: object) -> str:
    """A short mark that changes whenever the content, in JSON's types, does."""
    return blake2b(json.dumps(content, sort_keys=True, default=str).encode(), digest_size=6).hexdigest()


def require(version: str | None, content: object, *, name: str, now: str, yours: str) -> None:
    """Refuse an edit that names a version other than the content's. Hold the write lock."""
    if version and version != of(content):
        typed = f"\nYour text was: {yours}" if yours else ""
        raise ConflictError(f"The {name} has changed since you read it. It now says: {now}{typed}")
