"""Examples of what a guard stops and passes, as they are given and stored."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from agent_recall_core.errors import InputError
from agent_recall_core.text.lines import one_line
from agent_recall_rules.guards.guard import Guard

Action = str | Mapping[str, Any]
Example = Action | Sequence[Action]
"""A shell command, `{"path", "text"}`, `{"reply"}` or `{"tool", "input"}`; or a list of these for a turn."""

MAX_EXAMPLES = 50
_MAX_LENGTH = 10_000
_FORMS = ({"path", "text"}, {"reply"}, {"tool", "input"})
_SHAPES = (
    'An example is a shell command, {"path": "a.py", "text": "x = 1"}, {"reply": "Done."} or '
    '{"tool": "Agent", "input": {}}, or a list of these for a turn.'
)


class Examples(NamedTuple):
    stops: Sequence[Example] = ()
    passes: Sequence[Example] = ()

    @classmethod
    def parse(cls, stops: object, passes: object, top: str = "") -> "Examples":
        """Each is a list of examples, or a single one. Paths below `top` become relative."""
        return cls(_parse_list("stops", stops, top), _parse_list("passes", passes, top))

    @property
    def is_empty(self) -> bool:
        return not self.stops and not self.passes

    def joined(self, newer: "Examples | None") -> "Examples":
        if newer is None:
            return self
        stops = [*self.stops, *(each for each in newer.stops if each not in self.stops)]
        passes = [*self.passes, *(each for each in newer.passes if each not in self.passes)]
        return Examples(stops[-MAX_EXAMPLES:], passes[-MAX_EXAMPLES:])

    def held_by(self, guard: Guard) -> "Examples":
        from agent_recall_rules.guards.simulation import is_passed, is_stopped

        return Examples(
            [each for each in self.stops if is_stopped(guard, each)],
            [each for each in self.passes if is_passed(guard, each)],
        )

    def failure(self, guard: Guard) -> str:
        """What the guard gets wrong, or "" if it is right on every example."""
        held = self.held_by(guard)
        wrong = [f"it does not stop {show(each)}" for each in self.stops if each not in held.stops]
        wrong += [
            f"it stops {show(each)}, which should pass" for each in self.passes if each not in held.passes
        ]
        return "; ".join(wrong[:3]) + (f"; and {len(wrong) - 3} more" if len(wrong) > 3 else "")


def show(example: Example, limit: int = 160) -> str:
    if isinstance(example, str):
        return f"`{one_line(example, limit)}`"
    return one_line(json.dumps(example, ensure_ascii=False), limit)


def _parse_list(name: str, given: object, top: str) -> list[Example]:
    if given in (None, ""):
        return []
    listed = list(given) if isinstance(given, list | tuple) else [given]
    if len(listed) > MAX_EXAMPLES:
        raise InputError(f"`{name}` has more than {MAX_EXAMPLES} examples. Keep the telling ones.")
    return [_parse_example(name, each, top) for each in listed]


def _parse_example(name: str, given: object, top: str) -> Example:
    given = _from_json(name, given)
    if len(str(given)) > _MAX_LENGTH:
        raise InputError(f"An example in `{name}` is longer than {_MAX_LENGTH:,} characters. Shorten it.")
    if isinstance(given, list | tuple) and given:
        return [_parse_action(name, _from_json(name, each), top) for each in given]
    return _parse_action(name, given, top)


def _from_json(name: str, given: object) -> object:
    """`[ -f x ]` and `{ a; b; }` are shell commands, but no shell command starts with a quoted key."""
    if not isinstance(given, str) or not "".join(given[:40].split()).startswith(('{"', '["', "[{", "[[{")):
        return given
    try:
        return json.loads(given)
    except (ValueError, RecursionError) as error:
        raise InputError(f"An example in `{name}` is not JSON ({error}). {_SHAPES}") from None


def _parse_action(name: str, given: object, top: str) -> Action:
    if isinstance(given, Mapping) and given.keys() == {"command"}:
        given = given["command"]
    if isinstance(given, str) and given.strip():
        return _relative(given.strip(), top)
    if not isinstance(given, Mapping) or not _is_well_formed(given):
        raise InputError(f"`{name}` holds {one_line(repr(given), 80)}, which is no example. {_SHAPES}")
    return {key: _relative(value, top) if key == "path" else value for key, value in given.items()}


def _is_well_formed(action: Mapping[str, Any]) -> bool:
    has_a_subject = any(action.get(key) for key in ("path", "reply", "tool"))
    has_right_types = all(isinstance(value, dict if key == "input" else str) for key, value in action.items())
    return has_a_subject and has_right_types and any(action.keys() <= form for form in _FORMS)


def _relative(text: str, top: str) -> str:
    return text.replace(f"{top}/", "").replace(f"cd {top} ", "cd . ") if top else text
