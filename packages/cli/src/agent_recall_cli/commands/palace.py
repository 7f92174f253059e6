"""Rooms, and the upkeep of the palace."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import IfVersion, Text
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, text_or_stdin
from agent_recall_layers import api as layers_api

PANEL = "Palace"
Room = Annotated[str, typer.Argument(help="A room, such as architecture.")]
Topic = Annotated[str | None, typer.Option(help="A subject within the room.")]
Urgency = Annotated[str | None, typer.Option(help="today, this-week, eventual or none.")]
Limit = Annotated[int, typer.Option(help="The most to show.")]

commands = typer.Typer()
palace = typer.Typer(help="Keep lasting knowledge in linked rooms.")
commands.add_typer(palace, name="palace", rich_help_panel=PANEL)


@commands.command(rich_help_panel=PANEL)
def rooms(context: typer.Context) -> None:
    """List the rooms by salience."""
    call = invocation(context)
    call.show(layers_api.room_list(call.memory))


@palace.command(context_settings=FREE_TEXT)
def write(
    context: typer.Context,
    room: Room,
    content: Text,
    topic: Topic = None,
    importance: Annotated[str, typer.Option(help="high, medium or low.")] = "medium",
    urgency: Urgency = None,
    connections: Annotated[
        str | None, typer.Option(metavar="A,B", help="Rooms, room/topic or ids to link with.")
    ] = None,
    tags: Annotated[str | None, typer.Option(metavar="A,B", help="More words to find it by.")] = None,
) -> None:
    """Save a memory in a room. What its wikilinks name links back."""
    call, text, linked = invocation(context), text_or_stdin(content), comma_list(connections)
    call.show(
        layers_api.palace_write(
            call.memory,
            room,
            content=text,
            topic=topic,
            connections=linked,
            importance=importance,
            urgency=urgency,
            tags=comma_list(tags),
        )
    )


@palace.command()
def read(context: typer.Context, room: Room = "", topic: Topic = None, limit: Limit = 50) -> None:
    """Read a room, the newest first. Without one, list the rooms."""
    call = invocation(context)
    call.show(layers_api.palace_read(call.memory, room, topic, limit))


@palace.command()
def walk(
    context: typer.Context,
    depth: Annotated[str, typer.Option(help=f"{', '.join(layers_api.DEPTHS)}.")] = "active",
    focus: Annotated[str | None, typer.Option(help="What to put first, from `relevant` on.")] = None,
) -> None:
    """Load the project in about 50, 200, 500 or 2,000 tokens."""
    call = invocation(context)
    call.show(layers_api.palace_walk(call.memory, depth, focus))


@palace.command(context_settings=FREE_TEXT)
def search(
    context: typer.Context,
    query: Text,
    room: Annotated[str | None, typer.Option(help="Only this room.")] = None,
    limit: Limit = 10,
) -> None:
    """Search the rooms."""
    call = invocation(context)
    call.show(layers_api.palace_search(call.memory, text_or_stdin(query), room, limit))


@palace.command()
def lint(
    context: typer.Context,
    fix: Annotated[bool, typer.Option("--fix", help="Mend links, and archive faded rooms.")] = False,
) -> None:
    """Find broken links and stale, orphaned or faded rooms."""
    call = invocation(context)
    call.show(layers_api.palace_lint(call.memory, fix))


@palace.command()
def restore(context: typer.Context, room: Room) -> None:
    """Bring an archived room back."""
    call = invocation(context)
    call.show(layers_api.palace_restore(call.memory, room))


@palace.command(context_settings=FREE_TEXT)
def identity(context: typer.Context, text: Text = "", if_version: IfVersion = None) -> None:
    """Show what the project is, or replace that with a text."""
    call = invocation(context)
    call.show(
        layers_api.palace_identity(call.memory, text_or_stdin(text) if text else None, version=if_version)
    )


@palace.command()
def create(
    context: typer.Context,
    room: Room,
    name: Annotated[str | None, typer.Option(help="How it is shown.")] = None,
    description: Annotated[str, typer.Option(help="What belongs in it.")] = "",
    tags: Annotated[str | None, typer.Option(metavar="A,B", help="Tags for its page.")] = None,
) -> None:
    """Make a room, or describe one anew."""
    call = invocation(context)
    call.show(layers_api.room_create(call.memory, room, name, description, comma_list(tags)))


@palace.command("room")
def show_room(
    context: typer.Context,
    room: Room,
    importance: Annotated[str | None, typer.Option(help="high, medium or low.")] = None,
    urgency: Urgency = None,
    pinned: Annotated[bool | None, typer.Option("--pin/--unpin", help="Hold its salience at 1.")] = None,
    keystone: Annotated[bool | None, typer.Option(help="Hold its salience at 0.3 or more.")] = None,
) -> None:
    """Show a room, or set what its salience rests on."""
    call = invocation(context)
    call.show(
        layers_api.room_update(
            call.memory, room, importance=importance, urgency=urgency, pinned=pinned, keystone=keystone
        )
    )


@palace.command()
def link(
    context: typer.Context,
    source: Annotated[str, typer.Argument(help="A room, room/topic or id.")],
    target: Annotated[str, typer.Argument(help="Another.")],
    relation: Annotated[str, typer.Option("--type", help="What the link means.")] = "references",
    weight: Annotated[float, typer.Option(help="From 0 to 1.")] = 1.0,
) -> None:
    """Link two rooms or memories."""
    call = invocation(context)
    call.show(layers_api.graph_add_edge(call.memory, source, target, relation, weight))


@palace.command()
def graph(context: typer.Context) -> None:
    """List every link."""
    call = invocation(context)
    call.show(layers_api.graph_read(call.memory))


@palace.command()
def log(context: typer.Context, limit: Limit = 20) -> None:
    """Show the audit log."""
    call = invocation(context)
    call.show(layers_api.palace_log(call.memory, limit))
