"""Storing an analysis that was costly to make, and getting it back while it still holds.

    score = 0.5 keyword overlap + 0.3 scope overlap + 0.2 exp(-days / H)
    H     = 30 * max(1, log2(1 + reads))

Storing refreshes a digest, which keeps its id, when one title only adds words to the other and the scopes
agree. So "Full auth audit" refreshes "Auth audit", and "Billing audit" does not.
"""

import math
from collections.abc import Sequence

from agent_recall_core import arguments, clock
from agent_recall_core.api import Event, InputError, Memory, NotFoundError, Record, StoreError, redact
from agent_recall_core.index.passages import date_of, kind_of, record_id, title_of
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_core.text.tokens import estimate_tokens, keywords, terms
from agent_recall_layers.ages import days_since
from agent_recall_layers.digests import files
from agent_recall_layers.digests.results import (
    Digest,
    DigestInvalidated,
    DigestList,
    DigestMatch,
    DigestsRecalled,
    DigestStored,
    DigestSummary,
)
from agent_recall_rules.comparison.wording import closeness, gist

_MOST_PER_PROJECT = 50
_LONGEST_TTL = 876_000
_SAME_SUBJECT = 0.6
_LOWEST_SCORE = 0.2
_HALF_LIFE_DAYS = 30
_CHARACTERS_SEARCHED = 50_000


def digest_store(
    memory: Memory,
    title: str,
    content: str,
    scope: str = "",
    *,
    source_files: Sequence[str] = (),
    source_agent: str | None = None,
    source_query: str | None = None,
    ttl_hours: float = 168,
    is_global: bool = False,
) -> DigestStored:
    """Cache an analysis, such as a codebase audit. One on the same subject is refreshed.

    `scope` says what it covers. It goes stale after `ttl_hours` (0 for never), or as soon as one of its
    `source_files` changes.
    """
    title, body = one_line(arguments.text("title", title)), arguments.text("content", content)
    scope = arguments.text("scope", scope, required=False, limit=2000)
    if not isinstance(ttl_hours, int | float) or not 0 <= ttl_hours <= _LONGEST_TTL:
        raise InputError(f"The TTL must be 0 (never) to {_LONGEST_TTL:,} hours, not {ttl_hours!r}.")
    sources = files.describe_sources(memory, arguments.texts("source file", source_files), scope)
    meta = {
        "kind": files.KIND,
        "title": title,
        "scope": scope,
        "status": "fresh",
        "date": clock.today(),
        "updated": clock.now(),
        "expires": clock.now(ttl_hours / 24) if ttl_hours else "",
        "source_agent": arguments.text("source_agent", source_agent, required=False, limit=200),
        "source_query": arguments.text("source_query", source_query, required=False, limit=2000),
        "sources": sources,
        "checkout": files.checkout(memory) if sources else "",
        "stale_reason": "",
    }
    store = memory.store
    with memory.writing():
        store.index.ensure_built()
        project = layout.GLOBAL if is_global else memory.project
        # A file without an id is a person's own, and is neither overwritten nor evicted.
        ours = [record for record in files.of_project(store, project) if record.field("id")]
        old = _on_same_subject(ours, title, scope)
        fields = {name: value for name, value in {**(old.meta if old else {}), **meta}.items() if value}
        if old:
            record = store.save(old._replace(body=body, meta=fields))
        else:
            record = store.create(files.folder(project), slug(title), body, fields)
        evicted = _make_room(memory, [other for other in ours if other is not old])
    return DigestStored(**vars(_summary(memory, record)), refreshed=bool(old), evicted=evicted)


def digest_recall(
    memory: Memory, query: str, limit: int = 5, *, include_stale: bool = False, include_global: bool = True
) -> DigestsRecalled:
    """Find cached analyses before making one again. `digest_read` gives the whole text."""
    wanted = set(keywords(arguments.text("query", query)[:4000]))
    limit, matches = arguments.positive("limit", limit), []
    for record in _visible(memory, include_global):
        about = f"{title_of(record)} {record.field('scope')} {record.field('source_query')}"
        subject = set(terms(redact(about)))
        if shared := wanted & subject.union(terms(record.body[:_CHARACTERS_SEARCHED])):
            summary = _summary(memory, record)
            fit = (0.5 * len(shared) + 0.3 * len(wanted & subject)) / len(wanted)
            score = fit + 0.2 * _freshness(record, summary.access_count)
            if score >= _LOWEST_SCORE and (include_stale or not summary.stale):
                matches.append(DigestMatch(**vars(summary), score=round(score, 4)))
    return DigestsRecalled(sorted(matches, key=lambda match: -match.score)[:limit])


