"""A briefing while the layers add to it. It keeps to a fixed budget, whatever the store holds.

Its parts are the fields of `Briefing`, in a dict: importing `dataclasses` would cost a hook its budget.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agent_recall_core.index.passages import sections
from agent_recall_core.layer.health import Health
from agent_recall_core.memory import Memory
from agent_recall_core.store import layout
from agent_recall_core.text.fence import fence
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

BRIEFING_BUDGET = 4000
"""The most characters that a briefing takes, with its fence."""
_LONGEST_SECTION, _MOST_LINES = 300, 5
AGENTS_MARK = " (recorded by an agent)"
_NOUNS = {"rules": "rules", "insights": "insights", "cross_project": "matches elsewhere"}
_PARTS = frozenset(
    """project identity rules insights rooms phase last_session next blocked last_reply cross_project projects
    omitted recorded_by_agent unsettled sections""".split()  # noqa: SIM905
)


class BriefingDraft:
    """A briefing while the layers add to it."""

    def __init__(self, memory: Memory, *, task: str, session: str) -> None:
        self.task = task
        """What the agent is about to do, if it has said so."""
        self.session = session
        self.health = Health(memory)
        self.parts: dict[str, Any] = {"identity": _identity(memory), "sections": {}, "omitted": {}}
        self.update(project=memory.project if memory.place.found else None)

    def add_section(self, heading: str, lines: Sequence[str]) -> None:
        """Add the first few lines under a heading. The briefing counts those that do not fit."""
        heading = one_line(heading, 40)
        short = (one_line(redact(line[:1000]), 120) for line in lines)
        room = min(_LONGEST_SECTION, self.room() - BRIEFING_BUDGET // 3)
        if shown := _fitting(short, characters=room, most=_MOST_LINES):
            self.parts["sections"][heading] = shown
        self.leave_out(heading, len(lines) - len(shown))

    def add_list(
        self, name: str, items: Sequence[str], *, characters: int, most: int, total: int = 0
    ) -> None:
        """Fill a list with the first items that fit, and count the rest of them or of `total`."""
        shown = _fitting(items, characters=characters, most=most)
        self.update(**{name: shown})
        self.leave_out(name, max(total, len(items)) - len(shown))

    def update(self, **fields: Any) -> None:
        if unknown := fields.keys() - _PARTS:
            raise TypeError(f"A briefing has no part {min(unknown)!r}. Use `add_section`.")
        self.parts.update(fields)

    def leave_out(self, name: str, number: int) -> None:
        if number > 0:
            self.parts["omitted"][name] = number

    def room(self) -> int:
        """How many characters of the budget are left."""
        return BRIEFING_BUDGET - len(fence(card(self.finish())))

    def finish(self) -> dict[str, Any]:
        return {**self.parts, "health": self.health.line(), "is_failing": self.health.is_failing}


def card(parts: Mapping[str, Any]) -> str:
    part = parts.get
    omitted = ", ".join(f"{left} {_NOUNS.get(name, name)}" for name, left in part("omitted", {}).items())
    shown = {
        "Project": ": ".join(filter(None, [part("project") or "none found here", part("identity")])),
        "Known projects (name one to load it)": ", ".join(part("projects", ())),
        "Standing rules from the user": [
            rule + AGENTS_MARK * (rule in part("recorded_by_agent", ())) for rule in part("rules", ())
        ],
        "Insights": part("insights"),
        "Rooms": ", ".join(part("rooms", ())),
        "Phase": part("phase"),
        "Last session": part("last_session"),
        "Next": part("next"),
        "Blocked": part("blocked"),
        "Where the work stands, as the agent said in a session (unverified)": part("last_reply"),
        **part("sections", {}),
        "From other projects": part("cross_project"),
        "Left out, but found by recall": omitted,
        "Not enforced": part("unsettled"),
        "Health": part("health"),
    }
    lines = [
        f"{label}: {value}" if isinstance(value, str) else "\n- ".join([f"{label}:", *value])
        for label, value in shown.items()
        if value
    ]
    return "\n".join([*lines, "There is nothing to brief you on yet."] if is_empty(parts) else lines)


def is_empty(parts: Mapping[str, Any]) -> bool:
    return not any(value for name, value in parts.items() if name != "project")


def _fitting(items: Iterable[str], *, characters: int, most: int) -> list[str]:
    """The first items that fit, each on a line of its own."""
    kept: list[str] = []
    for item in items:
        characters -= len(item) + len("\n- ")
        if characters < 0 or len(kept) == most:
            break
        kept.append(item)
    return kept


def _identity(memory: Memory) -> str:
    record = memory.store.storage.read(layout.identity(memory.project))
    return one_line(redact(" ".join(part.text for part in sections(record.body))), 160) if record else ""
