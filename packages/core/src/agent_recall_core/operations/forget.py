"""`forget`: remove a memory from the files and from every copy that we made of it."""

from dataclasses import dataclass, field, replace

from agent_recall_core.errors import ConflictError, InputError, NotFoundError
from agent_recall_core.index.passages import derived_id, kind_of, memories, record_id
from agent_recall_core.layer import layers_of
from agent_recall_core.layer.forget_plan import ForgetPlan
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.erasing import carry_out
from agent_recall_core.records import Record
from agent_recall_core.results import Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_core.types.contracts import Mirrored
from agent_recall_core.types.search import Query

_MOST_NAMED = 10


@dataclass(frozen=True)
class Affected:
    """Another memory that forgetting changes."""

    id: str
    kind: str
    project: str
    text: str
    """Its opening; for one that stays, as it reads afterwards."""

    def __str__(self) -> str:
        return f'{self.id}, {self.kind.replace("_", " ")} in {self.project or "all projects"}: "{self.text}"'


@dataclass(frozen=True)
class Forgotten(Result):
    id: str
    path: str
    file_removed: bool
    """False if the memory was one section of a file that holds others."""
    copies: int = 0
    """How many memories went with it."""
    also_in: list[str] = field(default_factory=list)
    """The ids of other memories that hold the same words. They stay."""
    elsewhere: bool = False
    """Whether it was another machine's memory, in a mirror."""
    removed: list[Affected] = field(default_factory=list)
    """The memories that went with it: they were made from it, were folded into it, or held nothing else."""
    edited: list[Affected] = field(default_factory=list)
    """The memories that lost its words or a link to it, and keep the rest."""
    restored: list[Affected] = field(default_factory=list)
    """The decisions that it had superseded, and which hold again."""
    version: str = ""
    """Give a dry run's to `forget`, which then refuses to do anything but what that one said."""
    dry_run: bool = False

    def card(self) -> str:
        if self.elsewhere:
            verb = "Would forget" if self.dry_run else "Forgot"
            return f"{verb} {self.id} in {self.path}. The machine that wrote it still has its file."
        section = "" if self.file_removed else "its section from "
        heading = f"Would forget {self.id}, and remove" if self.dry_run else f"Forgot {self.id}: removed"
        lines = rows(
            *(("Goes with it", each) for each in self.removed),
            *(("Loses its words", each) for each in self.edited),
            *(("Holds again", each) for each in self.restored),
        )
        others = [f"Its words also stand in {', '.join(self.also_in)}."] if self.also_in else []
        return "\n".join([f"{heading} {section}{self.path}", *lines, *others])


def forget(memory: Memory, id: str, *, dry_run: bool = False, version: str | None = None) -> Forgotten:
    """Remove a memory for good. To stop a rule but keep its history, retract it instead.

    A `dry_run` says what else would go. Given its `version`, `forget` does just that, or nothing.
    """
    store, memory_id = memory.store, str(id).strip()
    store.index.refresh(force=True)
    # Reading a room or listing skills names a hand-written file as a whole, and not by its sections.
    holders = store.index.paths_of(memory_id) or store.index.paths(id=memory_id)
    if len(holders) > 1:
        named = ", ".join(holders)
        raise InputError(f"Several files have the id {memory_id}: {named}. Delete the one you mean.")
    if not holders:
        return _forget_elsewhere(store, memory_id, dry_run)
    if dry_run:
        return replace(_describe(store, _plan(store, holders[0], memory_id)), dry_run=True)
    with store.storage.lock():
        plan = _plan(store, holders[0], memory_id)
        result = _describe(store, plan)
        if version and version != result.version:
            raise ConflictError(
                f"What goes with {memory_id} has changed since it was shown, so nothing was forgotten."
            )
        carry_out(store, plan)
    _tell_plugins(memory, plan.ids)
    return result


def _tell_plugins(memory: Memory, ids: set[str]) -> None:
    plugins = memory.store.plugins
    plugins.collect("forgotten", memory=memory, ids=ids)
    told = {each.plugin for each in plugins.implementations("forgotten")}
    # Any other ranker may keep an index too, and gets its chance to clear it.
    list(plugins.answers("rank", skip=told, memory=memory, query=Query("", limit=0)))


def _missing(memory_id: str) -> NotFoundError:
    return NotFoundError(
        f"No memory in the store has the id {memory_id!r}. `agent-recall recall` shows ids. "
        "If it finds this one in a file elsewhere, as in a repository, remove that file."
    )


def _forget_elsewhere(store: Store, memory_id: str, dry_run: bool) -> Forgotten:
    if isinstance(store.storage, Mirrored):
        place = "the mirror, if it is there" if dry_run else store.storage.forget_elsewhere(memory_id)
        if place:
            return Forgotten(memory_id, place, file_removed=False, elsewhere=True, dry_run=dry_run)
    raise _missing(memory_id)


def _plan(store: Store, path: str, memory_id: str) -> ForgetPlan:
    record = store.storage.read(path)
    if record is None:
        raise _missing(memory_id)
    plan = ForgetPlan(record, memory_id, [other for other in store.records() if other.path != path])
    for layer in layers_of(store):
        layer.plan_forget(store, plan)
    return plan


def _describe(store: Store, plan: ForgetPlan) -> Forgotten:
    edited = plan.edited | {record.path: record for record in plan.unlinked}
    seen = [plan.record, *plan.copies, *edited.values(), *plan.restored]
    return Forgotten(
        id=plan.memory_id,
        path=store.storage.locate(plan.record.path),
        file_removed=plan.takes_file,
        copies=len(plan.copies),
        also_in=plan.also_in[:_MOST_NAMED],
        removed=[_affected(copy) for copy in plan.copies],
        edited=[_affected(record) for record in edited.values()],
        restored=[_affected(old) for old in plan.restored],
        version=derived_id(*(part for each in seen for part in (each.path, each.body))).removeprefix("m"),
    )


def _affected(record: Record) -> Affected:
    text = next((section.text for _, section in memories(record)), "")
    opening = one_line(redact(wikilinks.as_words(text[:2000])), 100)
    return Affected(record_id(record), kind_of(record), layout.project_of(record.path), opening)
