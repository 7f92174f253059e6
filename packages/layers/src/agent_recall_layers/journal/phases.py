"""The change of pipeline phase that may come with a saved session, checked before anything is written."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_layers.palace.pipeline import (
    ENDINGS,
    Phase,
    pipeline_close,
    pipeline_current,
    pipeline_open,
)

# The longest that each text may be.
_CLOSING = {"what_was_hard": 8192, "how_solved": 8192, "synthesis": 8192}
_OPENING = {"phase_name": 80, "goal": 8192}
_RELATED = ("related_journal", "related_insights")


class Change(NamedTuple):
    """The arguments for closing and for opening; empty for neither."""

    closing: dict[str, Any]
    opening: dict[str, Any]


def parse(close_phase: Mapping[str, Any] | None, open_phase: Mapping[str, Any] | None) -> Change:
    closing = _texts("close_phase", close_phase, _CLOSING, ("status", *_RELATED))
    if close_phase:
        closing["status"] = arguments.choice("phase's status", close_phase.get("status") or "closed", ENDINGS)
        closing |= {name: arguments.texts(name, close_phase.get(name)) for name in _RELATED}
    return Change(closing, _texts("open_phase", open_phase, _OPENING))


def check(memory: Memory, change: Change) -> None:
    active = pipeline_current(memory).phase if any(change) else None
    if change.closing and not active:
        raise InputError("No phase is active, so none can be closed. Leave close_phase out.")
    if change.opening and active and not change.closing:
        raise InputError(f"The phase {active.name!r} is still active. Give close_phase too.")


def apply(
    memory: Memory, change: Change, entry: str, insights: Sequence[str]
) -> tuple[Phase | None, Phase | None]:
    """The phase that was closed, which now names the session's entry and insights, and the one opened."""
    closed = None
    if closing := change.closing:
        related: dict[str, Any] = {
            name: [*closing[name], *ids] for name, ids in zip(_RELATED, ([entry], insights), strict=True)
        }
        closed = pipeline_close(memory, **closing | related)
    return closed, pipeline_open(memory, **change.opening).phase if change.opening else None


def _texts(
    name: str, given: object, limits: Mapping[str, int], optional: Sequence[str] = ()
) -> dict[str, Any]:
    if not given:
        return {}
    if not isinstance(given, Mapping) or not limits.keys() <= given.keys() <= {*limits, *optional}:
        others = f", and optionally {', '.join(optional)}" if optional else ""
        raise InputError(f"The {name} must be an object with {', '.join(limits)}{others}.")
    return {key: arguments.text(key, given[key], limit=limit) for key, limit in limits.items()}
