"""Compiles a rule that names the one allowed target or setting, as in "only push to origin"."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.compiler.services import named_hosts
from agent_recall_core.guards.language.clauses import Clause, joined
from agent_recall_core.guards.language.cues import locate
from agent_recall_core.guards.language.words import Word

_ONLY = "only|nowhere else|nothing else"
_HTTP_WRITES = [
    "curl -X|--request=POST|PUT|PATCH|DELETE",
    "curl -d|--data|--data-raw|--data-binary|--json|-F !-G",
    "http|https|xh POST|PUT|PATCH|DELETE",
]


def limited(clauses: list[Clause]) -> list[Check]:
    if any(clause.stance == "permit" for clause in clauses):
        return []
    context = joined(clauses)
    found = (_target(clause.words, context) for clause in clauses if clause.has(_ONLY))
    return next(filter(None, found), []) or _variable(clauses)


def _target(words: list[Word], context: list[Word]) -> list[Check]:
    if locate(words, "not only|dont only|if|when|cache|support"):
        return []
    hosts = named_hosts(context)
    if hosts and (any(word.text.startswith("GET") for word in words) or locate(words, "only read|read only")):
        return [{"command": _HTTP_WRITES, "text": hosts}]
    if named_hosts(words) and locate(words, "fetch|webfetch|browse"):
        return [{"tool": ["WebFetch"], "requires": ["url=" + "|".join(f"*{host}*" for host in hosts)]}]
    channels = [word.low[1:] for word in words if word.low[0] == "#" and word.low[1:2].isalpha()]
    if channels and locate(words, "post|send|message"):
        wanted = "channel=" + "|".join(f"*{name}" for name in channels)
        tools = ["mcp__*slack*__*post*", "mcp__*slack*__*send*"]
        return [{"tool": tools, "arguments": {"channel": ["#*"]}, "requires": [wanted]}]
    if locate(words, "push") and locate(words, "to origin|to fork") and not locate(words, "branch|tag"):
        # A fork's remote may have any name.
        return [{"command": ["git push upstream" if locate(words, "fork") else "git push * !origin"]}]
    return []


def _variable(clauses: list[Clause]) -> list[Check]:
    """For "always set RAILS_ENV=test when you run rspec"."""
    for clause in clauses:
        if clause.forbids or not clause.has("set|with|need|prefix|always|must"):
            continue
        commands = spelled_commands(clause.words)
        variables = [command.program for command in commands if "=" in command.program]
        hosts = [command.text for command in commands if "=" not in command.program]
        if len(variables) == len(hosts) == 1 and not clause.has("if|first|debug"):
            host = f"python {hosts[0]}" if hosts[0].endswith(".py") else hosts[0]
            return [{"command": [host], "requires": [f"{variables[0]} *"]}]
    return []