def digest_read(memory: Memory, digest_id: str) -> Digest:
    """The whole text of a digest, and whether it is stale. Each read makes it fade more slowly."""
    record = _find(memory, digest_id)
    try:
        memory.store.log([Event.of("opened", record_id(record), memory.project)])
    except StoreError as error:  # A read-only store can still be read.
        memory.store.report("counting", error)
    memory.store.index.refresh_counts()
    return Digest(**vars(_summary(memory, record)), content=redact(record.body))


def digest_list(memory: Memory, *, include_stale: bool = False, include_global: bool = True) -> DigestList:
    """This project's digests, newest first, and then the global ones."""
    summaries = (_summary(memory, record) for record in _visible(memory, include_global))
    return DigestList([summary for summary in summaries if include_stale or not summary.stale])


def digest_invalidate(
    memory: Memory, project: str = "", digest_id: str = "", reason: str | None = None, is_global: bool = False
) -> DigestInvalidated:
    """Mark a digest as stale, which keeps it out of recall until it is stored again.

    The id alone is enough, also as the only argument. `project` and `is_global` are accepted, and not needed.
    """
    digest_id = digest_id or project
    reason = arguments.text("reason", reason, required=False, limit=2000) or "invalidated"
    path, store = _find(memory, digest_id).path, memory.store
    with store.storage.lock():
        if not (record := store.storage.read(path)):
            raise _missing(digest_id)
        record = store.save(record.with_meta(status="stale", stale_reason=reason))
    return DigestInvalidated(**vars(_summary(memory, record)))


def _visible(memory: Memory, include_global: bool) -> list[Record]:
    memory.store.index.refresh()
    projects = [memory.project, layout.GLOBAL] if include_global else [memory.project]
    return [record for project in projects for record in files.of_project(memory.store, project)]


def _find(memory: Memory, digest_id: str) -> Record:
    store, digest_id = memory.store, arguments.text("digest's id", digest_id)
    store.index.refresh()
    for record in store.holders(digest_id):
        if kind_of(record) == files.KIND:
            return record
    raise _missing(digest_id)


def _missing(digest_id: str) -> NotFoundError:
    return NotFoundError(f"No digest has the id {digest_id!r}. `agent-recall digest list --stale` shows ids.")


def _on_same_subject(records: Sequence[Record], title: str, scope: str) -> Record | None:
    matches = [
        record
        for record in records
        if _says_the_same(title, title_of(record))
        and (not scope or not record.field("scope") or _says_the_same(scope, record.field("scope")))
    ]
    return max(matches, key=lambda record: closeness(title, title_of(record)), default=None)


def _says_the_same(text: str, other: str) -> bool:
    """One may add words to the other, but not swap any, or "auth audit" would replace "billing audit"."""
    ours, theirs = gist(text), gist(other)
    return text == other or ((ours <= theirs or theirs <= ours) and closeness(text, other) >= _SAME_SUBJECT)


def _make_room(memory: Memory, others: Sequence[Record]) -> list[str]:
    """Over the cap, the stale are deleted first. Then those unused for longest are archived."""
    excess = len(others) + 1 - _MOST_PER_PROJECT
    if excess <= 0:
        return []
    memory.store.index.refresh_counts()

    def priority(record: Record) -> tuple[bool, str]:
        summary = _summary(memory, record)
        return not summary.stale, max(summary.updated, summary.last_accessed or "")

    evicted = sorted(others, key=priority)[:excess]
    for record in evicted:
        if files.why_stale(memory, record):
            memory.store.delete(record.path)
        else:
            files.archive(memory.store, record)
    return [record_id(record) for record in evicted]


def _freshness(record: Record, accesses: int) -> float:
    half_life = _HALF_LIFE_DAYS * max(1, math.log2(1 + accesses))
    return math.exp(-days_since(date_of(record)) / half_life)


def _summary(memory: Memory, record: Record) -> DigestSummary:
    reads = memory.store.index.events([record_id(record)], ["opened"])
    stale_reason = files.why_stale(memory, record)
    return DigestSummary(
        id=record_id(record),
        title=one_line(redact(title_of(record))),
        scope=redact(record.field("scope")),
        project=layout.project_of(record.path),
        path=memory.store.storage.locate(record.path),
        excerpt=one_line(redact(record.body[:4000]), 300),
        token_estimate=estimate_tokens(record.body),
        updated=record.field("updated") or date_of(record),
        expires=record.field("expires") or None,
        source_files=list(files.sources(record)),
        source_agent=redact(record.field("source_agent")),
        source_query=redact(record.field("source_query")),
        access_count=len(reads),
        last_accessed=reads[-1].at if reads else None,
        stale=bool(stale_reason),
        stale_reason=redact(stale_reason),
    )
