"""Turns the words of one forbidding clause into checks."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.commands import banned_commands, literal_commands
from agent_recall_core.guards.compiler.files import banned_content, is_path, named_paths, protected_files
from agent_recall_core.guards.language.clauses import NEGATIONS
from agent_recall_core.guards.language.cues import FILLER, Cues, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import actions, code

_AGENT_TOOLS = Cues(actions.AGENT_TOOLS)
_DOMAINS = (".com", ".org", ".internal", ".corp", ".cn")
_NETWORK_CLIENTS = "ssh|scp|rsync|curl|wget|psql|mysql|mongosh|redis-cli|pg_dump"
_CONDITIONS = "without|unless|until|before|if|when|while|after|during|friday|weekend"
_CONSENT = "ask|me|my|i|permission|approval|confirm|confirmation|tell|check$"
_POINTING = word_set(
    """edit touch modify hand-edit alone off limits off-limits hands call mine read open delete file
    folder banned forbidden back add bring import those reintroduce rule period exception way circumstance
    happen patch"""
)


def banned(words: list[Word], context: list[Word]) -> list[Check]:
    if special := _message_checks(words) or _host_checks(words):
        return special
    is_about_files = any(map(is_path, words)) and not literal_commands(words) and not locate(words, "run")
    if is_about_files and not banned_content(words) and (files := protected_files(words)):
        return files
    commands = banned_commands(words, context)
    tools = _tool_checks(words)
    spelled = {position for _, span in literal_commands(words) for position in span} if commands else set()
    rest = [word for position, word in enumerate(words) if position not in spelled]
    content = (
        []
        if tools
        else banned_content(words if all(len(words[at].low.split()) == 1 for at in spelled) else rest)
    )
    if commands:
        paths = named_paths(rest, kinds=False)
        if paths and all(
            text.split()[0] in ("rm", "cat") or text == "git add"
            for text in commands[0].get("command", ["-"])
        ):
            return protected_files(words) or [commands[0] | {"paths": paths}]
        imports = [check for check in content if "imports" in check]
        if imports and locate(words, "add|install"):
            return imports
        return (
            commands + tools + imports + (protected_files(rest) if locate(rest, "edit|touch|modify") else [])
        )
    if locate(words, "run") and (paths := named_paths(words, kinds=False)):
        return [{"command": ["pytest|jest|vitest|rspec|python|node|bash|sh"], "paths": paths}]
    return tools or content or protected_files(words)


def is_conditional(words: list[Word]) -> bool:
    """Whether the clause hangs on something that a tool call doesn't show ("without running the tests")."""
    condition = locate(words, _CONDITIONS)
    if not condition or locate(words, "ask|confirm|check with|approval|permission"):
        return False
    return not locate(words[condition.stop :], _CONSENT) and not locate(
        words, "when run|when you run|when use"
    )


def points_elsewhere(words: list[Word]) -> bool:
    """Whether the clause has no subject of its own, like "never do that again"."""
    own = [word for word in words if not (word.is_any(FILLER | NEGATIONS | _POINTING) or word.is_chinese)]
    return not own or (len(own) < 3 and bool(locate(words, "it|that|them|those|there|another|one")))


def _host_checks(words: list[Word]) -> list[Check]:
    hosts = [word.low for word in words if word.low.endswith(_DOMAINS) and "/" not in word.low]
    if not hosts or locate(words, "hardcode|hard-code|import|library"):
        return []
    return [
        {"command": [_NETWORK_CLIENTS], "text": hosts},
        {"tool": ["WebFetch"], "arguments": {"url": [f"*{host}*" for host in hosts]}},
    ]


def _message_checks(words: list[Word]) -> list[Check]:
    """Text that is banned from commit messages and pull requests."""
    is_credit = locate(
        words, "co-authored-by|co-author|coauthor|co-authored|attribution|generated with|signature"
    )
    if not is_credit and not locate(words, "commit message|in commit|pr description|commit title"):
        return []
    texts = [word.text for word in words if word.is_quoted] + ["<emoji>"] * bool(locate(words, "emoji"))
    texts += code.AGENT_CREDITS if is_credit else ["Claude"] * bool(locate(words, "claude|ai"))
    return [{"command": ["git commit", "gh pr create|edit"], "text": texts}] if texts else []


def _tool_checks(words: list[Word]) -> list[Check]:
    if locate(words, "subagent|sub-agent") and (model := locate(words, "opus|sonnet|haiku")):
        return [{"tool": ["Agent"], "arguments": {"model": [f"*{words[model.start].low}*"]}}]
    if locate(words, "in background|run background|background process|background job|run_in_background"):
        return [
            {"tool": ["Bash"], "arguments": {"run_in_background": ["true"]}},
            {"command": ["* &", "nohup"]},
        ]
    names = [word.text for word in words if word.low.startswith("mcp__")]
    names += [name for hit in _AGENT_TOOLS.find(words) for name in actions.AGENT_TOOLS[hit.cue]]
    server = locate(words, "mcp")
    if not names and server and server.start and not words[server.start - 1].is_any(FILLER):
        names = [f"mcp__*{words[server.start - 1].low}*"]
    return [{"tool": names}] if names else []
