"""The palace: its rooms, lessons, skills and phases."""

from agent_recall_cli.commands.options import ALL_PROJECTS, IF_VERSION, TAGS, comma_separated, repeated
from agent_recall_cli.declarations import Argument, Commands, Option, Text
from agent_recall_cli.invocation import text_or_stdin
from agent_recall_layers import api as layers_api

ROOM = Argument("A room, such as architecture.", metavar="ROOM")
TOPIC = Option("A subject within the room.")
IMPORTANCE = Option("high, medium or low.")
URGENCY = Option("today, this-week, eventual or none.")
LIMIT = Option("The most to show.")
SKILL = Argument("Its id, number or name.", metavar="SKILL")

commands = Commands("Palace")
commands.add("rooms", "room_list", "List the rooms by salience.")

commands.group("palace", "Keep lasting knowledge in linked rooms.")
commands.add(
    "palace write",
    "palace_write",
    "Save a memory in a room. What its wikilinks name links back.",
    room=ROOM,
    content=Text(),
    topic=TOPIC,
    importance=IMPORTANCE,
    urgency=URGENCY,
    connections=comma_separated("Rooms, room/topic or ids to link with."),
    tags=TAGS,
)
commands.add(
    "palace read",
    "palace_read",
    "Read a room, the newest first. Without one, list the rooms.",
    room=ROOM,
    topic=TOPIC,
    limit=LIMIT,
)
commands.add(
    "palace walk",
    "palace_walk",
    "Load the project in about 50, 200, 500 or 2,000 tokens.",
    depth=f"{', '.join(layers_api.DEPTHS)}.",
    focus="What to put first, from `relevant` on.",
)
commands.add(
    "palace search", "palace_search", "Search the rooms.", query=Text(), room="Only this room.", limit=LIMIT
)
commands.add(
    "palace lint",
    "palace_lint",
    "Find broken links and stale, orphaned or faded rooms.",
    fix="Mend links, and archive faded rooms.",
)
commands.add("palace restore", "palace_restore", "Bring an archived room back.", room=ROOM)
commands.add(
    "palace identity",
    "palace_identity",
    "Show what the project is, or replace that with a text.",
    text=Text(parse=lambda text: text_or_stdin(text) if text else None),
    version=IF_VERSION,
)
commands.add(
    "palace create",
    "room_create",
    "Make a room, or describe one anew.",
    slug=ROOM,
    name="How it is shown.",
    description="What belongs in it.",
    tags=comma_separated("Tags for its page."),
)
commands.add(
    "palace room",
    "room_update",
    "Show a room, or set what its salience rests on.",
    slug=ROOM,
    importance=IMPORTANCE,
    urgency=URGENCY,
    pinned=Option("Hold its salience at 1.", "--pin/--unpin"),
    keystone=Option("Hold its salience at 0.3 or more.", "--keystone/--no-keystone"),
)
commands.add(
    "palace link",
    "graph_add_edge",
    "Link two rooms or memories.",
    source=Argument("A room, room/topic or id."),
    target=Argument("Another."),
    type="What the link means.",
    weight="From 0 to 1.",
)
commands.add("palace graph", "graph_read", "List every link.")
commands.add("palace log", "palace_log", "Show the audit log.", limit=LIMIT)

commands.group("knowledge", "Keep lessons: what went wrong, why, and the fix.")
commands.add(
    "knowledge write",
    "knowledge_write",
    "Save a lesson.",
    category="Any name, such as build or auth.",
    title="The lesson in one line.",
    what_happened=Option("What happened.", "--what", parse=text_or_stdin),
    root_cause=Option("The root cause.", "--cause", parse=text_or_stdin),
    fix=Option("What solved it.", parse=text_or_stdin),
    severity="critical, important or minor.",
)
commands.add(
    "knowledge read",
    "knowledge_read",
    "Read lessons and remembered bug fixes.",
    category="Only this category.",
    query="Only lessons with these words.",
    limit=LIMIT,
    all_projects=ALL_PROJECTS,
)

commands.group("skill", "Keep IF-THEN procedures that surface when they apply.")
commands.add(
    "skill write",
    "skill_write",
    "Save a skill.",
    name=Argument("A short name."),
    when="The situation that it is for.",
    steps=repeated("What to do. Give it once for each step.", "--step"),
    triggers=comma_separated("Phrases that bring it up. Default: its name."),
    file_globs=repeated("Files that bring it up. Repeatable.", "--glob"),
    topic="Its subject.",
    preconditions=repeated("Repeatable.", "--precondition"),
    postconditions=repeated("Repeatable.", "--postcondition"),
    pitfalls=repeated("Repeatable.", "--pitfall"),
    evidence="Where it has worked.",
)
commands.add("skill list", "skill_list", "List the skills, the strongest first.")
commands.add(
    "skill recall",
    "skill_recall",
    "Find the skills for a task or a file.",
    intent=Text(),
    file=Option("A file that you are working on.", metavar="PATH"),
    limit=LIMIT,
)
commands.add(
    "skill confirm", "skill_confirm", "Say that a skill worked, so that it fades more slowly.", skill=SKILL
)
commands.add(
    "skill penalise", "skill_penalise", "Say that a skill failed, so that it fades faster.", skill=SKILL
)
commands.alias("skill penalize")

commands.group("pipeline", "Tell the project's story in phases.")
commands.add(
    "pipeline open",
    "pipeline_open",
    "Open the next phase.",
    phase_name=Argument("The phase's name.", metavar="NAME"),
    goal=Text(),
    close_previous_with_synthesis=Option(
        "Close the active phase with this synthesis.", "--close-previous", metavar="SYNTHESIS"
    ),
)
commands.add(
    "pipeline close",
    "pipeline_close",
    "Close the active phase.",
    what_was_hard=Option("The difficulty.", "--what-was-hard --hard", parse=text_or_stdin),
    how_solved=Option("What overcame it.", "--how-solved --solved", parse=text_or_stdin),
    synthesis=Option("What to take from the phase.", parse=text_or_stdin),
    status="closed, abandoned or pivoted.",
    related_journal=comma_separated("Dates or ids."),
    related_insights=comma_separated("Ids."),
)
commands.add("pipeline list", "pipeline_list", "List the phases in order.")
commands.add("pipeline current", "pipeline_current", "Show the active phase.")
commands.add(
    "pipeline show",
    "pipeline_show",
    "Tell the project's story.",
    detail_last_n="How many of the last phases to tell in full.",
)
