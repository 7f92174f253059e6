"""What `agent-recall` says without a command: how this project stands, and what needs attention."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from agent_recall_cli.clients.registry import all_clients
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.setup import stores
from agent_recall_core import api
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api
from agent_recall_rules.api import Attention

_FIRST_STEPS = {
    "demo": "See it work, in a scratch store",
    "setup": "Connect your coding agents",
    'correct "never use npm"': "Make a first rule",
    "bootstrap": "Find what you told your agents before",
}
_MORE = "`agent-recall --help` lists the commands."


@dataclass(frozen=True)
class Overview(api.Result):
    project: str
    root: str
    has_store: bool
    clients: list[str]
    """Those that are set up on this store."""
    attention: list[Attention]
    rules: rules_api.RulesOverview | None = None
    next: str | None = None
    blocked: str | None = None

    def card(self) -> str:
        parts = [self._standing(self.rules) if self.rules else self._beginning()]
        if self.attention:
            lines = [f"  {each.message}\n    agent-recall {each.command}" for each in self.attention]
            parts.append("\n".join(["Needs attention", *lines]))
        is_well = self.has_store and not self.attention
        return "\n\n".join([*parts, f"Nothing needs attention. {_MORE}" if is_well else _MORE])

    def _beginning(self) -> str:
        lines = ["AgentRecall makes your corrections to a coding agent stick.", "Nothing is saved yet."]
        steps = dict(_FIRST_STEPS)
        if self.clients:
            del steps["setup"]
            lines.append(f"It is set up for {', '.join(self.clients)}: correct your agent in a new session.")
        width = max(map(len, steps))
        lines += ["", "To begin", *(f"  agent-recall {each:{width}}  {steps[each]}" for each in steps)]
        return "\n".join(lines)

    def _standing(self, rules: rules_api.RulesOverview) -> str:
        facts = {"Next": self.next, "Blocked": self.blocked, "Agents": ", ".join(self.clients)}
        return rules.card(*facts.items())


def overview(call: Invocation) -> Overview:
    """Reads only. Without a store it opens none."""
    root = call.store.root
    roots = {each.name: stores.root_of_client(each, str(Path.home())) for each in all_clients(call.store)}
    clients = [name for name, used in roots.items() if used == root]
    attention = [
        Attention(f"An agent is set up on another store, {other}.", f"--root {shlex.quote(other)}")
        for other in sorted(set(roots.values()) - {"", root})
    ]
    if not Path(root).exists():
        if Path(call.memory.place.top, ".agent-rules").is_dir():
            attention.append(Attention("This repository has rules for its team.", "corrections trust"))
        return Overview(call.memory.project, root, has_store=False, clients=clients, attention=attention)

    rules, status = rules_api.corrections_overview(call.memory), layers_api.project_status(call.memory)
    attention += rules.attention
    if not any(roots.values()):
        attention.insert(0, Attention("No agent is set up, so nothing is captured or stopped.", "setup"))
    if call.project and rules.project not in rules_api.project_names(call.memory):
        attention.append(Attention(f"There is no project {rules.project} yet.", "projects"))
    if problems := layers_api.doctor(call.memory).problems:
        others = f" (and {len(problems) - 1} more)" if problems[1:] else ""
        attention.append(Attention(f"{Path(problems[0].path).name}: {problems[0].message}{others}", "doctor"))
    return Overview(
        project=rules.project,
        root=root,
        has_store=True,
        clients=clients,
        attention=attention,
        rules=rules,
        next=status.next,
        blocked=status.blocked,
    )
