"""`setup`: connects the coding agents on this machine, and offers them a full memory to start with."""

import sys
from dataclasses import dataclass
from pathlib import Path

import typer

from agent_recall_bootstrap import api as bootstrap_api
from agent_recall_cli.clients.approvals import DEFAULT_TOOLS
from agent_recall_cli.clients.registry import all_clients, find_client, known_names
from agent_recall_cli.commands.from_plugins import SEMANTIC
from agent_recall_cli.commands.options import YES, repeated
from agent_recall_cli.declarations import Commands, Option
from agent_recall_cli.invocation import Invocation, printable
from agent_recall_cli.launch import is_throwaway
from agent_recall_cli.setup import stores
from agent_recall_cli.setup.installer import Installer, Outcome
from agent_recall_core import api
from agent_recall_layers import api as layers_api

commands = Commands("Setup")
_THROWAWAY = (
    "This installation lies in a temporary or cache folder, and the hooks stop working when that is cleaned. "
    "Install AgentRecall somewhere lasting, and run setup again from there."
)
_APPROVALS = (
    f"This lets the agent call {', '.join(DEFAULT_TOOLS)} without asking you. --no-approve leaves that out."
)
_IMPORT_LATER = (
    "`agent-recall bootstrap --import` brings in your projects and the corrections you have typed."
)


@dataclass(frozen=True)
class SetupReport(api.Result):
    clients: list[Outcome]
    files: list[str]
    applied: bool
    removed: bool
    warning: str
    keeps: str = ""
    """What the hooks keep of each session."""

    def card(self) -> str:
        if self.files and not self.applied:
            return "Nothing was changed."
        lines = []
        for each in self.clients:
            lines.append(self._summary(each))
            lines += [f"  {note}" for note in each.notes]
        if self.removed:
            lines = (
                [*filter(None, lines), "Your memories are kept."]
                if any(lines)
                else ["No client has AgentRecall entries."]
            )
        elif self.applied:
            lines.append(
                "This holds from each client's next session. `agent-recall setup --remove` undoes it."
            )
            lines.append(self.keeps)
        return "\n".join(filter(None, [*lines, self.warning]))

    def _summary(self, outcome: Outcome) -> str:
        if outcome.problem:
            return f"Skipped {outcome.title}."
        if self.removed:
            return f"Removed AgentRecall from {outcome.title}." if outcome.files else ""
        return f"Set up {outcome.title}." if outcome.files else f"{outcome.title} is already set up."


@dataclass(frozen=True)
class Snippets(api.Result):
    snippets: dict[str, str]
    """By the file that each belongs in."""

    def card(self) -> str:
        return "\n".join(f"Merge into {path}:\n\n{text}" for path, text in self.snippets.items()).rstrip()


@commands.define(
    "setup",
    client=repeated("Such as claude-code, codex or cursor. Default: all that are found.", metavar="NAME"),
    yes=YES,
    dry_run="Only show the change.",
    remove="Put back what was there before.",
    print_="Only print our entries, to paste by hand.",
    import_=Option("Import your projects and past corrections, without asking.", "--import/--no-import"),
    embeddings=Option(
        "Download a small model for better recall, without asking. It needs the semantic package.",
        "--embeddings/--no-embeddings",
    ),
    approve=Option(
        "Let the clients that allow it call the five default tools without asking.", "--approve/--no-approve"
    ),
)
def setup(
    call: Invocation,
    client: list[str] | None = None,
    yes: bool = False,
    dry_run: bool = False,
    remove: bool = False,
    print_: bool = False,
    import_: bool | None = None,
    embeddings: bool | None = None,
    approve: bool = True,
) -> None:
    """Add the hooks, the MCP server, the commands and the skill to your agents, after showing the change.

    It offers to replace the TypeScript version's entries, which --yes accepts, and then to import.
    """
    stores.use_clients_store(call)
    installers = _installers(call, client or [], remove=remove, approve=approve)
    if print_:
        editors = (editor for each in installers for editor in each.editors())
        call.show(Snippets({editor.file.path: editor.snippet(approve=approve) for editor in editors}))
        return
    replace = not remove and (yes or dry_run or _agrees_to_replace(installers))
    outcomes = [each.run(remove=remove, replace=replace, apply=False) for each in installers]
    _show_plan(call, outcomes)
    changed = [path for each in outcomes for path in each.files]
    applied = bool(changed) and not dry_run and (yes or _confirm("Apply this change?"))
    if applied:
        # Planned again, since a running client may have written its file while we waited for the answer.
        outcomes = [each.run(remove=remove, replace=replace, apply=True) for each in installers]
    report = SetupReport(
        clients=outcomes,
        files=changed,
        applied=applied,
        removed=remove,
        warning=_THROWAWAY if is_throwaway() and not remove else "",
        keeps="" if remove else layers_api.exchanges_notice(call.memory),
    )
    may_ask = not (yes or call.as_json)
    # None is left only where the user is to be offered the step.
    if remove or dry_run:
        import_ = embeddings = False
    if not applied:
        import_ = bool(import_) and not changed
    if not (applied and may_ask):
        embeddings = bool(embeddings)
    _show_report(call, report, imported=_import(call) if call.as_json and import_ else None)
    if not call.as_json and import_ is not False:
        _offer_import(call, is_wanted=bool(import_), may_ask=may_ask)
    if embeddings is not False:
        _offer_embeddings(call, is_wanted=bool(embeddings))
    raise typer.Exit(1 if any(outcome.problem for outcome in outcomes) else 0)


