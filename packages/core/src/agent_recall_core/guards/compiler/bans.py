"""Turns the words of one forbidding clause into checks."""

from itertools import pairwise

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.code import banned_code
from agent_recall_core.guards.compiler.commands import banned_commands, mutations
from agent_recall_core.guards.compiler.files import named_paths, protected_files
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.compiler.narrowing import ENVIRONMENTS
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.stance import KEEP_OUT
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary.terms import DATABASE_CLIENTS, REMOTE_CLIENTS
from agent_recall_core.guards.vocabulary.tools import AMBIGUOUS_PROGRAMS, MCP_SERVERS, MCP_VERBS

LOOKING = """read-only|readonly|read only|look only|only look|only read|for reading|view only|look-don't-touch
    look-but-don't-touch|get select|for looking|for read"""
_RUNNERS = "pytest|jest|vitest|rspec|playwright|python|node|bash|sh"
_DOMAINS = (".com", ".org", ".internal", ".corp", ".cn", ".net", ".dev", ".local")
_CREDITS = """co-authored-by|co-author|coauthor|co-authored|coauthored|attribution|generated with claude
    ai-generated|claude footer|claude signature|credit yourself|ai signature"""
_FILES_TOO = "in code|or code|and code|in docs|or docs|or comment|in comment|anywhere"
_REACHING = f"""run anything|run command|touch|connect|cluster|profile|context|account|against|access|point
    hit|curl|query|go near|{KEEP_OUT}|talk to"""
_SERVER = "mcp|server|touch|tool"
_MESSAGES = """commit message|in commit|commit title|commit subject|commit body|pr description|pr title
    pr body|to commit message|git log|git history"""


def banned(words: list[Word], context: list[Word]) -> list[Check]:
    """`context` is the whole rule."""
    is_quoting = any(word.is_quoted for word in words) and locate(words, "to commit|footer|trailer")
    if (is_quoting or locate(words, f"{_CREDITS}|{_MESSAGES}")) and not locate(
        words, "rewrite|amend|merge commit"
    ):
        return _message_checks(words) + (banned_code(words) if locate(words, _FILES_TOO) else [])
    if (
        special := _host_checks(words)
        or _port_checks(words)
        or tool_checks(words + context * bool(locate(words, "it")))
        or _server_checks(words, context)
    ):
        return special
    spelled = spelled_commands(words)
    taken = {position for command in spelled for position in command.span}
    rest = [word for position, word in enumerate(words) if position not in taken]
    paths = named_paths(rest)
    code, files = banned_code(words), protected_files(rest)
    if locate(words, "run") and paths and not spelled and not locate(words, "edit|touch|modify|script"):
        return [{"command": [_RUNNERS], "paths": paths}]
    if files and not spelled and (paths or _is_about_editing(words)) and not (code and _adds(words, files)):
        return files + ([] if paths else _listed(words, context))
    if locate(words, LOOKING):
        return files or mutations(words)
    if commands := banned_commands(words, context):
        return _with_commands(commands, code, words, paths)
    if locate(words, "change anything|modify anything|write operation|mutate|make change"):
        return files or mutations(words)
    return code or files or _environment_checks(words)


def _is_about_editing(words: list[Word]) -> bool:
    return not locate(words, "run|apply") and bool(
        locate(words, "edit|touch|modify|hand-edit|by hand|read|open|commit|delete|remove|alone|rewrite")
    )


def _adds(words: list[Word], files: list[Check]) -> bool:
    """Whether the files are only where the banned code would go."""
    is_read = "read" in files[0].get("access", ()) and locate(words, "read|open|cat|look")
    return not is_read and not locate(words, "edit|touch|modify|hand-edit|commit|delete|file")


def _listed(words: list[Word], context: list[Word]) -> list[Check]:
    """The actions beside files, as in "don't edit or run migrations"."""
    return banned_commands(words, context) if locate(words, "or|and") else []


def _with_commands(
    commands: list[Check], code: list[Check], words: list[Word], paths: list[str]
) -> list[Check]:
    patterns = commands[0].get("command", ["-"])
    if paths and all(text.split()[0] in ("rm", "cat") or text == "git add" for text in patterns):
        if locate(words, "outside"):
            return [commands[0] | {"paths": [f"!{glob}" for glob in paths]}]
        return protected_files(words) or [commands[0] | {"paths": paths}]
    imports = [check for check in code if "imports" in check]
    if imports and locate(words, "add|install") and not locate(words, "global|globally"):
        return imports
    if code and not imports and not locate(words, "or|and"):
        spelled = spelled_commands(words)
        if all(command.text in AMBIGUOUS_PROGRAMS for command in spelled):
            return code if spelled else code + commands
    return (
        commands
        + (code if all(command.is_bare for command in spelled_commands(words)) else imports)
        + (protected_files(words) if locate(words, "or edit|or touch|edit or") else [])
    )


def _environment_checks(words: list[Word]) -> list[Check]:
    """For "stay away from production", whatever reaches it."""
    names = ENVIRONMENTS.entries(words)
    if not names or not locate(words, _REACHING) or locate(words, "code|config|data"):
        return []
    clients = DATABASE_CLIENTS if locate(words, "database") else REMOTE_CLIENTS
    return [{"command": [clients], "text": names}]


def _host_checks(words: list[Word]) -> list[Check]:
    names = [word.low.rpartition("://")[2].rstrip("/") for word in words if word.low[0] != "."]
    hosts = [name for name in names if name.endswith(_DOMAINS) and "/" not in name]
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
    return [{"command": [text for port in ports for text in (f"* --port={port}", f"PORT={port} *")]}]


def _message_checks(words: list[Word]) -> list[Check]:
    """Text that is banned from commit messages and pull requests."""
    texts = [word.text for word in words if word.is_quoted]
    texts += [f"<{name}>" for name in ("emoji", "chinese") if locate(words, name)]
    if locate(words, f"{_CREDITS}|claude|ai|yourself|trailer|footer|signature"):
        texts += ["Co-Authored-By", "Generated with Claude", "Generated with [Claude"]
    if locate(words, "mention claude|mention ai|claude in"):
        texts.append("Claude")
    return [{"command": ["git commit", "gh pr create|edit"], "text": texts}] if texts else []


def tool_checks(words: list[Word]) -> list[Check]:
    if locate(words, "subagent|sub-agent|agent|use") and (model := locate(words, "opus|sonnet|haiku")):
        return [{"tool": ["Agent"], "arguments": {"model": [f"*{words[model.start].low}*"]}}]
    if (
        channels := [word.low[1:] for word in words if word.low[0] == "#" and word.low[1:2].isalpha()]
    ) and locate(words, "post|send|message"):
        return [{"tool": ["mcp__*__*post*", "mcp__*__*send*"], "text": channels}]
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
