"""The digests' share in core's operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from collections.abc import Sequence

    from agent_recall_core.api import Memory, Passage


class Digests(Layer):
    name = "digests"

    def hidden(self, memory: Memory, passages: Sequence[Passage]) -> list[Passage]:
        return [passage for passage in passages if passage.kind == "digest" and _is_stale(memory, passage)]


def _is_stale(memory: Memory, passage: Passage) -> bool:
    from agent_recall_layers.digests import files

    record = memory.store.storage.read(passage.path)
    return record is None or bool(files.why_stale(memory, record))
