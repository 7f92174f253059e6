"""Writing, reading and tidying the journal."""

import shlex
from typing import Any

import typer

from agent_recall_cli.commands.options import DRY_RUN, TAGS
from agent_recall_cli.declarations import Argument, Commands, Option, Text
from agent_recall_cli.invocation import Invocation, printable, text_or_stdin
from agent_recall_core import api
from agent_recall_layers import api as layers_api

SECTION = Option(f"{', '.join(layers_api.JOURNAL_SECTIONS)}.", metavar="NAME")
PALACE_ROOM = Option("File it in this room too.", metavar="ROOM")
ENTRY = Argument("An entry's id or file name.")

commands = Commands("Journal")
commands.add(
    "capture",
    "journal_capture",
    "Note a question and its answer.",
    question=Text(),
    answer=Text(),
    tags=TAGS,
    palace_room=PALACE_ROOM,
)
commands.add(
    "write",
    "journal_write",
    "Write a journal entry, or one section of today's journal.",
    content=Text(),
    section=SECTION,
    palace_room=PALACE_ROOM,
)


@commands.define("read", date="A day (2026-03-31), a week (2026-W14) or latest.", section=SECTION)
def read(call: Invocation, date: str = "latest", section: str = "") -> api.Result:
    """Read the journal of a day or a week."""
    return layers_api.journal_read(call.memory, date, section)


commands.add("list", "journal_list", "List the newest journal files.", limit="The most files to show.")


@commands.define(
    "search",
    "journal_search",
    query=Text(),
    section=SECTION,
    include_palace="Search the palace too.",
    limit="The most results to show.",
)
def search(call: Invocation, query: str, **arguments: Any) -> None:
    """Search the journal and its archive. `recall` searches everything."""
    found = layers_api.journal_search(call.memory, query, **arguments)
    if found.results or call.as_json:
        call.show(found)
    else:
        typer.echo("Nothing in the journal matches. To search rules, decisions and notes too:")
        typer.echo(printable(f"  agent-recall recall {shlex.quote(query)}".replace("\n", " ")))


commands.add(
    "state",
    "journal_state",
    "Read or write the JSON state that one agent leaves for the next.",
    action=Argument("read or write."),
    data=Argument("A JSON object, or - for standard input.", parse=text_or_stdin),
    date=Option("Default: read the newest, write today's.", metavar="YYYY-MM-DD"),
)
commands.add(
    "cold-start",
    "journal_cold_start",
    "Catch up: the palace in brief, the last two days, and the week in outline.",
)
commands.add(
    "archive",
    "journal_archive",
    "Move old entries to the archive, where they are still found.",
    older_than_days="What counts as old.",
)
commands.add(
    "rollup",
    "journal_rollup",
    "Gather each old week on one page, and archive its entries.",
    min_age_days="Only entries older than this.",
    min_entries="Only weeks with this many.",
    dry_run=DRY_RUN,
)
commands.add("merge", "journal_merge", "Join two journal files into the first.", target=ENTRY, source=ENTRY)
