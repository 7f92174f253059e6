"""Tells whether a clause that was not understood may restrict its rule, or is only a reason or a remark."""

from agent_recall_rules.compile.clauses import Clause
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.words import Word, Words


def restricted_sentences(clauses: list[Clause], unknown: list[int], grammar: Grammar) -> set[int]:
    """The sentences that the clauses at the `unknown` positions put in doubt."""
    sentences = [clause.sentence for clause in clauses]
    if any(_makes_an_exception(clauses[at], grammar) for at in unknown):
        return set(sentences)
    doubted = set()
    for at in unknown:
        clause = clauses[at]
        is_heading_of_nothing = clause.mark == ":" and at > 0 and set(range(at, len(clauses))) <= set(unknown)
        if is_heading_of_nothing and not grammar.opening(clause.body, "condition"):
            break
        if not _stands_alone(clauses, at, grammar):
            if _may_qualify_all(clauses, at, grammar):
                return set(sentences)
            doubted.add(clause.sentence)
    return doubted


def is_finite_verb(word: Word, grammar: Grammar) -> bool:
    is_inflected = word.plain.isalpha() and word.plain.endswith(("s", "ed"))
    return is_inflected or grammar.is_phrase((word,), "auxiliary", "past")


def starts_predicate(topic: Words, rest: Words, grammar: Grammar) -> bool:
    """Whether the rest says something of the topic, and is not more of its name ("the release notes")."""
    if grammar.opening(rest, "auxiliary", "adverb"):
        return True
    if grammar.vocabulary.is_name("subcommands", rest[0].plain):  # "git status"
        return False
    if (
        len(rest) == 1
        or grammar.is_phrase(rest[1:2], "auxiliary")
        or grammar.opening(rest, "condition", "link")
    ):
        return False
    is_plural = (
        topic[-1].text.endswith(("s", "/")) and rest[0].plain.isalpha() and not rest[0].plain.endswith("ing")
    )
    return is_finite_verb(rest[0], grammar) or is_plural


def is_order(words: Words, grammar: Grammar) -> bool:
    """Whether they give an order, as "kill the server" does and "kill -9 corrupts the index" does not."""
    if not grammar.opening(words, "order", "edit") or words[0].plain.endswith("ing"):
        return False
    return len(words) < 4 or not grammar.opening(words[2:], "harm", "auxiliary", "past")


def has_exception(words: Words, grammar: Grammar) -> bool:
    return grammar.has(grammar.without(words, "no_exception"), "exception")


def is_temptation(clause: Clause, grammar: Grammar) -> bool:
    return any(fit.role == "temptation" for fit in grammar.frames(clause.body))


def _may_qualify_all(clauses: list[Clause], at: int, grammar: Grammar) -> bool:
    """Whether a fragment may bear on the whole rule: it opens it, or its own sentence gives no order."""
    clause = clauses[at]
    later = [each for each in clauses[at + 1 :] if each.sentence == clause.sentence]
    earlier = [each for each in clauses[:at] if each.sentence == clause.sentence]
    has_order = any(each.stance != "none" or grammar.opening(each.body, "order") for each in earlier + later)
    if clause.body[0].plain == "if" and clause.mark != ":":
        return not has_order and not grammar.has(clause.body[3:], "order")
    return at == 0 or not has_order


def _makes_an_exception(clause: Clause, grammar: Grammar) -> bool:
    if clause.stance == "permit":
        return not grammar.is_phrase(clause.body, "harmless")
    if clause.body and (clause.body[0].plain == "except" or clause.body[-1].plain == "excepted"):
        return True
    return has_exception(clause.body, grammar)


def _stands_alone(clauses: list[Clause], at: int, grammar: Grammar) -> bool:
    clause = clauses[at]
    body = clause.body
    follows = at > 0 and clauses[at - 1].sentence == clause.sentence
    leads = at + 1 < len(clauses) and clauses[at + 1].sentence == clause.sentence
    is_statement = grammar.has(clause.words, "statement", "auxiliary")
    if grammar.opening(body, "condition"):
        if follows and body[0].plain == "if" and _has_own_order(body, grammar):
            return True
        return clause.opening.split()[:1] == ["i"]  # "I like to do that myself"
    if clause.mark == ":":  # It may be a heading, or say what the next words are an example of.
        return clause.stance == "none" and is_statement and not grammar.has(body, "reported", "negation")
    if clause.stance == "want" and clause.is_predicate and not grammar.opening(body, "use", "run"):
        # "Backend only" is a scope.
        is_scope = grammar.has(body, "scope") or any("/" in word.text for word in body)
        return is_statement or not is_scope
    if clause.stance != "none" or is_statement or grammar.opening(body, "order"):
        return True
    has_verb = any(is_finite_verb(word, grammar) for word in body[1:-1])
    is_listed = any(word.plain in ("or", "and") for word in body[:3]) and not clauses[at - 1].is_predicate
    if follows and (clauses[at - 1].mark == ":" or is_listed):
        return False  # More of a list, whose last words may qualify every item
    if has_verb or (any(word.glossed for word in body) and at > 0):
        return True
    if leads and not follows:  # A few words before a comma may be a heading.
        return len(body) > 3 and not any(word.glossed for word in body) and not grammar.has(body, "reported")
    return not grammar.has(body, "scope", "reported") and (len(body) > 1 or clause.mark == "?")


def _has_own_order(words: Words, grammar: Grammar) -> bool:
    """Whether a condition governs an order of its own, as in "if the hook fails fix the cause"."""
    return any(
        is_finite_verb(words[at - 1], grammar) and grammar.is_phrase(words[at : at + 1], "repair")
        for at in range(2, len(words) - 1)
    )
