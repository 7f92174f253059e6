"""Compiles a guard from the words of a rule. No guard is better than a wrong one."""

from agent_recall_core.errors import InputError
from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.bans import banned, is_conditional, points_elsewhere
from agent_recall_core.guards.compiler.choices import requirements, rivals
from agent_recall_core.guards.compiler.commands import literal_commands
from agent_recall_core.guards.compiler.files import banned_content, named_libraries, named_paths
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import Clause, read_clauses
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.patterns import read_pattern


def compile_guard(rule: str) -> Guard | None:
    """The guard that the rule clearly calls for, or None."""
    clauses = read_clauses(rule)
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        if clause.stance in ("ban", "ask"):
            checks += _compile_ban(clauses, position)
    wanted = [clause for clause in clauses if clause.stance == "want"]
    if checks:
        allowed = [clause for clause in clauses if clause.stance in ("want", "permit")]
        checks = [_with_alternatives(check, allowed or _asides(clauses)) for check in checks]
    elif not any(clause.stance == "permit" for clause in clauses):
        wanted = wanted or [
            clause for clause in clauses if clause.stance == "neutral" and clause.has("project|here")
        ]
        for clause in wanted:
            if not is_conditional(clause.words):
                checks += requirements(clause.words) or rivals(clause.words)
    unique = [check for position, check in enumerate(checks) if check not in checks[:position]]
    action = "ask" if any(clause.stance == "ask" for clause in clauses) else "deny"
    try:
        return Guard.parse({"any": unique, "action": action}) if unique else None
    except InputError:  # a quotation too long, or too odd, to be a pattern
        return None


def _compile_ban(clauses: list[Clause], position: int) -> list[Check]:
    words = clauses[position].words
    if clauses[position].has("without") and (required := requirements(words)):
        return required
    if is_conditional(words):
        return []
    before = clauses[max(position - 3, 0) : position]
    if before and before[-1].stance == "neutral" and before[-1].words[0].low in ("in", "inside", "under"):
        words = words + before[-1].words
    if found := banned(words):
        return found
    if not points_elsewhere(words):
        # In "edit src/, not dist/" the verb is only in the clause before.
        return banned([Word("edit"), *words]) if before and before[-1].has("edit|change|put|write") else []
    for other in [*reversed(before), *clauses[position + 1 : position + 2]]:
        if other.stance in ("neutral", "ban", "ask") and other is not clauses[position]:
            found = banned([*other.words, Word("and"), *words]) if not is_conditional(other.words) else []
            if found:
                return found
    return []


def _asides(clauses: list[Clause]) -> list[Clause]:
    """What stands beside a ban, such as the first half of "pnpm, not npm"."""
    return [clause for clause in clauses if clause.stance == "neutral" and not clause.has("you")]


def _with_alternatives(check: Check, clauses: list[Clause]) -> Check:
    """Record what the rule offers instead, and keep that from being stopped."""
    words = [word for clause in clauses for word in [*clause.words, Word("and")]]
    if "imports" in check:
        offered = [name for name in named_libraries(words) if name not in check["imports"]]
    elif "command" in check:
        return _with_other_commands(check, [text for text, _ in literal_commands(words)])
    elif "code" in check or "text" in check:
        own = check.get("code", []) + check.get("text", [])
        offered = [
            text for other in banned_content(words) for text in other.get("code", []) if text not in own
        ]
    else:
        offered = [glob for glob in named_paths(words, kinds=False) if glob not in check.get("paths", [])]
    return check | {"instead": offered} if offered else check


def _with_other_commands(check: Check, offered: list[str]) -> Check:
    own = [text.split() for text in check["command"]]
    # Something that the ban is only a part of ("git" beside "git push") is no alternative to it.
    offered = [text for text in offered if not any(each[: len(text.split())] == text.split() for each in own)]
    if not offered:
        return check
    programs = {program for text in check["command"] for program in read_pattern(text).programs}
    overlapping = [
        text
        for text in offered
        if any(text.split()[: len(each)] == each or each[0] in text.split()[1:] for each in own)
        or text.split()[0].rstrip("3") in programs - {text.split()[0]}
        or text.endswith(" run")
    ]
    return check | ({"instead": offered, "unless": overlapping} if overlapping else {"instead": offered})
