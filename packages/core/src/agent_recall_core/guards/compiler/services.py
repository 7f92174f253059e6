"""Finds bans on what lies outside the project: hosts, ports, agent and MCP tools, and published messages."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.code import banned_code
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.stance import LOOKING
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary.terms import REMOTE_CLIENTS
from agent_recall_core.guards.vocabulary.tools import MCP_SERVERS, MCP_VERBS

_DOMAINS = (".com", ".org", ".internal", ".corp", ".cn", ".net", ".dev", ".local")
_CREDITS = """co-authored-by|co-author|coauthor|co-authored|coauthored|attribution|generated with claude
    ai-generated|claude footer|claude signature|credit yourself|ai signature"""
_FILES_TOO = "in code|or code|and code|in docs|or docs|or comment|in comment|anywhere"
_SERVER = "mcp|server|touch|tool"
_MESSAGES = """commit message|in commit|commit title|commit subject|commit body|pr description|pr title
    pr body|to commit message|git log|git history"""


def service_checks(words: list[Word], context: list[Word]) -> list[Check]:
    referred = words + context if locate(words, "it") else words
    return (
        _host_checks(words) or _port_checks(words) or tool_checks(referred) or _server_checks(words, context)
    )


def is_about_messages(words: list[Word]) -> bool:
    if locate(words, "rewrite|amend|merge commit"):
        return False
    is_quoting = any(word.is_quoted for word in words) and locate(words, "to commit|footer|trailer")
    return bool(is_quoting or locate(words, f"{_CREDITS}|{_MESSAGES}"))


def named_hosts(words: list[Word]) -> list[str]:
    names = [word.low.rpartition("://")[2].rstrip("/") for word in words if word.low[0] != "."]
    return [name for name in names if name.endswith(_DOMAINS) and "/" not in name]


def _host_checks(words: list[Word]) -> list[Check]:
    hosts = named_hosts(words)
    if not hosts:
        return []
    if locate(words, "hardcode|hard-code|import|link|in code"):
        return [{"text": hosts, "paths": ["!.env*", "!*.md"]}]
    return [
        {"command": [REMOTE_CLIENTS], "text": hosts},
        {"tool": ["WebFetch", "mcp__*navigate*"], "arguments": {"url": [f"*{host}*" for host in hosts]}},
    ]


def _port_checks(words: list[Word]) -> list[Check]:
    ports = [number.text for noun, number in pairwise(words) if noun.low == "port" and number.low.isdigit()]
    if not ports or locate(words, "kill|hardcode|change"):
        return []
    return [
        {
            "command": [text for port in ports for text in (f"* --port={port}", f"PORT={port} *")]
            + [f"http.server|manage.py {'|'.join(ports)}", f"next|rails|flask|serve -p={'|'.join(ports)}"]
        }
    ]


def message_checks(words: list[Word]) -> list[Check]:
    """Text that is banned from commit messages and pull requests."""
    texts = [word.text for word in words if word.is_quoted]
    texts += [f"<{name}>" for name in ("emoji", "chinese") if locate(words, name)]
    if locate(words, f"{_CREDITS}|claude|ai|yourself|trailer|footer|signature"):
        texts += ["Co-Authored-By", "Generated with Claude", "Generated with [Claude"]
    if locate(words, "mention claude|mention ai|claude in"):
        texts.append("Claude")
    checks: list[Check] = [{"command": ["git commit", "gh pr create|edit"], "text": texts}] if texts else []
    return checks + (banned_code(words) if locate(words, _FILES_TOO) else [])


def tool_checks(words: list[Word]) -> list[Check]:
    if locate(words, "subagent|sub-agent|agent|use") and (model := locate(words, "opus|sonnet|haiku")):
        return [{"tool": ["Agent"], "arguments": {"model": [f"*{words[model.start].low}*"]}}]
    channels = [word.low[1:] for word in words if word.low[0] == "#" and word.low[1:2].isalpha()]
    if channels and locate(words, "post|send|message"):
        names = [name for channel in channels for name in (channel, f"#{channel}")]
        return [
            {"tool": ["mcp__*__*post*", "mcp__*__*send*"], "arguments": {key: names}}
            for key in ("channel", "channel_id", "channel_name")
        ]
    names = [word.text for word in words if word.low.startswith("mcp__")]
    tool = locate(words, "write tool|edit tool|read tool|bash tool|grep tool|glob tool|skill tool")
    if tool and all(map(is_light, words[: tool.start] + words[tool.stop :])):
        names.append(words[tool.start].low.title())
    return [{"tool": names}] if names else []


def _server_checks(words: list[Word], context: list[Word]) -> list[Check]:
    """An MCP server, or those of its tools that the clause has a verb for."""
    mention = locate(words, "mcp")
    if not mention or locate(words, LOOKING):
        return []
    own = [word.low for word in words[: mention.start][-1:] if not is_light(word)]
    servers = own or [word.low for word in context if word.low in MCP_SERVERS]
    rest = [word for word in words if not (is_light(word) or word.low in servers or locate([word], _SERVER))]
    verbs = [form for word in rest for form in sorted(word.forms & MCP_VERBS)]
    if not servers or (rest and not verbs):
        return []
    return [{"tool": [f"mcp__*{servers[0]}*__*{verb}*" for verb in verbs] or [f"mcp__*{servers[0]}*"]}]
