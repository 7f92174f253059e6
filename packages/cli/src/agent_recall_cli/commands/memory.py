"""Saving, finding and removing memories, and cached analyses."""

import sys
from collections.abc import Sequence
from typing import Any

import typer

from agent_recall_cli.commands.options import (
    ALL_PROJECTS,
    GUARD,
    ID,
    PASSES,
    SINCE,
    STOPS,
    TAGS,
    YES,
    repeated,
)
from agent_recall_cli.declarations import Commands, Option, Text
from agent_recall_cli.invocation import Invocation, comma_list, text_or_stdin
from agent_recall_core import api
from agent_recall_layers import api as layers_api

STALE = Option("Include stale digests.", "--stale")
NO_GLOBAL = Option("Leave out the global digests.")

commands = Commands("Memory")
commands.add(
    "remember",
    "remember",
    "Save a correction, decision, bug fix, insight or note.",
    content=Text(metavar="TEXT"),
    type=f"{', '.join(api.KINDS)}. Default: told from the text.",
    context="A hint for telling the type.",
    tags=TAGS,
    guard=GUARD,
    stops=STOPS,
    passes=PASSES,
    scope="For a rule: project or global.",
    confirms=Option("The rule that it settles.", metavar="ID"),
    supersedes=Option("The decision or rule that it replaces.", metavar="ID"),
    retracts=Option("The rule that the user took back. The text is the reason.", metavar="ID"),
)


@commands.define(
    "recall",
    "recall",
    query=Text(),
    limit="The most results to show.",
    all_projects=ALL_PROJECTS,
    since=SINCE,
    kinds=repeated("Only this kind, such as decision or journal.", "--kind --type", metavar="KIND"),
    explain="Show why each result ranks where it does.",
    useful=repeated("Rate a result up for this query.", metavar="ID"),
    useless=repeated("Rate a result down for this query.", metavar="ID"),
)
def recall(
    call: Invocation,
    kinds: Sequence[str] = (),
    useful: Sequence[str] = (),
    useless: Sequence[str] = (),
    **arguments: Any,
) -> api.Result:
    """Search every layer of this project and the global ones."""
    ratings = [{"id": memory_id, "useful": True} for memory_id in useful]
    ratings += [{"id": memory_id, "useful": False} for memory_id in useless]
    return api.recall(call.memory, kinds=comma_list(",".join(kinds)), feedback=ratings, **arguments)


@commands.define("forget", memory_id=ID, dry_run="Only say what would go.", yes=YES)
def forget(call: Invocation, memory_id: str, dry_run: bool = False, yes: bool = False) -> api.Result:
    """Remove a memory and every copy of it. In a terminal it asks before it changes other memories."""
    version = None
    if sys.stdin.isatty() and call.stdout.isatty() and not (dry_run or yes or call.as_json):
        preview = api.forget(call.memory, memory_id, dry_run=True)
        version = preview.version
        if preview.removed or preview.edited or preview.restored:
            call.show(preview)
            if not typer.confirm("Forget it? This cannot be undone."):
                raise api.InputError("Nothing was forgotten.")
    return api.forget(call.memory, memory_id, dry_run=dry_run, version=version)


commands.add(
    "feedback",
    "feedback",
    "Rate a result of recall, for queries like the one that found it.",
    id=ID,
    query=Option("The query that found it.", parse=text_or_stdin),
    useful=Option(flags="--useful/--not-useful"),
)

commands.group("digest", "Cache an analysis, and get it back while it still holds.")
commands.add(
    "digest store",
    "digest_store",
    "Save a digest, or refresh the one on the same subject.",
    title="What the analysis is.",
    content=Option("The analysis, or - for standard input.", parse=text_or_stdin),
    scope="What it covers.",
    source_files=repeated("A file whose change makes it stale. May be given several times.", "--file"),
    ttl_hours=Option("How long it holds; 0 for ever.", "--ttl", metavar="HOURS"),
    is_global=Option("Offer it in every project.", "--global"),
    source_agent="Who made it.",
    source_query="The question that it answers.",
)


@commands.define(
    "digest recall",
    "digest_recall",
    query=Text(),
    limit="The most digests to show.",
    include_stale=STALE,
    no_global=NO_GLOBAL,
)
def recall_digests(call: Invocation, no_global: bool = False, **arguments: Any) -> api.Result:
    """Find digests, best first."""
    return layers_api.digest_recall(call.memory, include_global=not no_global, **arguments)


commands.add("digest read", "digest_read", "Show a whole digest.", digest_id=ID)


@commands.define("digest list", "digest_list", include_stale=STALE, no_global=NO_GLOBAL)
def list_digests(call: Invocation, no_global: bool = False, **arguments: Any) -> api.Result:
    """List the digests of this project and the global ones."""
    return layers_api.digest_list(call.memory, include_global=not no_global, **arguments)


@commands.define("digest invalidate", digest_id=ID, reason="Why it no longer holds.")
def invalidate(call: Invocation, digest_id: str, reason: str | None = None) -> api.Result:
    """Mark a digest as stale."""
    return layers_api.digest_invalidate(call.memory, digest_id=digest_id, reason=reason)
