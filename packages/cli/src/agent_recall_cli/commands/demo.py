"""`demo`: plays two sessions through the real hook entry point, in a scratch store."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typer

from agent_recall_cli.invocation import invocation
from agent_recall_cli.launch import program
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = typer.Typer()
_CORRECTION = "no, use pnpm, not npm"


class Step(NamedTuple):
    title: str
    outcome: str
    as_expected: bool


@commands.command(rich_help_panel="Setup")
def demo(context: typer.Context) -> None:
    """See a correction captured, shown, enforced and counted. Your own store is not touched."""
    call = invocation(context)
    steps = []
    with tempfile.TemporaryDirectory(prefix="agent-recall-demo-") as scratch:
        for number, step in enumerate(_play(Path(scratch)), 1):
            steps.append(step)
            if not call.as_json:
                typer.secho(f"{number}. {step.title}", bold=True)
                typer.echo("".join(f"   {line}\n" for line in step.outcome.splitlines()))
    if failed := [step.title for step in steps if not step.as_expected]:
        raise api.AgentRecallError(f"The demo went wrong at this step: {failed[0]}")
    if call.as_json:
        call.show_json({"steps": [step._asdict() for step in steps]})
    else:
        typer.echo(
            "Each answer came from `agent-recall hook`. To have this in Claude Code: agent-recall setup"
        )


def _play(scratch: Path) -> Iterator[Step]:
    root, shop = scratch / "store", scratch / "shop"
    (shop / ".git").mkdir(parents=True)

    def hook(session: str, event: str, **fields: object) -> dict[str, Any]:
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(shop), **fields}
        command = [
            *program("agent-recall", "agent_recall_cli"),
            "hook",
            "--root",
            str(root),
            "--project",
            "shop",
        ]
        done = subprocess.run(
            command, input=json.dumps(payload).encode(), stdout=subprocess.PIPE, check=False
        )
        answer = json.loads(done.stdout or "{}")
        return {**answer, **answer.get("hookSpecificOutput", {})}

    def shell(event: str, command: str) -> dict[str, Any]:
        return hook("two", event, tool_name="Bash", tool_input={"command": command}, tool_use_id=command)

    notice = hook("one", "UserPromptSubmit", prompt=_CORRECTION).get("systemMessage", "")
    yield Step(f'Session one: you type "{_CORRECTION}", and see', notice, _CORRECTION in notice)
    briefing = hook("two", "SessionStart", source="startup").get("additionalContext", "")
    yield Step("Session two starts, and the new agent is told", briefing, _CORRECTION in briefing)

    answer = shell("PreToolUse", "npm install")
    decision = answer.get("permissionDecision", "no objection")
    reason = answer.get("permissionDecisionReason", "")
    yield Step("It tries `npm install` all the same", f"{decision}: {reason}", decision == "deny")
    decision = shell("PreToolUse", "pnpm install").get("permissionDecision", "no objection")
    shell("PostToolUse", "pnpm install")
    yield Step("It runs `pnpm install` instead", decision, decision == "no objection")

    store = api.Store(root)
    rows = rules_api.corrections_list(api.Memory(store, "shop")).corrections
    store.close()
    counts = [(row.rule, row.prevented_count, row.heeded_count) for row in rows]
    ledger = "\n".join(
        f'"{rule}": prevented {prevented}, heeded {heeded}' for rule, prevented, heeded in counts
    )
    yield Step("The ledger counts both", ledger, counts == [(_CORRECTION, 1, 1)])
