"""The commands that a rule asks for, which no guard of that rule may stop."""

from agent_recall_rules.compile import alternatives, literals
from agent_recall_rules.compile.reading import Reading, Statement, read_rule
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in


def recommended(rule: str, vocabulary: Vocabulary | None = None) -> list[str]:
    """Only those that it asks for without condition. One in doubt is left out."""
    reading = read_rule(rule, vocabulary or built_in())
    if any(_may_set_a_condition(statement, reading) for statement in reading.statements):
        return []
    commands = [command for each in reading.statements for command in _asked_for(each, reading)]
    return [command for command in dict.fromkeys(commands) if not _is_in_doubt(command, reading)]


def _may_set_a_condition(statement: Statement, reading: Reading) -> bool:
    clause, grammar = statement.clause, reading.grammar
    if statement.place or clause.stance == "ask":
        return True
    if statement.is_understood:
        return statement not in reading.sure
    has_flag = any(map(literals.is_flag, clause.body))
    is_fragment = clause.mark == ":" or grammar.opening(clause.body, "condition")
    refers_back = clause.stance in ("ban", "want") and grammar.has(clause.body, "pronoun")
    return bool(has_flag or is_fragment or refers_back or grammar.has(clause.body, "exception"))


def _asked_for(statement: Statement, reading: Reading) -> list[str]:
    clause, subject, grammar = statement.clause, statement.allowed, reading.grammar
    if subject and (clause.stance == "want" or statement.banned):
        return [] if subject.place else [each for each in subject.commands if not each.startswith("-")]
    # "Run `make docs` to rebuild the site" gives a purpose, which is no condition.
    named = grammar.after(clause.body, "use", "run") if clause.stance == "want" else None
    if not named or len(named) < 3 or not named[0].quoted or named[1].plain not in ("to", "before"):
        return []
    if grammar.has(named[2:], "condition") or any(word.quoted or "/" in word.text for word in named[2:]):
        return []
    command = literals.command(
        named[:1], grammar.vocabulary, is_run=bool(grammar.opening(clause.body, "run"))
    )
    return [command] if " " in command or (command and named[1].plain == "before") else []


def _is_in_doubt(command: str, reading: Reading) -> bool:
    """Whether the rule also bans the command, or says more of it than was understood."""
    for statement in reading.statements:
        for check in statement.banned:
            is_wider = all(len(command.split()) > len(each.split()) for each in check.get("command", []))
            if not is_wider and alternatives.stops(check, command):
                return True
        said = " ".join(word.text for word in statement.clause.body).lower().split()
        is_unknown = not statement.is_understood and command not in _asked_for(statement, reading)
        if is_unknown and set(command.split()[:2]) & set(said):
            return True
    return False
