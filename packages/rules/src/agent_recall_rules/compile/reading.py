"""Reads a whole rule: which clauses are understood, and whether the others leave them standing."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from agent_recall_rules.compile import places, predicates, qualifiers, references, requirements
from agent_recall_rules.compile.clauses import MAX_RULE_LENGTH, Clause, read_clauses
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.subjects import Subject, read_subject
from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.compile.words import Word, Words
from agent_recall_rules.guards.check import Check


class Statement(NamedTuple):
    """A clause, and what was understood of it."""

    clause: Clause
    banned: tuple[Check, ...] = ()
    allowed: Subject | None = None
    """What it asks for or permits."""
    implied: tuple[Check, ...] = ()
    """What goes against a choice, and is stopped only if the rule bans nothing of that kind outright."""
    place: Check | None = None
    """Where the whole rule holds, if the clause says so."""

    @property
    def is_understood(self) -> bool:
        is_bare_ask = self.clause.stance == "ask" and not self.clause.body
        return bool(self.banned or self.allowed or self.implied or self.place or is_bare_ask)


class Reading(NamedTuple):
    statements: list[Statement]
    sure: list[Statement]
    """Those that are understood, and that no other clause may restrict."""
    grammar: Grammar


@lru_cache(maxsize=4096)
def read_rule(rule: str, vocabulary: Vocabulary) -> Reading:
    grammar = Grammar(vocabulary)
    statements: list[Statement] = []
    for clause in read_clauses(rule[:MAX_RULE_LENGTH], grammar):
        earlier = [statement.clause for statement in statements]
        statement = _read(references.completed(clause, earlier, grammar), grammar)
        if not statement.is_understood:
            reworded = (
                references.completed(ban, earlier, grammar) for ban in predicates.bans(clause, grammar)
            )
            statement = _first_ban(reworded, grammar) or statement
        statements.append(statement)
    statements = [_as_complaint(statement, statements, grammar) or statement for statement in statements]
    if len(rule) > MAX_RULE_LENGTH:  # What was cut off may be an exception.
        return Reading(statements, [], grammar)
    clauses = [statement.clause for statement in statements]
    unknown = [at for at, statement in enumerate(statements) if not statement.is_understood]
    unknown = [at for at in unknown if not _names_the_job(clauses[at], statements, grammar)]
    bans = [statement.clause.body for statement in statements if statement.banned or statement.implied]
    if bans and all(grammar.has(body, "shortcut") for body in bans):
        unknown = [at for at in unknown if not qualifiers.is_temptation(clauses[at], grammar)]
    doubted = qualifiers.restricted_sentences(clauses, unknown, grammar)
    sure = [
        statement
        for at, statement in enumerate(statements)
        if statement.is_understood
        and statement.clause.sentence not in doubted
        and not _shares_unknown_qualifier(statements, at, grammar)
    ]
    return Reading(statements, sure, grammar)


def _first_ban(clauses: Iterable[Clause], grammar: Grammar) -> Statement | None:
    statements = (_read_ban(clause, grammar) for clause in clauses)
    return next((statement for statement in statements if statement.banned), None)


def _as_complaint(statement: Statement, statements: list[Statement], grammar: Grammar) -> Statement | None:
    """The rule "grep is slow, use rg" bans grep, but "docker build is slow, use the cache" nothing."""
    if statement.is_understood or len(statements) == 1 or any(each.banned for each in statements):
        return None
    ban = _first_ban(predicates.complaints(statement.clause, grammar), grammar)
    for other in statements if ban else ():
        clause = other.clause
        if other is statement or clause.stance not in ("want", "none") or clause.mark == "?":
            continue
        commands = other.allowed.commands if other.allowed else ()
        if clause.words[-1].plain == "instead":
            return ban
        if ban and "command" not in ban.banned[0]:
            if clause.stance == "want" or other.allowed or grammar.opening(clause.words, "offer"):
                return ban
        elif commands and not commands[0].startswith("-") and not grammar.opening(clause.body, "run"):
            return ban
    return None


def _read(clause: Clause, grammar: Grammar) -> Statement:
    if clause.stance in ("ban", "ask"):
        return _read_ban(clause, grammar)
    if clause.stance == "permit":
        body = clause.body
        subject = read_subject(body, grammar) or read_subject((Word("edit"), *body), grammar)
        return Statement(clause, allowed=subject)
    if clause.stance == "none" and (place := places.read_place(clause.body, grammar)):
        return Statement(clause, place=place)
    if clause.stance == "report" or clause.mark == "?":
        return Statement(clause)
    return _read_request(clause, grammar)


def _read_ban(clause: Clause, grammar: Grammar) -> Statement:
    body = clause.body
    if not body:
        return Statement(clause)
    if subject := read_subject(body, grammar) or _subject_without_motive(body, grammar):
        return Statement(clause, banned=tuple(subject.checks))
    if (choice := requirements.tool_for_job(body, grammar)) and choice[0].names:
        return Statement(clause, banned=tuple(choice[0].checks))
    is_noun = (clause.is_predicate or clause.opening == "no") and body[-1].plain.endswith(("s", "ing", "ion"))
    if is_noun and (subject := read_subject(body[-1:] + body[:-1], grammar)):  # "No dependency upgrades"
        return Statement(clause, banned=tuple(subject.checks))
    if clause.is_predicate and (globs := places.paths(body, grammar)):  # "vendor/ is off limits"
        return Statement(clause, banned=({"paths": globs},))
    is_file = clause.opening in ("no", "no more") and grammar.key(body[-1:]) == "file"
    if is_file and (subject := read_subject((Word("create"), *body), grammar)):  # "No new .js files"
        return Statement(clause, banned=tuple(subject.checks))
    if clause.stance == "ask":
        return Statement(clause)
    if step := requirements.step_first(body, grammar, link="without"):
        return Statement(clause, banned=tuple(step[1]), allowed=step[0])
    if checks := requirements.required_flag(body, grammar, link="without"):
        return Statement(clause, banned=tuple(checks))
    if kept := grammar.after(body, "omit"):  # Two negations ask for the thing, but rule out nothing.
        wish = clause._replace(stance="want", body=kept)
        subject = read_subject(kept, grammar)
        return Statement(wish, allowed=subject) if subject else Statement(clause)
    return Statement(clause)


def _subject_without_motive(words: Words, grammar: Grammar) -> Subject | None:
    """A purpose narrows a ban on a tool ("sed to fix typos"), but not one on a shortcut or on a file."""
    rest = grammar.without_motive(words)
    subject = read_subject(rest, grammar) if rest != words else None
    if not subject:
        return None
    is_tool = subject.commands or any("code" in check or "imports" in check for check in subject.checks)
    return (
        subject if not is_tool or grammar.has(rest, "shortcut") or words[len(rest)].plain == "even" else None
    )


def _read_request(clause: Clause, grammar: Grammar) -> Statement:
    body, vocabulary = clause.body, grammar.vocabulary
    is_wish = clause.stance == "want"
    if (checks := requirements.convention(body, grammar)) and (is_wish or len(body) > 1):
        return Statement(clause, implied=tuple(checks))
    for rest, place in places.split_place(body, grammar):
        if (checks := requirements.convention(rest, grammar)) and (is_wish or len(rest) > 1):
            return Statement(clause, implied=tuple(places.narrowed(checks, place)))
    if choice := requirements.tool_for_job(body, grammar):
        rivals = requirements.against_rivals(choice[0].names, vocabulary, family=choice[1])
        return Statement(clause, allowed=choice[0], implied=tuple(rivals))
    if is_wish and (step := requirements.step_first(body, grammar, link="before")):
        return Statement(clause, banned=tuple(step[1]), allowed=step[0])
    if checks := requirements.wanted_flag(body, grammar, is_habit=clause.is_habit):
        return Statement(clause, banned=tuple(checks))
    subject = read_subject(body, grammar)
    if not subject:
        return Statement(clause)
    if not is_wish:
        return Statement(clause, allowed=subject) if clause.mark != ":" else Statement(clause)
    is_choice = not grammar.opening(body, "run", "call", "add")
    rivals = requirements.against_rivals(subject.names, vocabulary, family=None) if is_choice else []
    rivals = places.narrowed(rivals, subject.place) if subject.place else rivals
    return Statement(clause, allowed=subject, implied=tuple(rivals))


def _names_the_job(clause: Clause, statements: list[Statement], grammar: Grammar) -> bool:
    """In "use pnpm, not npm, for installs" the last words are all that the tool does."""
    names = {name for each in statements if each.allowed for name in each.allowed.names}
    if not names or len(clause.body) < 2 or clause.body[0].plain != "for":
        return False
    families = grammar.vocabulary.jobs.find(grammar.key(clause.body[1:]))
    return any(names.issubset(family.names) for family in families)


def _shares_unknown_qualifier(statements: list[Statement], at: int, grammar: Grammar) -> bool:
    """In "use X for scripts, not Y" the ban shares a qualifier that was not understood."""
    clause = statements[at].clause
    neighbours = [each for each in statements[:at][-1:] if each.clause.sentence == clause.sentence]
    if clause.stance == "none" and statements[at].implied and not statements[at].allowed:
        return not all(each.is_understood for each in neighbours)  # "Go files are tidy (indented with tabs)"
    if clause.stance != "ban" or grammar.opening(clause.body, "use", "run", "call", "add", "edit"):
        return False
    if not neighbours:
        return clause.is_contrast and not _is_plain_offer(statements[at + 1 : at + 2], grammar)
    before = neighbours[0]
    if before.is_understood:
        return clause.is_contrast and before.clause.stance in ("ban", "ask")
    return (clause.is_contrast or before.clause.stance == "want") and not _is_plain_offer([before], grammar)


def _is_plain_offer(statements: list[Statement], grammar: Grammar) -> bool:
    """Whether there is a clause such as "use the logger", which has nothing that could narrow a ban."""
    for statement in statements:
        clause = statement.clause
        is_order = (
            clause.stance == "want"
            and "prefer" not in clause.opening
            and not grammar.has(clause.body, "place", "condition")
        )
        is_answer = read_subject(
            grammar.without(clause.body, "statement", "auxiliary"), grammar
        )  # "It is bun"
        if statement.is_understood or is_order or is_answer:
            return True
    return False
