"""Finds saved memories for a hook, in the index as it stands."""

import os
from contextlib import closing

from agent_recall_core.errors import StoreError
from agent_recall_core.index.lookup import Lookup
from agent_recall_core.loop import Session
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.types.search import Passage, Query
from agent_recall_layers.ambient import rare_terms
from agent_recall_rules import settings


def projects_in_view(session: Session) -> list[str]:
    return [session.place.slug, *([] if settings.in_session(session).clean_slate else [layout.GLOBAL])]


def candidates(session: Session, terms: list[str], kinds: tuple[str, ...], limit: int) -> list[Passage]:
    """The passages in force that hold the rarest of the terms, as their files read now."""
    query = Query("", projects_in_view(session), kinds, limit=limit)

    def look_up() -> list[tuple[Passage, int]]:
        with closing(Lookup(session.root)) as lookup:
            return [(each.passage, each.stamp) for each in rare_terms.holding(lookup, terms, query)]

    try:
        found = look_up()
        edited = {passage.path for passage, stamp in found if stamp_now(session, passage.path) != stamp}
        for path in edited:
            session.memory.store.index.update(path)
        found = look_up() if edited else found
    except StoreError:  # Missing, busy or damaged. The next reading command sees to it.
        return []
    return [passage for passage, _ in found]


def whole(session: Session, passage: Passage) -> Passage:
    """The passage with its memory's whole text, since the fix may follow a long quoted error."""
    try:
        with closing(Lookup(session.root)) as lookup:
            parts = lookup.passages_where(id=passage.id, path=passage.path)
    except StoreError:
        return passage
    return passage._replace(text="\n".join(part.text for part in parts) or passage.text)


def line(passage: Passage, length: int) -> str:
    """A long text is shown by its opening and its end, where a fix usually stands."""
    text = one_line(passage.text, len(passage.text) + 1)
    if len(text) > length:
        text = f"{text[: length // 3].rstrip()} … {text[-length * 2 // 3 :].lstrip()}"
    return label(passage) + text


def label(passage: Passage) -> str:
    title = "" if passage.text.startswith(passage.title.rstrip("…")) else f"{one_line(passage.title, 80)}: "
    return f"({passage.kind.replace('_', ' ')} {one_line(passage.id, 40)}, {passage.date}): {title}"


def stamp_now(session: Session, path: str) -> int | None:
    try:  # Opening the storage takes milliseconds, so it is asked only about what is no plain file.
        return files.stamp(os.stat(os.path.join(session.root, path)))
    except OSError:
        return session.memory.store.storage.stamp(path)
