"""The board, and the projects on it."""

from agent_recall_cli.declarations import Argument, Commands
from agent_recall_cli.invocation import Invocation
from agent_recall_core import api
from agent_recall_layers import api as layers_api

commands = Commands("Projects")


@commands.define(
    "status",
    choice=Argument("A number or name to load, N for a new project, X for a clean slate."),
    name=Argument("The new project's name, after N or X."),
)
def status(call: Invocation, choice: str | None = None, name: str | None = None) -> api.Result:
    """Show the numbered board of next steps and blockers, or pick from it."""
    return layers_api.project_pick(call.memory, choice, name) if choice else layers_api.status(call.memory)


commands.add(
    "project-status",
    "project_status",
    "Show one project in depth.",
    choice=Argument("A number or name. Default: this project."),
)
commands.add("projects", "journal_projects", "List, rename or merge projects.")
commands.add("projects list", "journal_projects", "List the projects.")
commands.add(
    "projects rename",
    "projects_rename",
    "Give a project another name. Its repositories, settings, ids and counts go with it.",
    old=Argument(),
    new=Argument(),
)
commands.add(
    "projects merge",
    "projects_merge",
    "Move all of the first project into the second.",
    source=Argument(),
    target=Argument(),
)
commands.add(
    "projects link",
    "projects_link",
    "Say that this repository is a known project. What it has saved meanwhile is merged into that.",
    project=Argument(),
)
commands.add("projects separate", "projects_separate", "Say that this repository is a project of its own.")
