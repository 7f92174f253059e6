"""Records what a rule offers in place of what it bans, and keeps a guard from stopping that."""

from agent_recall_core.errors import InputError
from agent_recall_rules.compile import literals, qualifiers
from agent_recall_rules.compile.entries import entries_of, kind_of
from agent_recall_rules.compile.reading import Reading, Statement, read_rule
from agent_recall_rules.compile.subjects import Subject
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard

_WRAPPERS = {"gradle": "*gradlew", "mvn": "*mvnw"}


def with_alternatives(guard: Guard, rule: str, vocabulary: Vocabulary | None = None) -> Guard:
    """A supplied guard with each missing `instead` filled in. It stops exactly what it did."""
    if all("instead" in check for check in guard.checks):
        return guard
    reading = read_rule(rule, vocabulary or built_in())
    filled = [
        _with_rivals(with_instead(check, reading), reading.grammar.vocabulary) for check in guard.checks
    ]
    try:
        return Guard.parse({"any": filled, "action": guard.action})
    except InputError:  # The rule quotes something too odd to be a pattern.
        return guard


def with_instead(check: Check, reading: Reading) -> Check:
    """Names what the rule asks for, where that is of the same kind as what the check stops."""
    kind = kind_of(check)
    offered: list[str] = []
    for statement in reading.statements:
        subject = statement.allowed
        if not subject or statement.banned or statement.clause.stance == "permit":
            continue
        if kind == "command":
            offered += [command for command in subject.commands if _replaces(command, check, reading)]
        elif kind in ("imports", "code", "paths"):
            offered += [
                entry for each in subject.checks if kind_of(each) == kind for entry in entries_of(each)
            ]
    offered = [entry for entry in offered if entry not in entries_of(check) and not entry.startswith("!")]
    return check | {"instead": offered} if offered and "instead" not in check else check


def _replaces(command: str, check: Check, reading: Reading) -> bool:
    """In "use uv, and never push" the command is beside the ban, and no alternative to it."""
    patterns = [pattern.split() for pattern in entries_of(check)]
    is_akin = any(
        words[0] == command.split()[0] or all(word.startswith(("install", "add")) for word in words[1:])
        for words in patterns
    )
    is_contrasted = any(statement.clause.is_contrast for statement in reading.statements)
    return not command.startswith("-") and (is_akin or is_contrasted)


def with_exceptions(checks: list[Check], reading: Reading) -> list[Check]:
    """The checks with the rule's own exceptions, or none if a check cannot hold one."""
    spared = []
    for check in checks:
        narrowed: Check | None = _with_similar_names_excepted(check, reading)
        for statement in reading.statements:
            narrowed = narrowed and _with_exception(narrowed, statement, reading)
        if not narrowed:
            return []
        spared.append(narrowed)
    return spared


def overlap(first: Check, second: Check) -> bool:
    """Whether two checks name something in common."""
    if kind_of(first) != kind_of(second):
        return False
    heads = [
        {entry.split()[0] for entry in entries_of(check) if entry[0] != "!"} for check in (first, second)
    ]
    return not heads[0].isdisjoint(heads[1])


def stops(check: Check, command: str) -> bool:
    """Whether the check's patterns match a command, wherever and whenever that is run."""
    patterns: Check = {"command": check.get("command", []), "unless": check.get("unless", [])}
    if not patterns["command"]:
        return False
    return Guard(dict(patterns)).violated_by(ToolCall("Bash", {"command": command}))


def _with_exception(check: Check, statement: Statement, reading: Reading) -> Check | None:
    clause, subject = statement.clause, statement.allowed
    if not subject:
        return _with_unknown_excepted(check, statement, reading)
    if clause.stance == "permit" and all(kind_of(each) != kind_of(check) for each in subject.checks):
        return None  # "No rm -rf, node_modules is fine" is an exception that no guard can hold.
    if clause.stance == "permit" and subject.place and "paths" in subject.place:
        return None
    if kind_of(check) == "command":
        return _with_commands_excepted(check, subject)
    for allowed in subject.checks:
        if kind_of(allowed) != kind_of(check):
            continue
        if kind_of(check) != "paths":
            if not set(entries_of(check)).isdisjoint(entries_of(allowed)):
                return None
        elif allowed.get("access") == ["read"] and check.get("access") != ["read"]:
            continue
        elif overlap(check, allowed):
            return None
        elif inner := _inside(entries_of(allowed), check["paths"]):
            check = check | {"paths": check["paths"] + [f"!{glob}" for glob in inner]}
    return check


