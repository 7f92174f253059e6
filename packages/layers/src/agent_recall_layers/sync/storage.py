"""The markdown storage, as two copies of a store that git merges need it."""

from collections.abc import Sequence

from agent_recall_core.records import Record
from agent_recall_core.store import git
from agent_recall_core.store.frontmatter import Field
from agent_recall_core.store.markdown import MarkdownStorage
from agent_recall_core.store.rewriting import rewritten


class MergingStorage(MarkdownStorage):
    @classmethod
    def assemble(cls, path: str, fields: Sequence[Field], rest: str) -> Record:
        record = super().assemble(path, fields, rest)
        if len(record.meta) < len(fields) or ("id" in record.meta and "\n---\n" in rest):
            from agent_recall_layers.sync import union_merge  # Hooks seldom meet such a file.

            return union_merge.repaired(record, fields)
        return record

    def encode(self, record: Record, old: bytes, current: Record | None) -> bytes:
        if not (current and current.body != record.body and git.is_in_git(self.root)):
            return rewritten(old, record)
        from agent_recall_layers.sync.union_merge import REVISION, revision

        if not (mark := revision(current, record)):
            return rewritten(old, record)
        # Removed first, so that it comes last.
        unmarked = record._replace(
            meta={name: value for name, value in record.meta.items() if name != REVISION}
        )
        return rewritten(rewritten(old, unmarked), unmarked.with_meta(**{REVISION: mark}))
