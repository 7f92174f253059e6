"""The layers in a briefing: the last session, the open phase, insights and rooms."""

from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.memory import Memory
from agent_recall_core.operations.briefing import BriefingDraft, fitting
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.search import Query
from agent_recall_layers.awareness import page
from agent_recall_layers.dream import state as dreams
from agent_recall_layers.journal import files
from agent_recall_layers.palace import paths
from agent_recall_layers.palace.salience import ranked_rooms

_CHARACTERS = {"insights": 330, "cross_project": 260, "rooms": 100}
_MAX_ITEMS = {"insights": 3, "cross_project": 2, "rooms": 5}
_LONGEST_INSIGHT = 120
_LONGEST_PHASE = 120


def brief(memory: Memory, draft: BriefingDraft) -> None:
    latest = files.latest(memory.store, memory.project)
    draft.update(
        phase=_phase(memory),
        last_session=one_line(f"{latest.date}, {latest.summary}", 220) if latest.date else "",
        next=one_line(latest.next, 180),
        blocked=one_line(latest.blocked, 100),
    )
    if not memory.settings.clean_slate:
        _add_insights(
            memory, draft, draft.task or f"{latest.next} {latest.summary} {draft.briefing.identity}"
        )
    rooms = [f"{one_line(room.slug, 30)} ({room.memories})" for room in ranked_rooms(memory)]
    _add_list(draft, "rooms", rooms, total=len(rooms))
    if warning := dreams.warning(memory.store.root):
        draft.health.alerts.append(warning)


def _add_insights(memory: Memory, draft: BriefingDraft, situation: str) -> None:
    index, elsewhere = memory.store.index, _cross_project(memory, situation)
    strongest = [
        f"{one_line(entry.title, _LONGEST_INSIGHT)} ({entry.confirmations}x)"
        for entry in index.most_confirmed(6, home=memory.project, kind="insight", status=IN_FORCE)
        if entry.path not in elsewhere
    ]
    shown_elsewhere = sum(layout.kind_of(path) == "insight" for path in elsewhere)
    _add_list(draft, "insights", strongest, total=index.count(kind="insight") - shown_elsewhere)
    _add_list(draft, "cross_project", list(elsewhere.values()), total=len(elsewhere))


def _add_list(draft: BriefingDraft, name: str, items: list[str], *, total: int) -> None:
    shown = fitting(items, characters=_CHARACTERS[name], most=_MAX_ITEMS[name])
    draft.update(**{name: shown})
    draft.leave_out(name, total - len(shown))


def _phase(memory: Memory) -> str:
    active = memory.store.index.latest(under=f"{paths.pipeline(memory.project)}/", status="active")
    if not active:
        return ""
    phase = max(active, key=lambda entry: entry.path)
    record = memory.store.storage.read(phase.path)
    goal = files.section(record, "goal") if record else ""
    return one_line(": ".join(filter(None, [phase.title, goal])), _LONGEST_PHASE)


def _cross_project(memory: Memory, situation: str) -> dict[str, str]:
    """A line for each insight and promoted rule of another project that matches, by its path."""
    index = memory.store.index
    wanted = keywords(situation[:1000])[:32]
    promoted = {entry.path for entry in page.promoted_rules(memory.store)} if wanted else set()
    matches = {}
    for passage, _ in index.search(wanted, Query(situation, kinds=["insight", "correction"], limit=20)):
        if passage.kind != "insight" and passage.path not in promoted:
            continue
        for entry in index.latest(path=passage.path):
            origin = entry.project or entry.origin
            if origin not in (memory.project, layout.GLOBAL):
                matches[entry.path] = f"{one_line(entry.title, _LONGEST_INSIGHT)} ({one_line(origin, 30)})"
    return dict(list(matches.items())[: _MAX_ITEMS["cross_project"]])
