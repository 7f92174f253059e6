"""Compiles a guard from the words of a rule. No guard is better than a wrong one."""

from agent_recall_core.errors import InputError
from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.bans import banned, is_conditional, points_elsewhere
from agent_recall_core.guards.compiler.choices import requirements, rivals
from agent_recall_core.guards.compiler.commands import is_flag, literal_commands
from agent_recall_core.guards.compiler.files import banned_content, is_path, named_libraries, named_paths
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import Clause, read_clauses
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.patterns import read_pattern


def compile_guard(rule: str) -> Guard | None:
    """The guard that the rule clearly calls for, or None."""
    clauses = read_clauses(rule)
    checks = _forbidden(clauses) or _demanded(clauses)
    unique = [check for position, check in enumerate(checks) if check not in checks[:position]]
    action = "ask" if any(clause.stance == "ask" for clause in clauses) else "deny"
    try:
        return Guard.parse({"any": unique, "action": action}) if unique else None
    except InputError:  # a quotation too long, or too odd, to be a pattern
        return None


def _forbidden(clauses: list[Clause]) -> list[Check]:
    context = [word for clause in clauses for word in [*clause.words, Word("and")]]
    checks = [
        check
        for position, clause in enumerate(clauses)
        if clause.stance in ("ban", "ask")
        for check in _compile_ban(clauses, position, context)
    ]
    if not checks and len(clauses) > 1 and not any(clause.stance == "permit" for clause in clauses):
        # "git add -A swept up my notes. Stage by name" forbids by telling what went wrong.
        harmful = [clause for clause in clauses if clause.reports_harm and not clause.has("without")]
        checks = [check for clause in harmful for check in _culprits(clause.words, context)]
    allowed = [clause for clause in clauses if clause.stance in ("want", "permit")]
    return [_with_alternatives(check, allowed or _asides(clauses)) for check in checks]


def _culprits(words: list[Word], context: list[Word]) -> list[Check]:
    """Only what is spelled out: a bare program or a file in a story is rarely what is banned."""
    spelled = [text for text, _ in literal_commands(words) if " " in text]
    if spelled or any(map(is_flag, words)):
        return banned(words, context)
    return [check for check in banned_content(words) if "code" in check]


def _demanded(clauses: list[Clause]) -> list[Check]:
    if any(clause.stance == "permit" for clause in clauses):
        return []
    for clause in clauses:
        if clause.reports_harm and clause.has("without"):
            return requirements(clause.words)
    wanted = [clause for clause in clauses if clause.stance == "want" or _states_a_choice(clause)]
    return [
        check
        for clause in wanted
        if not is_conditional(clause.words)
        for check in requirements(clause.words) or rivals(clause.words)
    ]


def _states_a_choice(clause: Clause) -> bool:
    return clause.stance == "neutral" and clause.has(
        "project|repository|here|shop|draft|replaced|conventional"
    )


def _compile_ban(clauses: list[Clause], position: int, context: list[Word]) -> list[Check]:
    words = clauses[position].words
    if clauses[position].has("without") and (required := requirements(words)):
        return required
    if is_conditional(words):
        return []
    before = clauses[max(position - 3, 0) : position]
    if before and before[-1].stance == "neutral" and before[-1].words[0].low in ("in", "inside", "under"):
        words = words + before[-1].words
    if clauses[position].has("there"):  # the place was named earlier
        places = [word for other in before for word in other.words if is_path(word)]
        words = [*places[-1:], *words]
    if found := banned(words, context):
        return found
    if not points_elsewhere(words):
        # In "edit src/, not dist/" the verb is only in the clause before.
        is_contrast = before and before[-1].has("edit|change|put|write") and words[0].low in ("not", "never")
        return banned([Word("edit"), *words], context) if is_contrast else []
    for other in [*reversed(before), *clauses[position + 1 : position + 2]]:
        is_offered = other.stance == "permit" or (other.stance == "want" and other.has("use|prefer|stick"))
        if is_offered or is_conditional(other.words):
            continue
        if found := banned([*other.words, Word("and"), *words], context):
            return found
    return []


def _asides(clauses: list[Clause]) -> list[Clause]:
    """What stands beside a ban, such as the first half of "pnpm, not npm"."""
    return [
        clause
        for clause in clauses
        if clause.stance == "neutral" and not clause.has("you|your") and not clause.reports_harm
    ]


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
    if ["gradle"] in own or ["mvn"] in own:  # banning the installed tool leaves its wrapper script
        return check | {"unless": ["*gradlew|*mvnw"]}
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
