"""Chooses the rules that bear on a tool call. It runs after every call, and so loads no tokenizer."""

from collections.abc import Iterable

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.effect import FileEffect
from agent_recall_rules.guards.globs import matches
from agent_recall_rules.ledger.rule import Rule

_READ_OF_FILE = 20_000
_IMPORTING = ("import ", "from ", "use ", "using ", "require ", "} from ")
_AROUND_MODULES = str.maketrans(dict.fromkeys("\"'(),;{}", " "))


def for_call(rules: Iterable[Rule], call: ToolCall) -> list[Rule]:
    """The rules on whose subject a call is, best first: by its command, its files or what it writes."""
    runs = _commands(call)
    written = "\n".join(effect.new[:_READ_OF_FILE] for effect in call.additions)
    modules = _modules(call, written)

    def score(rule: Rule) -> int:
        points = 3 * (not runs.isdisjoint(rule.about("runs")))
        if modules or written:
            points += 3 * (not modules.isdisjoint(rule.about("imports")))
            points += 3 * any(code in written for code in rule.about("code"))
        if tools := rule.about("tools"):
            points += 3 * any(matches(name, call.name.lower()) for name in tools)
        if call.files and (globs := rule.about("files")):
            points += max(_closeness(effect, globs) for effect in call.files[:20])
        return points

    return sorted(filter(score, rules), key=lambda rule: (score(rule), rule.created), reverse=True)


def _commands(call: ToolCall) -> set[str]:
    """Each program that the call runs, alone and with its subcommand or script."""
    found = set()
    for command in call.commands:
        operands = [operand for operand in command.operands[:2] if operand != "run"]
        found |= {command.program, *command.via[:1]}
        found.update(f"{program} {name}" for name in operands[:1] for program in (command.program, "*"))
    return found


def _modules(call: ToolCall, written: str) -> set[str]:
    """The libraries that the call imports or installs, each with the packages that hold it."""
    lines = [
        line for line in written.splitlines() if line.lstrip().startswith(_IMPORTING) or "require(" in line
    ]
    names = " ".join(lines).lower().translate(_AROUND_MODULES).split()
    for command in call.commands:
        if not {"add", "install", "get"}.isdisjoint(command.operands[:2]):
            names += command.operands[1:]
    tops = (name.lstrip("@").replace("/", ".").replace(":", ".").partition(".")[0] for name in names)
    return {*names, *tops}


def _closeness(effect: FileEffect, globs: Iterable[str]) -> int:
    """A named file or folder counts even when it is read. A kind of file counts less, and when written."""
    closeness, path = 0, effect.location.path.lower()
    for glob in globs:
        name = glob.strip("*/.").lower()
        if name not in path and name.replace("_", "").replace(".", "").isalnum():
            continue  # The quick test, which most globs fail.
        is_kind = "*." in glob or glob.rstrip("/*") == "src"
        if not (is_kind and effect.kind == "read") and effect.location.is_in([glob]):
            closeness = max(closeness, 1 if is_kind else 2)
    return closeness
