"""Adding to awareness, reading it, and tidying it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments, clock
from agent_recall_core.api import InputError, Memory, Record, Result, Store, StoreError
from agent_recall_core.records import new_id
from agent_recall_core.results import rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.insights import Insight, add, merge_duplicates, parse_all, set_status
from agent_recall_layers.awareness.strength import PLACES, Compound, RankedInsight
from agent_recall_rules import content_hash

_LONGEST_NOTE = 2000


@dataclass(frozen=True)
class AwarenessUpdated(Result):
    added: list[RankedInsight]
    confirmed: list[RankedInsight]
    archived: list[RankedInsight]
    """The insights that had to make room."""
    notes: list[str]
    """Which of identity, trajectory and blind spots were set."""
    path: str

    def card(self) -> str:
        changes = _labelled(Added=self.added, Confirmed=self.confirmed, Archived=self.archived)
        lines = rows(*changes, ("Set", ", ".join(self.notes)), ("File", self.path))
        return "\n".join(["Awareness updated", *lines])


@dataclass(frozen=True)
class AwarenessText(Result):
    text: str

    def card(self) -> str:
        return self.text if "\n" in self.text else "Awareness is empty: no insight is saved yet."


@dataclass(frozen=True)
class AwarenessState(Result):
    identity: str
    top_insights: list[RankedInsight]
    compound_insights: list[Compound]
    trajectory: str
    blind_spots: list[str]
    rules: list[str]
    """The rules that were confirmed three times or more."""
    archived_insights: list[RankedInsight]
    """The strongest 50 of those that have no place at present."""
    version: str
    """That of the identity, trajectory and blind spots, for `awareness_update`."""

    def card(self) -> str:
        lines = rows(
            ("Identity", one_line(self.identity)),
            *((each.trend.capitalize(), _summary(each)) for each in self.top_insights),
            *(("Compound", one_line(each.situation)) for each in self.compound_insights),
            *(("Rule", rule) for rule in self.rules),
            ("Trajectory", one_line(self.trajectory)),
            *(("Blind spot", spot) for spot in self.blind_spots),
            *_labelled(Archived=self.archived_insights),
        )
        return "\n".join([f"Awareness holds {count(len(self.top_insights), 'insight')} of {PLACES}", *lines])


@dataclass(frozen=True)
class AwarenessRolledUp(Result):
    merged: list[RankedInsight]
    """The insights that were folded into an older one that says the same."""
    promoted: list[RankedInsight]
    archived: list[RankedInsight]

    def card(self) -> str:
        lines = rows(*_labelled(Merged=self.merged, Promoted=self.promoted, Archived=self.archived))
        return "\n".join(["Awareness rolled up", *lines]) if lines else "Awareness is in order."


def awareness_update(
    memory: Memory,
    insights: Sequence[Insight | Mapping[str, Any] | str] = (),
    *,
    trajectory: str | None = None,
    blind_spots: Sequence[str] | None = None,
    identity: str | None = None,
    version: str | None = None,
) -> AwarenessUpdated:
    """Add or confirm insights that hold in every project.

    `identity` (who the user is), `trajectory` (where the work is going) and `blind_spots` replace what was
    there. An empty one clears it. With the `version` that you read, a newer text is never replaced.
    """
    learned, notes = parse_all(insights), _notes(identity, trajectory, blind_spots)
    if not learned and not notes:
        raise InputError(
            "There is nothing to update. Give an insight, a trajectory, blind spots or an identity."
        )
    store = memory.store
    with memory.writing():
        _require_readable(store, notes)
        held = _held_notes(store)
        now, yours = (" / ".join(filter(None, each.values())) for each in (held, notes))
        content_hash.require(version, held, name="awareness", now=now, yours=yours)
        store.index.ensure_built()
        before = [each.path for each in strength.current(store)]
        saved = [add(memory, insight) for insight in learned]
        for name, text in notes.items():
            _set_note(store, name, text)
        page.rewrite(store)
        return AwarenessUpdated(
            added=strength.of(store, (record.path for record, is_new in saved if is_new)),
            confirmed=strength.of(store, (record.path for record, is_new in saved if not is_new)),
            archived=[each for each in strength.of(store, before) if each.archived],
            notes=[name.replace("-", " ") for name in notes],
            path=store.storage.locate(layout.AWARENESS),
        )


def read_awareness(memory: Memory) -> AwarenessText:
    """The awareness document: the strongest insights of all projects, in 200 lines at most."""
    memory.store.index.refresh()
    return AwarenessText(page.render(memory.store))


def read_awareness_state(memory: Memory) -> AwarenessState:
    """Awareness as data, with each insight's confirmations and trend, and the archive."""
    store = memory.store
    store.index.refresh()
    top, notes = strength.current(store)[:PLACES], _held_notes(store)
    return AwarenessState(
        identity=notes["identity"],
        top_insights=top,
        compound_insights=strength.compounds(top),
        trajectory=notes["trajectory"],
        blind_spots=page.blind_spots(store),
        rules=[one_line(entry.title) for entry in page.promoted_rules(store)],
        archived_insights=strength.archived(store, 50),
        version=content_hash.of(notes),
    )


