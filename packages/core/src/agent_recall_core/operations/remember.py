"""`remember`: classify a text, and save it where its kind belongs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from agent_recall_core import arguments, clock
from agent_recall_core.errors import InputError
from agent_recall_core.kinds import KINDS, LONGEST_CORRECTION, classify, parse_kind, room_for
from agent_recall_core.layer import ask_layers, layers_of
from agent_recall_core.layer.remembered import Examples, NewMemory, Remembered, Similar
from agent_recall_core.memory import Memory
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import REDACTED
from agent_recall_core.text.slug import slug
from agent_recall_core.text.wikilinks import title_for


def remember(
    memory: Memory,
    content: str,
    type: str | None = None,
    *,
    context: str | None = None,
    tags: Sequence[str] = (),
    guard: Mapping[str, Any] | str | None = None,
    confirms: str | None = None,
    supersedes: str | None = None,
    stops: Examples = None,
    passes: Examples = None,
    scope: str | None = None,
    retracts: str | None = None,
) -> Remembered:
    """Save a correction, decision, bug fix, insight or note.

    Without a `type` the text is classified, and `context` is a hint for that. A decision may come with the
    id of the older one that it `supersedes`; recall then shows the new one in its place.

    A correction may come with a `guard`, examples that it `stops` and `passes`, a `scope` (`project` or
    `global`), and the id of the candidate or rule that it `confirms`. It is taken as an agent's word: unless
    the user has just taken a rule back, one that `supersedes`, `retracts` or opposes it waits as a candidate.
    """
    new = NewMemory(
        text=arguments.text("content", content),
        kind=parse_kind(type, _added_kinds(memory)) if type else "",
        is_typed=bool(type),
        tags=arguments.texts("tag", tags),
        hint=arguments.text("context", context, required=False),
        supersedes=arguments.text("id to supersede", supersedes, required=False),
        confirms=arguments.text("id to confirm", confirms, required=False),
        retracts=arguments.text("id to retract", retracts, required=bool(retracts)),
        guard=guard,
        stops=stops,
        passes=passes,
        scope=scope,
    )
    new = new._replace(kind=_decide_kind(memory, new))
    if new.kind == "correction":
        return _save(memory, new)
    is_global = scope and arguments.choice("scope", scope, ("project", "global")) == "global"
    if is_global and new.kind != "insight":
        raise InputError(
            f"A {new.kind.replace('_', ' ')} belongs to one project, so nothing was saved. Leave out the "
            "scope, or give the type `correction` for a rule or `insight` for a lesson that holds everywhere."
        )
    memory.store.index.ensure_built()
    similar = [
        Similar(passage.id, one_line(passage.title, 80), memory.store.storage.locate(passage.path))
        for passage in chain(*ask_layers(memory.store, lambda layer: list(layer.similar(memory, new.text))))
        if passage.id != new.supersedes
    ]
    redacted = max(new.text.count(REDACTED) - content.count(REDACTED), 0)
    saved = _save(memory, new)
    return saved if saved.correction else replace(saved, similar=similar, redacted=redacted)


def _added_kinds(memory: Memory) -> list[str]:
    return [kind for layer in layers_of(memory.store) for kind in layer.kinds]


def _decide_kind(memory: Memory, new: NewMemory) -> str:
    if new.retracts:
        return "correction"
    if new.guard or new.confirms or new.stops or new.passes:
        if new.kind not in ("", "correction"):
            raise InputError("A guard, examples or a rule's id belong to a correction. Leave out the type.")
        return "correction"
    if new.supersedes and new.kind in ("note", "insight"):
        raise InputError("Only a rule, a decision or a bug fix can supersede another. Leave out the type.")
    return new.kind or ("decision" if new.supersedes else _classify(memory, new))


def _classify(memory: Memory, new: NewMemory) -> str:
    added = _added_kinds(memory)
    for kind in memory.store.plugins.answers("classify_memory", text=new.text, hint=new.hint):
        if kind in (*KINDS, *added):
            break
        memory.store.report("a plugin's classify_memory", f"{kind!r} is not one of {', '.join(KINDS)}")
    else:
        kind = classify(new.text, new.hint)
    can_be_a_rule = "correction" in added and len(new.text) <= LONGEST_CORRECTION
    return "note" if kind == "correction" and not can_be_a_rule else str(kind)


def _save(memory: Memory, new: NewMemory) -> Remembered:
    for layer in layers_of(memory.store):
        if saved := layer.remember(memory, new):
            return saved
    if new.kind == "correction" or new.supersedes:
        wanted = "keeps rules" if new.kind == "correction" else f"lets a {new.kind} supersede another"
        raise InputError(f"Nothing was saved: no installed plugin {wanted}.")
    title = title_for(new.text)
    tags = {"tags": new.tags} if new.tags else {}
    meta = {"kind": new.kind, "date": clock.today(), "title": title, **tags}
    with memory.writing():
        folder = layout.room(memory.project, room_for(new.kind, new.hint))
        return Remembered.of(memory, memory.store.create(folder, slug(title), new.text, meta))