def _installers(call: Invocation, names: list[str], *, remove: bool, approve: bool) -> list[Installer]:
    """A client stays on the store that it is set up on, unless the user chooses one."""
    store, home = call.store, str(Path.home())
    found = []
    for client in [find_client(store, name) for name in dict.fromkeys(names)] or all_clients(store):
        own_root = "" if stores.is_chosen(call) else stores.root_of_client(client, home)
        installer = Installer(client, own_root or store.root, home, approve)
        if names or installer.is_detected():
            found.append(installer)
    if not found and not remove:
        raise api.InputError(
            f"No coding agent was found in {home}. Name yours with `agent-recall setup --client NAME`:\n"
            f"{known_names(store)}."
        )
    return found


def _show_plan(call: Invocation, outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        for line in printable(outcome.diff).splitlines():
            typer.secho(line, fg={"+": "green", "-": "red"}.get(line[:1]), err=call.as_json)
    if any(outcome.approves for outcome in outcomes):
        typer.echo(_APPROVALS, err=call.as_json)


def _show_report(call: Invocation, report: SetupReport, imported: api.Result | None) -> None:
    if call.as_json:
        call.show_json(report.to_dict() | {"imported": imported and imported.to_dict()})
    else:
        call.show(report)
    for outcome in report.clients:
        if outcome.problem:
            typer.echo(f"agent-recall: {printable(outcome.problem)}", err=True)


def _offer_import(call: Invocation, *, is_wanted: bool, may_ask: bool) -> None:
    question = "Import your projects, their notes and the corrections that you have typed before?"
    if is_wanted or (may_ask and _confirm(question, default=True, unattended=False)):
        call.show(_import(call, may_ask=may_ask))
    else:
        typer.echo(_IMPORT_LATER)


def _offer_embeddings(call: Invocation, *, is_wanted: bool) -> None:
    """It comes after the import, so that what was imported is embedded too."""
    offered = {command.name: command.run for command in call.store.plugins.collect("commands")}
    switch_on = offered.get("embeddings setup")
    if not switch_on:
        if is_wanted:
            raise api.InputError(f"--embeddings needs {SEMANTIC}.")
        return
    question = "Download a model of up to 120 MB, so that recall finds more of what is worded differently?"
    is_on = call.store.config("embeddings").get("enabled")
    if is_wanted or (not is_on and _confirm(question, unattended=False)):
        typer.echo(printable(switch_on(call.memory).card()), err=call.as_json)


def _import(call: Invocation, *, may_ask: bool = False) -> api.Result:
    return bootstrap_api.bootstrap_command(call.memory, import_=True, ask=call.ask if may_ask else None)


def _agrees_to_replace(installers: list[Installer]) -> bool:
    titles = ", ".join(each.host.title for each in installers if each.has_entries_to_replace())
    question = f"The TypeScript AgentRecall runs in {titles}. Replace it, so that nothing runs twice?"
    return bool(titles) and _confirm(question, default=True)


def _confirm(question: str, default: bool = False, unattended: bool | None = None) -> bool:
    """`unattended` is the answer when nobody is there. Without one, that is an error."""
    try:
        return typer.confirm(question, default=default, err=True)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        typer.echo(err=True)
        if unattended is None:
            raise api.InputError(
                "Nothing was changed, since nobody could be asked. Add --yes to apply it."
            ) from None
        return unattended