def _with_commands_excepted(check: Check, subject: Subject) -> Check | None:
    if "branch" in check:  # "Force pushing is fine, but not on main."
        return check
    patterns = [pattern for each in subject.checks for pattern in each.get("command", [])]
    for command in subject.commands or [_example(pattern) for pattern in patterns]:
        if command.startswith("-"):
            continue
        if not _may_stop(check, command):
            continue
        is_narrower = all(len(command.split()) > len(_example(each).split()) for each in check["command"])
        if not subject.commands or not is_narrower:
            return None
        check = check | {"unless": [*check.get("unless", []), command]}
    return check


def _with_unknown_excepted(check: Check, statement: Statement, reading: Reading) -> Check | None:
    """An order that was not understood may still ask for the banned thing, or for a new file."""
    clause, grammar = statement.clause, reading.grammar
    is_order = clause.stance == "want" or (
        clause.stance == "none" and qualifiers.is_order(clause.body, grammar)
    )
    if statement.is_understood or not (is_order or clause.stance == "permit"):
        return check
    said = [word.text.lower() for word in clause.body]
    if kind_of(check) == "paths" and "new" in said:
        return check if "access" in check else check | {"access": ["edit"]}
    for start, word in enumerate(clause.body):
        if word.glossed:
            continue
        for end in range(min(start + 4, len(said)), start, -1):
            if command := literals.command(clause.body[start:end], grammar.vocabulary, is_run=False):
                if _may_stop(check, command):
                    return None
                break
        if kind_of(check) != "command" and {word.text, f"*{word.text}"} & set(entries_of(check)):
            return None
    return check


def _may_stop(check: Check, command: str) -> bool:
    # Most commands are of another program, which spares loading the shell parser.
    names = {name for pattern in check.get("command", []) for name in pattern.replace("|", " ").split()}
    is_near = "*" in names or any(word.rstrip("0123456789.") in names for word in command.split())
    return is_near and stops(check, command)


def _with_similar_names_excepted(check: Check, reading: Reading) -> Check:
    """The pattern `gradle` also matches ./gradlew, and `python` a python3 that the rule asks for."""
    banned = check.get("command", ())
    said = {word.text for statement in reading.statements for word in statement.clause.words}
    excused = [wrapper for program, wrapper in _WRAPPERS.items() if program in banned]
    excused += [f"{each}3" for each in banned if f"{each}3" in said and f"{each}3" not in banned]
    return check | {"unless": excused} if excused and "unless" not in check else check


def _with_rivals(check: Check, vocabulary: Vocabulary) -> Check:
    """A rival replaces a library, a program or its installing. It does not replace `npm publish`."""
    if check.keys() not in ({"command"}, {"imports"}, {"imports", "paths"}):
        return check
    banned: set[str] = set()
    for entry in entries_of(check):
        program, *words = entry.split()
        if all(word.startswith(("install", "add")) for word in words):
            banned.update(program.split("|"))
    families = [family.names for family in vocabulary.families if not banned.isdisjoint(family.names)]
    rivals = [name for names in families for name in names if name not in banned]
    return check | {"instead": rivals} if rivals else check


def _inside(globs: list[str], outer: list[str]) -> list[str]:
    starts = tuple(glob.rstrip("/*") for glob in outer if glob[0] != "!")
    return [glob for glob in globs if glob.startswith(starts) and f"!{glob}" not in outer]


def _example(pattern: str) -> str:
    return " ".join(word.partition("|")[0] or word for word in pattern.split() if word[0] != "!")
