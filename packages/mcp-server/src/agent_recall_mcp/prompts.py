"""The prompts, which clients offer to the user as commands."""

from mcp.server import MCPServer

from agent_recall_core import api
from agent_recall_layers import api as layers_api
from agent_recall_mcp.workspace import Workspace
from agent_recall_rules import api as rules_api


def register(server: MCPServer, workspace: Workspace) -> None:
    def show_projects() -> str:
        """Show the board of all projects, and choose one."""
        board = api.fence(layers_api.status(workspace.memory).card())
        return f"{layers_api.procedure('board')}\n\nThe first step is done. This is the board:\n{board}"

    def arstart(project: str = "", task: str = "") -> str:
        """Load a project's memory. With neither a project nor a task, choose from the board."""
        return _request("start", project=project, task=task) if project or task else show_projects()

    def start_project(project: str) -> str:
        """Load this project's memory."""
        return _request("start", project=project)

    def arsave(summary: str = "") -> str:
        """Save this session: what was done, what was learned and what is next."""
        return _request("save", summary=summary)

    def arsaveall() -> str:
        """Save all of today's parallel sessions."""
        return _request("save_all")

    def recall_context(topic: str) -> str:
        """Find what is remembered about a topic."""
        return _request("recall", topic=topic)

    def arreflect() -> str:
        """Answer the mistakes that recur with broader rules."""
        return _request("reflect")

    def arrules() -> str:
        """Give a guard to each rule that lacks one, and review the doubtful rules."""
        unsettled = api.fence(rules_api.corrections_unsettled(workspace.memory).card())
        return f"{layers_api.procedure('rules')}\n\nThe list:\n{unsettled}"

    for prompt in (arstart, arsave, arsaveall, arreflect, arrules, show_projects, start_project):
        server.prompt()(prompt)
    server.prompt("recall-context")(recall_context)
    server.prompt("save_session")(arsave)


def _request(name: str, **given: str) -> str:
    lines = [f"{label.capitalize()}: {value}" for label, value in given.items() if value]
    return "\n\n".join([*lines, layers_api.procedure(name)])
