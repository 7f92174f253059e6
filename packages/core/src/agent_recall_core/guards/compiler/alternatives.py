"""Records what a rule offers in place of what it bans, and keeps that from being stopped."""

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.check import Check, is_violated
from agent_recall_core.guards.compiler.code import banned_code, named_libraries, places
from agent_recall_core.guards.compiler.files import named_paths
from agent_recall_core.guards.compiler.literals import is_flag, spelled_commands
from agent_recall_core.guards.compiler.narrowing import ENVIRONMENTS
from agent_recall_core.guards.globs import matches
from agent_recall_core.guards.language.clauses import Clause, joined, read_clauses
from agent_recall_core.guards.language.cues import locate
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.patterns import read_pattern
from agent_recall_core.guards.vocabulary.libraries import LIBRARY_FAMILIES
from agent_recall_core.guards.vocabulary.tools import CONTROL_PROGRAMS, PROGRAM_FAMILIES

_CHANGING = "change|modify|edit|create|delete|deploy|apply|update|provision|mutate|write|by hand|manually"
_LOOKS = "get|get-*|list|list-*|ls|describe|describe-*|show|view|status|logs|log|diff|plan|inspect|ps"
_WRAPPED = {"gradle": "*gradlew", "mvn": "*mvnw"}


def with_alternatives(check: Check, clauses: list[Clause]) -> Check:
    """For a compiled check."""
    offers = _offers(clauses)
    offered = _offered(check, joined(offers))
    check = check | {"instead": offered} if offered and "instead" not in check else check.copy()
    permits = joined([clause for clause in clauses if clause.stance == "permit"])
    if "command" in check:
        if excuses := _command_excuses(check, offered, permits) + _looks(check, clauses):
            check["unless"] = check.get("unless", []) + excuses
    elif "tool" not in check:
        _spare_files(check, offered, permits, joined(offers))
    return check


def fill_instead(checks: list[Check], rule: str) -> list[Check]:
    """For supplied checks, which must go on stopping exactly what they did."""
    words = joined(_offers(read_clauses(rule)))
    filled = []
    for check in checks:
        offered = check.get("instead") or _offered(check, words) or _rivals(check)
        filled.append(check | {"instead": offered} if offered else check)
    return filled


def _offers(clauses: list[Clause]) -> list[Clause]:
    """What is wanted, or else what stands beside a ban, such as the first half of "pnpm, not npm"."""
    return [clause for clause in clauses if clause.stance in ("want", "permit")] or [
        clause
        for clause in clauses
        if clause.stance == "neutral"
        and not clause.has("you|your|include|including|even|i have")
        and not (named_paths(clause.words) and clause.has("file in"))
        and not clause.reports_harm
    ]


def _offered(check: Check, words: list[Word]) -> list[str]:
    if "imports" in check:
        return [name for name in named_libraries(words) if name not in check["imports"]]
    if "command" in check:
        # Something that the ban is only a part of ("git" beside "git push") is no alternative to it.
        own = [text.split() for text in check["command"]]
        offered = [
            command.text for command in spelled_commands(words) if command.patterns[0] not in check["command"]
        ]
        return [
            text for text in offered if not any(each[: len(text.split())] == text.split() for each in own)
        ]
    if "code" in check or "text" in check:
        banned = check.get("code", []) + check.get("text", [])
        return [text for other in banned_code(words) for text in other.get("code", []) if text not in banned]
    if "tool" in check:
        return []
    return [glob for glob in named_paths(words) if glob not in check.get("paths", [])]


def _rivals(check: Check) -> list[str]:
    if "imports" in check:
        banned = set(check["imports"])
        return [
            name for names in LIBRARY_FAMILIES if banned & {*names} for name in names if name not in banned
        ]
    if check.keys() != {"command"}:
        return []
    patterns = [read_pattern(text) for text in check["command"]]
    banned = {program for pattern in patterns for program in pattern.programs}
    # A rival replaces a program, or its installing. It does not replace `npm publish` or a flag.
    whole = {
        program
        for pattern in patterns
        for program in pattern.programs
        if all(word.startswith(("install", "add")) for word in pattern.words)
    }
    return [
        name for family in PROGRAM_FAMILIES if whole & family.keys() for name in family if name not in banned
    ]


def _command_excuses(check: Check, offered: list[str], permits: list[Word]) -> list[str]:
    excuses = [wrapper for tool, wrapper in _WRAPPED.items() if tool in check["command"]]
    for text in offered:
        if text.endswith((" run", " exec")) or is_violated(check, ToolCall("Bash", {"command": text})):
            excuses.append(text)
    if "text" not in check:
        excuses += [f"*{name}*" for name in ENVIRONMENTS.entries(permits)]
    if not spelled_commands(permits):
        # A flag that is allowed on its own does not excuse a banned flag beside it.
        is_about_a_flag = any(" --" in text for text in check["command"]) and not locate(permits, "except")
        excuses += [word.text for word in permits if is_flag(word) and not is_about_a_flag]
    if locate(permits, "dry run|dry-run"):
        excuses.append("--dry-run")
    if any(text.startswith("rm") for text in check["command"]):
        excuses += [f"*{glob.strip('*/')}*" for glob in named_paths(permits)]
    return [excuse for excuse in excuses if excuse not in check.get("unless", ())]


def _looks(check: Check, clauses: list[Clause]) -> list[str]:
    """A rule that bans kubectl for making changes leaves it for looking."""
    is_whole = check.keys() <= {"command"} and CONTROL_PROGRAMS.issuperset(check["command"])
    return [_LOOKS] if is_whole and any(clause.has(_CHANGING) for clause in clauses) else []


def _spare_files(check: Check, offered: list[str], permits: list[Word], offers: list[Word]) -> None:
    paths = check.get("paths", [])
    if check.keys() & {"code", "text", "imports"}:
        spared = places(permits) + (named_paths(offers) if locate(offers, "nowhere else|only in") else [])
    else:
        spared = [glob for glob in offered if not any(path.startswith(glob.rstrip("/")) for path in paths)]
        if (
            "access" not in check
            and locate(offers, "new|another|fresh")
            and not locate(offers, "new work|new feature")
        ):
            check["access"] = ["edit"]
    spared = [glob for glob in spared if not any(matches(glob, path) for path in paths)]
    if exclusions := [f"!{glob}" for glob in spared if glob[0] != "!"]:
        check["paths"] = paths + exclusions