def awareness_rollup(memory: Memory, threshold: int = 3) -> AwarenessRolledUp:
    """Merge insights that say the same, and give awareness's places to the strongest.

    An archived insight competes again if it has `threshold` confirmations.
    """
    threshold, store = arguments.positive("threshold", threshold), memory.store
    store.index.refresh(force=True)
    with store.storage.lock():
        merged = merge_duplicates(store, strength.current(store, -1))
        promoted, demoted = [], []
        for place, each in enumerate(strength.contenders(store, threshold)):
            if place < PLACES and each.archived and set_status(store, each.path, "active"):
                promoted.append(each.path)
            elif place >= PLACES and not each.archived and set_status(store, each.path, "archived"):
                demoted.append(each.path)
        page.rewrite(store)
        return AwarenessRolledUp(merged, strength.of(store, promoted), strength.of(store, demoted))


def _notes(identity: str | None, trajectory: str | None, blind_spots: Sequence[str] | None) -> dict[str, str]:
    given = {"identity": identity, "trajectory": trajectory}
    notes = {
        name: arguments.text(name, text, required=False, limit=_LONGEST_NOTE)
        for name, text in given.items()
        if text is not None
    }
    if blind_spots is not None:
        spots = arguments.texts("blind spot", blind_spots)
        if len(spots) > page.MAX_BLIND_SPOTS:
            raise InputError(f"Awareness holds {page.MAX_BLIND_SPOTS} blind spots at most. Give fewer.")
        notes["blind-spots"] = "\n".join(f"- {one_line(spot, _LONGEST_NOTE)}" for spot in spots)
    return notes


def _held_notes(store: Store) -> dict[str, str]:
    return {name: page.note(store, name) for name in ("identity", "trajectory", "blind-spots")}


def _require_readable(store: Store, notes: Mapping[str, str]) -> None:
    for name in notes:
        if (record := store.storage.read(page.note_path(name))) and record.problem:
            place = store.storage.locate(record.path)
            raise StoreError(f"{place} is left as it is, because {record.problem}. Mend it by hand.")


def _set_note(store: Store, name: str, text: str) -> None:
    path = page.note_path(name)
    if not text:
        store.delete(path)
        return
    meta = {"id": new_id(), "kind": page.KIND, "title": name.replace("-", " ").capitalize()}
    old = store.storage.read(path)
    store.save(Record(path, text, {**meta, **(old.meta if old else {}), "date": clock.today()}))


def _summary(insight: RankedInsight) -> str:
    return f"{insight.id}  {one_line(insight.title, 90)} ({insight.confirmations}x)"


def _labelled(**groups: Sequence[RankedInsight]) -> list[tuple[str, str]]:
    return [(label, _summary(each)) for label, group in groups.items() for each in group]
