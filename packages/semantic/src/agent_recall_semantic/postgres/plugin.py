"""The hooks. Every hook process imports this module, so the rest is imported only when it is used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import StoreError, hookimpl, read_config
from agent_recall_semantic.postgres import SECTION

if TYPE_CHECKING:
    from collections.abc import Generator

    from agent_recall_core.api import Memory, Query, Ranking
    from agent_recall_core.plugins import Command, Storage


@hookimpl(wrapper=True, tryfirst=True)
def open_storage(root: str) -> Generator[None, Storage, Storage]:
    storage = yield
    if not _is_on(root):
        return storage
    from agent_recall_semantic.postgres.storage import WatchedStorage

    return WatchedStorage(root, storage)


@hookimpl(trylast=True)  # So that other rankers' second stages have settled the local order.
def rank(memory: Memory, query: Query) -> Ranking | None:
    if not (query.limit and _is_on(memory.store.root)):
        return None
    from agent_recall_semantic.postgres.ranker import rank_remote

    return rank_remote(memory, query)


@hookimpl
def commands() -> list[Command]:
    from agent_recall_core.plugins import Command
    from agent_recall_semantic.postgres.command import setup

    return [Command("setup supabase", setup), Command("setup postgres", setup)]


def _is_on(root: str) -> bool:
    """Storage opens before there is a `Store` to ask, and a damaged file must not keep it from opening."""
    try:
        return bool(read_config(root, SECTION))
    except StoreError:
        return False
