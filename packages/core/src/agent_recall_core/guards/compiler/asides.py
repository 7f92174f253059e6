"""Judges the clauses that were not understood. A reason can be ignored; what may restrict a rule cannot."""

from agent_recall_core.guards.language.clauses import Clause
from agent_recall_core.guards.language.grammar import Grammar
from agent_recall_core.guards.language.words import Word


def restricted_sentences(clauses: list[Clause], unknown: list[int], grammar: Grammar) -> set[int]:
    """The sentences that the clauses at the `unknown` positions put in doubt."""
    sentences = [clause.sentence for clause in clauses]
    doubted = set()
    for at in unknown:
        clause = clauses[at]
        if _makes_an_exception(clause, grammar):
            return set(sentences)
        if not _stands_alone(clauses, at, grammar):
            # A fragment that opens the rule, or that is a sentence of its own, may bear on all of it.
            is_alone = sentences.count(clause.sentence) == 1
            has_consequence = _has_consequence(clause, grammar) if is_alone else clause.body[0].plain == "if"
            if (at == 0 or is_alone) and not has_consequence:
                return set(sentences)
            doubted.add(clause.sentence)
    return doubted


def is_finite_verb(word: Word, grammar: Grammar) -> bool:
    is_inflected = word.plain.isalpha() and word.plain.endswith(("s", "ed"))
    return is_inflected or grammar.plays((word,), "auxiliary")


def _has_consequence(clause: Clause, grammar: Grammar) -> bool:
    """Whether a condition is a whole sentence, as "if it fails tell me" is."""
    return clause.body[0].plain == "if" and grammar.has(clause.body[3:], "order")


def _makes_an_exception(clause: Clause, grammar: Grammar) -> bool:
    if clause.stance == "permit":
        return not grammar.plays(clause.body, "harmless")
    if clause.body and clause.body[0].plain == "except":
        return True
    return grammar.has(grammar.without(clause.body, "no_exception"), "exception")


def _stands_alone(clauses: list[Clause], at: int, grammar: Grammar) -> bool:
    clause = clauses[at]
    body = clause.body
    follows = at > 0 and clauses[at - 1].sentence == clause.sentence
    leads = at + 1 < len(clauses) and clauses[at + 1].sentence == clause.sentence
    is_statement = grammar.has(body, "statement", "auxiliary")
    if grammar.opening(body, "condition") and not clause.opening.startswith("i"):
        return False
    if clause.mark == ":":  # It may be a heading, or say what the next words are an example of.
        return clause.stance == "none" and is_statement and not grammar.has(body, "reported")
    if clause.stance == "want" and clause.is_predicate:  # "Backend only" is a scope.
        return not grammar.has(body, "scope") and not any("/" in word.text for word in body)
    if clause.stance != "none" or is_statement or grammar.opening(body, "order"):
        return True
    has_verb = any(is_finite_verb(word, grammar) for word in body[1:-1])
    if follows and (clauses[at - 1].mark == ":" or any(word.plain in ("or", "and") for word in body[:3])):
        return False  # More of a list, whose last words may qualify every item
    if has_verb or (any(word.glossed for word in body) and at > 0):
        return True
    return not (leads and not follows) and not grammar.has(body, "scope") and len(body) > 1
