"""What the digest operations return."""

from dataclasses import dataclass

from agent_recall_core.api import Result
from agent_recall_core.results import rows
from agent_recall_core.text.lines import one_line


@dataclass(frozen=True)
class DigestSummary:
    id: str
    title: str
    scope: str
    project: str
    """Empty for a global digest."""
    path: str
    excerpt: str
    token_estimate: int
    updated: str
    expires: str | None
    source_files: list[str]
    source_agent: str
    source_query: str
    access_count: int
    last_accessed: str | None
    stale: bool
    stale_reason: str

    def line(self) -> str:
        state = f"stale: {one_line(self.stale_reason)}" if self.stale else self.updated[:10]
        facts = f"{self.project or 'global'}, about {self.token_estimate:,} tokens, {state}"
        return f"[{self.id}] {self.title} ({facts})"


@dataclass(frozen=True)
class DigestMatch(DigestSummary):
    score: float


@dataclass(frozen=True)
class Digest(DigestSummary, Result):
    content: str

    def card(self) -> str:
        return f"{self.line()}\n\n{self.content}"


@dataclass(frozen=True)
class DigestStored(DigestSummary, Result):
    refreshed: bool
    """True if it took the place of an older digest on the same subject, and kept that one's id."""
    evicted: list[str]
    """The ids of the digests that were dropped to make room."""

    def card(self) -> str:
        lines = rows(
            ("Id", self.id),
            ("File", self.path),
            ("Expires", self.expires or "never"),
            ("Sources", one_line(", ".join(self.source_files))),
            ("Evicted", ", ".join(self.evicted)),
        )
        return "\n".join([f"Digest {'refreshed' if self.refreshed else 'stored'}: {self.title}", *lines])


@dataclass(frozen=True)
class DigestInvalidated(DigestSummary, Result):
    def card(self) -> str:
        return f"Invalidated {self.line()}"


@dataclass(frozen=True)
class DigestsRecalled(Result):
    digests: list[DigestMatch]

    def card(self) -> str:
        entries = (f"{n}. {each.line()}\n   {each.excerpt}" for n, each in enumerate(self.digests, 1))
        return "\n".join(entries) or "No digest matches."


@dataclass(frozen=True)
class DigestList(Result):
    digests: list[DigestSummary]

    def card(self) -> str:
        return "\n".join(each.line() for each in self.digests) or "There are no digests."
