"""What `agent-recall-layers` registers. Each part is imported on first use, to keep hooks quick."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.plugins import hookimpl
from agent_recall_rules import settings

if TYPE_CHECKING:
    from collections.abc import Generator

    from agent_recall_core.loop import Reply, Session
    from agent_recall_core.memory import Memory
    from agent_recall_core.plugins import Layer, ProjectFinder, Storage
    from agent_recall_core.types.search import Query, Ranking


# These come after the rules' handler, which tells the user's own words from the rest of a prompt.
@hookimpl(specname="handle_event", events=["prompt"], trylast=True)
def recall_beside_prompt(session: Session) -> Reply | None:
    if not settings.in_session(session).ambient:
        return None
    from agent_recall_layers.ambient import by_prompt

    return by_prompt.on_prompt(session)


@hookimpl(specname="handle_event", events=["post_tool"], trylast=True)
def recall_after_call(session: Session) -> Reply:
    from agent_recall_layers.ambient import after_call

    return after_call.respond(session)


@hookimpl(specname="handle_event", events=["prompt"], trylast=True)
def note_prompt(session: Session) -> None:
    from agent_recall_layers.exchanges import prompts

    prompts.on_prompt(session)


@hookimpl(specname="handle_event", events=["stop", "session_end"], trylast=True)
def keep_exchange(session: Session) -> None:
    from agent_recall_layers.exchanges import writing

    writing.on_turn_end(session)


@hookimpl(specname="handle_event", events=["session_start"], trylast=True)
def announce_exchanges(session: Session) -> Reply:
    from agent_recall_layers.exchanges import announcement

    return announcement.on_session_start(session)


@hookimpl(specname="handle_event", events=["session_end"], trylast=True)
def write_journal(session: Session) -> None:
    if settings.in_session(session).keeps_exchanges:
        from agent_recall_layers.journal import from_transcript

        from_transcript.on_session_end(session)


@hookimpl(wrapper=True, trylast=True)
def open_storage() -> Generator[None, Storage, Storage]:
    from agent_recall_core.store.markdown import MarkdownStorage
    from agent_recall_layers.sync.storage import MergingStorage

    storage = yield
    return MergingStorage(storage.root, storage.patience) if type(storage) is MarkdownStorage else storage


@hookimpl(trylast=True)
def project_finder(root: str) -> ProjectFinder:
    from agent_recall_layers.projects.finder import HistoryFinder

    return HistoryFinder(root)


@hookimpl
def rank(memory: Memory, query: Query) -> Ranking | None:
    if not query.limit:
        return None
    from agent_recall_layers.search import postings
    from agent_recall_layers.search.word_vectors import ranker

    return ranker.rank(postings.in_scope(memory.store.index, query), query)


@hookimpl(specname="rank")
def rank_team_rules(memory: Memory, query: Query) -> Ranking | None:
    from agent_recall_rules.team import trust_file

    if not os.path.exists(trust_file(memory.store.root, memory.project)):
        return None
    from agent_recall_layers.search import team_rules

    return team_rules.rank(memory, query)


@hookimpl(specname="rank", trylast=True)
def rank_by_keywords(memory: Memory, query: Query) -> Ranking:
    from agent_recall_layers.search import keyword

    return keyword.rank_by_keywords(memory.store.index, query)


@hookimpl
def operations() -> dict[str, str]:
    from agent_recall_layers.api import NAMES

    return NAMES


@hookimpl
def layers() -> list[Layer]:
    """Hooks and `recall` load all of these, so their methods import what they need."""
    from agent_recall_layers.alignment.layer import Decisions
    from agent_recall_layers.awareness.layer import Awareness
    from agent_recall_layers.changes.layer import Changes
    from agent_recall_layers.digests.layer import Digests
    from agent_recall_layers.dream.layer import Dream
    from agent_recall_layers.exchanges.layer import Exchanges
    from agent_recall_layers.forgetting.layer import RemainingRecords, Restatements
    from agent_recall_layers.journal.layer import Journal
    from agent_recall_layers.palace.layer import Links, Palace
    from agent_recall_layers.projects.layer import Projects
    from agent_recall_layers.search.layer import Repeats, Search
    from agent_recall_layers.sync.layer import Sync

    return [
        Projects(),
        Changes(),
        Search(),
        Repeats(),
        Sync(),
        Digests(),
        Decisions(),
        Dream(),
        Palace(),
        Awareness(),
        Journal(),
        Exchanges(),
        Restatements(),
        Links(),
        RemainingRecords(),
    ]
