"""Confines banned commands to the branch or the environment that a clause names."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.literals import BRANCHES
from agent_recall_core.guards.language.cues import locate
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary import actions
from agent_recall_core.guards.vocabulary.table import Table
from agent_recall_core.guards.vocabulary.terms import SQL_CLIENTS

ENVIRONMENTS = Table("text", actions.ENVIRONMENTS)
_SERVICES = Table("text", actions.SERVICES)
_EVERYDAY = ("git push", "git commit")
# With these, the branch that a rule names anywhere is the one that it guards.
_GUARDED = "directly|straight|pr|pull request|merge request|protected"
_LOCAL = ("git commit", "git merge !--abort")


def narrowed(checks: list[Check], words: list[Word], context: list[Word]) -> list[Check]:
    branches = _branches(context if locate(words, "to it|on it|there|into it") else words)
    if not branches and any(check == {"command": [text]} for check in checks for text in _EVERYDAY):
        branches = _branches(context) if locate(context, _GUARDED) else []
    if branches:
        checks = [part for check in checks for part in _on_branches(check, branches)]
    names = _environments(words, context)
    if any(
        ("docker" in text and "stop" in text) or "restart" in text
        for check in checks
        for text in check.get("command", ())
    ):
        names = names or _SERVICES.entries(words)
    if not names:
        return checks
    # Which environment an MCP server reaches does not show in its calls.
    shown = [check for check in checks if "tool" not in check] or checks
    return [_in_environment(check, names) for check in shown]


def _in_environment(check: Check, names: list[str]) -> Check:
    if "command" in check and "text" not in check:
        return check | {"text": names}
    if check.get("command") != [SQL_CLIENTS]:
        return check
    # `text` is taken by the statement, so the name goes into the pattern. A product is no environment.
    spellings = [f"*{name}*" for name in names if name != "prod"] + ["*prod* !*product*"] * ("prod" in names)
    return check | {"command": [f"{SQL_CLIENTS} {text}" for text in [*spellings, f"*{names[0].upper()}*"]]}


def is_narrowing(word: Word) -> bool:
    """Whether `narrowed` makes something of the word."""
    return word.low in BRANCHES or bool(_SERVICES.find([word]))


def _environments(words: list[Word], context: list[Word]) -> list[str]:
    if locate(words, "even|including|production code"):
        return []
    is_referred_to = locate(words, "there|against it|on it") and len(ENVIRONMENTS.find(context)) == 1
    return ENVIRONMENTS.entries(words) or (ENVIRONMENTS.entries(context) if is_referred_to else [])


def _branches(words: list[Word]) -> list[str]:
    named = {word.low for word in words if word.low in BRANCHES}
    if locate(words, "shared branch|protected branch|default branch"):
        named |= BRANCHES
    if locate(words, "from main|from master|even|including"):
        return []
    if locate(words, "release branch"):
        named.add("release*")
    return sorted(named | {"main", "master"} if named & {"main", "master"} else named)


def _on_branches(check: Check, branches: list[str]) -> list[Check]:
    patterns = check.get("command", [])
    if check.keys() != {"command"}:
        return [check]
    pushes = [text for text in patterns if text.startswith("git push") and "origin" not in text]
    local = [text for text in patterns if text in _LOCAL]
    rest = [text for text in patterns if text not in pushes + local]
    # What is committed to a branch gets there by a push as well.
    aimed = [f"{text} {'|'.join(branches)}" for text in pushes or ["git push"] * bool(local)]
    checks: list[Check] = [
        {"command": rest + aimed},
        {"command": local + [f"{text} !*/*" for text in pushes], "branch": branches},
    ]
    return [each for each in checks if each["command"]]
