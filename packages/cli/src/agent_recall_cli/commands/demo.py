"""`demo`: plays three sessions through the real hook entry point, in a scratch store.

The script stands in for the user and the agent. Every answer to them is the product's own.
"""

import json
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import typer

from agent_recall_cli.declarations import Commands
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.launch import program
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = Commands("Setup")
_PLAIN_RULE = "never use npm, use pnpm"
_PROCESS_RULE = "from now on, always run the tests before you say you're done"
_GUARD = {"at": "stop", "changed": "*.js", "without_running": "pnpm test"}
_TAKING_BACK = "forget the rule about running the tests"


class Step(NamedTuple):
    title: str
    outcome: str
    as_expected: bool


@commands.define("demo")
def demo(call: Invocation) -> None:
    """See rules captured, a call stopped, a turn held and a rule taken back. Your store is not touched."""
    steps = []
    with (
        tempfile.TemporaryDirectory(prefix="agent-recall-demo-") as scratch,
        closing(api.Store(Path(scratch, "store"))) as store,
    ):
        shop = Path(scratch, "shop").resolve()
        (shop / ".git").mkdir(parents=True)
        for number, step in enumerate(_play(api.Memory(store, "shop", shop)), 1):
            steps.append(step)
            if not call.as_json:
                _show(number, step)
            if not step.as_expected:
                raise api.AgentRecallError(f"The demo went wrong at this step: {step.title}")
    if call.as_json:
        call.show_json({"steps": [step._asdict() for step in steps]})
    else:
        typer.echo("The agent was scripted, and the answers were real. To have this: agent-recall setup")


def _show(number: int, step: Step) -> None:
    typer.secho(textwrap.fill(f"{number}. {step.title}", 80, subsequent_indent="   "), bold=True)
    for line in step.outcome.splitlines():
        typer.echo(textwrap.fill(line, 80, initial_indent="   | ", subsequent_indent="   | "))
    typer.echo()


class _Session:
    """Sends the hook what Claude Code would, and returns what it answers."""

    def __init__(self, memory: api.Memory, name: str) -> None:
        self._memory = memory
        self._name = name
        self._calls = 0

    def send(self, event: str, **fields: object) -> dict[str, Any]:
        memory = self._memory
        payload = {"hook_event_name": event, "session_id": self._name, "cwd": memory.cwd, **fields}
        options = ["--root", memory.store.root, "--project", memory.project]
        command = [*program("agent-recall", "agent_recall_cli"), "hook", *options]
        done = subprocess.run(
            command, input=json.dumps(payload).encode(), stdout=subprocess.PIPE, check=False
        )
        answer = json.loads(done.stdout or "{}")
        return {**answer, **answer.get("hookSpecificOutput", {})}

    def prompt(self, text: str) -> dict[str, Any]:
        return self.send("UserPromptSubmit", prompt=text)

    def call(self, tool: str, **arguments: str) -> str:
        """The reason why the call is refused. Without one, it is reported as done."""
        self._calls += 1
        fields = {"tool_name": tool, "tool_input": arguments, "tool_use_id": f"call-{self._calls}"}
        answer = self.send("PreToolUse", **fields)
        if answer.get("permissionDecision") == "deny":
            return str(answer["permissionDecisionReason"])
        self.send("PostToolUse", **fields, tool_response={})
        return ""

    def edit(self) -> None:
        self.call("Write", file_path=str(Path(self._memory.cwd, "cart.js")), content="let total = 0\n")

    def end_turn(self) -> str:
        """The reason why the turn is held, if it is."""
        answer = self.send("Stop", last_assistant_message="Done.")
        return str(answer["reason"]) if answer.get("decision") == "block" else ""


def _play(memory: api.Memory) -> Iterator[Step]:
    yield from _teach(memory, _Session(memory, "one"))
    yield from _enforce(memory, _Session(memory, "two"))
    yield from _take_back(memory, _Session(memory, "three"))


def _teach(memory: api.Memory, session: _Session) -> Iterator[Step]:
    notice = session.prompt(_PLAIN_RULE).get("systemMessage", "")
    yield Step(f'You type "{_PLAIN_RULE}", and see:', notice, _PLAIN_RULE in notice)

    request = session.prompt(_PROCESS_RULE).get("additionalContext", "")
    edit = {"path": "cart.js", "text": "let total = 0"}
    saved = api.remember(
        memory,
        "Run the tests before you finish",
        "correction",
        confirms=_rule_named_in(request, memory),
        guard=json.dumps(_GUARD),
        stops=[json.dumps([edit])],
        passes=[json.dumps([edit, "pnpm test"])],
    )
    rule = rules_api.corrections_show(memory, saved.id)
    yield Step(
        f'You type "{_PROCESS_RULE}". The hook asks the agent for a guard, which is tried on its examples:',
        f"Rule: {rule.rule}\nGuard: {rule.guard_summary}",
        rule.status == "active" and rule.guard is not None,
    )


def _enforce(memory: api.Memory, session: _Session) -> Iterator[Step]:
    briefing = session.send("SessionStart", source="startup").get("additionalContext", "")
    yield Step("A new session starts, and its agent is told:", briefing, _PLAIN_RULE in briefing)

    session.prompt("add a total to the cart")
    reason = session.call("Bash", command="npm install")
    yield Step("It tries `npm install` all the same. The call is denied:", reason, _PLAIN_RULE in reason)

    refused = session.call("Bash", command="pnpm install")
    session.edit()
    reason = session.end_turn()
    title = "It runs `pnpm install`, edits cart.js and says that it is done. The turn is held:"
    yield Step(title, reason, "pnpm test" in reason and not refused)

    session.call("Bash", command="pnpm test")
    reason = session.end_turn()
    rows = rules_api.corrections_list(memory).corrections[::-1]
    counts = "\n".join(f'"{row.rule}": prevented {row.prevented_count}' for row in rows)
    is_counted = [row.prevented_count for row in rows] == [1, 1]
    yield Step("It runs `pnpm test`, and the turn ends. Both are counted:", counts, is_counted and not reason)


def _take_back(memory: api.Memory, session: _Session) -> Iterator[Step]:
    request = session.prompt(_TAKING_BACK).get("additionalContext", "")
    rule_id = _rule_named_in(request, memory)
    api.remember(memory, "The user took it back", retracts=rule_id)
    session.edit()
    answer = session.send("Stop", last_assistant_message="Done.")
    rule = rules_api.corrections_show(memory, rule_id)
    yield Step(
        f'Later you type "{_TAKING_BACK}". Your words let the agent end it, and its next turn is not held:',
        answer.get("systemMessage") or f'"{rule.rule}": {rule.status}',
        rule.status == "retracted" and answer.get("decision") != "block",
    )


def _rule_named_in(request: str, memory: api.Memory) -> str:
    """The id of the rule about tests, which an agent has only from the hook's request."""
    for row in rules_api.corrections_list(memory, "tests").corrections:
        if row.id in request:
            return row.id
    raise api.AgentRecallError("The demo went wrong: the hook did not put the rule to the agent.")
