"""`palace_walk`: as much of a project as fits one of four budgets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from agent_recall_core import arguments
from agent_recall_core.api import Memory, Result, redact
from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.index.passages import sections
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import estimate_tokens
from agent_recall_layers.palace import entries, salience, skills
from agent_recall_layers.palace.pipeline import pipeline_current
from agent_recall_layers.palace.reading import palace_search
from agent_recall_layers.palace.room_operations import palace_identity
from agent_recall_rules import settings


@dataclass(frozen=True)
class _Depth:
    budget: int
    """In tokens, as are `identity` and `line`."""
    identity: int
    line: int
    rooms: int = 0
    per_room: int = 0
    insights: int = 0
    matches: int = 0


_DEPTHS = {
    "identity": _Depth(50, identity=34, line=0),
    "active": _Depth(200, identity=34, line=26, rooms=3, per_room=2, insights=1),
    "relevant": _Depth(500, identity=60, line=45, rooms=6, per_room=3, insights=2, matches=5),
    "full": _Depth(2000, identity=200, line=90, rooms=100, per_room=100, insights=5, matches=8),
}
DEPTHS = tuple(_DEPTHS)


@dataclass(frozen=True)
class Walk(Result):
    project: str
    depth: str
    content: str
    token_estimate: int
    top_rooms: list[str]

    def card(self) -> str:
        return self.content


def palace_walk(memory: Memory, depth: str = "active", focus: str | None = None) -> Walk:
    """Load a project in steps: identity (50 tokens), active (200), relevant (500) or full (2,000).

    From `relevant` on, the memories and skills that match the `focus` come first.
    """
    depth = arguments.choice("depth", depth, DEPTHS)
    size, wanted = _DEPTHS[depth], arguments.text("focus", focus, required=False)
    memory.store.index.refresh()
    ranked = [room.slug for room in salience.ranked_rooms(memory)]
    identity = " ".join(part.text for part in sections(palace_identity(memory).text))
    head = [_clip(": ".join(filter(None, [memory.project, identity])), size.identity)]
    if ranked:
        head.append(_clip(f"Rooms: {', '.join(ranked)}", max(size.line, 14)))
    content = _pack("\n".join(head), _lines(memory, size, wanted, ranked), size)
    return Walk(
        project=memory.project,
        depth=depth,
        content=content,
        token_estimate=estimate_tokens(content),
        top_rooms=ranked[:5],
    )


def _lines(memory: Memory, size: _Depth, focus: str, ranked: list[str]) -> Iterator[tuple[str, str]]:
    """Each line with its heading, the most wanted first."""
    if not size.line:
        return
    if phase := pipeline_current(memory).phase:
        yield "Phase", f"{phase.name}: {phase.goal}"
    if focus and size.matches:
        yield from (("Skills", skill.line()) for skill in skills.matching(memory, focus)[:2])
        yield from (("Focus", hit.text) for hit in palace_search(memory, focus, limit=size.matches).results)
    # One memory from every room before a second from any, so that a full room hides no other.
    columns = [_room_lines(memory, room, size.per_room) for room in ranked[: size.rooms]]
    rounds = (filter(None, each) for each in zip_longest(*columns))
    yield from next(rounds, ())
    if not settings.of(memory).clean_slate:
        strongest = memory.store.index.most_confirmed(
            size.insights, home=memory.project, kind="insight", status=IN_FORCE
        )
        yield from (("Insights", entry.title) for entry in strongest)
    for later in rounds:
        yield from later


def _room_lines(memory: Memory, room: str, most: int) -> Iterator[tuple[str, str]]:
    for record in islice(entries.current(memory, room), most):
        parts = sections(record.body[:4000])
        text = " ".join(f"{part.heading}: {part.text}" if part.heading else part.text for part in parts)
        yield room, redact(text)


def _pack(head: str, lines: Iterable[tuple[str, str]], size: _Depth) -> str:
    """The head, then the lines by heading, until the next would break the budget."""
    groups: dict[str, list[str]] = {}
    content, seen = head, set()
    for heading, text in lines:
        line = _clip(text, size.line)
        if line in seen:
            continue
        seen.add(line)
        groups.setdefault(heading, []).append(line)
        longer = "\n".join([head, *("\n- ".join([f"{name}:", *items]) for name, items in groups.items())])
        if estimate_tokens(longer) > size.budget:
            break
        content = longer
    return content


def _clip(text: str, tokens: int) -> str:
    line = one_line(wikilinks.as_typed(text), tokens * 4)
    while estimate_tokens(line) > tokens:  # Unspaced scripts take a token a character.
        line = one_line(line, len(line) * 9 // 10)
    return line
