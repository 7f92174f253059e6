"""Gives a clause the words that it borrows from those before it: a pronoun's meaning, a verb or a subject."""

from collections.abc import Iterator

from agent_recall_rules.compile import literals, places, qualifiers
from agent_recall_rules.compile.clauses import Clause
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.subjects import read_subject
from agent_recall_rules.compile.words import Word, Words

_LONGEST_MENTION = 7
_FARTHEST_CLAUSE = 3


def completed(clause: Clause, earlier: list[Clause], grammar: Grammar) -> Clause:
    if not earlier or clause.stance in ("none", "report"):
        return clause
    body, before = clause.body, earlier[-1]
    is_blamed = grammar.has(before.words, "harm", "condemned")
    if not body and before.stance == "none" and is_blamed:  # "X affects everyone, ask first"
        body = (Word("that"),)
    elif clause.stance == "ban" and grammar.is_phrase(body, "edit"):  # "X is generated, don't edit"
        body = (*body, Word("it"))
    if before.stance == "permit" and clause.stance == "ban" and grammar.opening(body, "condition"):
        return clause._replace(body=before.body + body, opening="never")  # "X is fine, but not with -v"
    size = grammar.opening(before.body, "edit", "read", "delete", "create")
    if clause.stance == "ban" and size and places.paths(body, grammar):  # "Edit a/, never b/"
        return clause._replace(body=before.body[:size] + body)
    pronouns = [*grammar.spans(body, "pronoun"), *([(1, 2)] if _ends_in_any(body) else [])]
    for start, end in pronouns:
        verb = () if grammar.key(body[:start]) == "do" else body[:start]
        rest = () if grammar.is_phrase(body[end:], "particle") else body[end:]
        # Of something harmful, "don't try it" and "don't start it" say no more than "don't".
        for each in (verb, ()) if is_blamed and grammar.is_phrase(verb, "attempt") else (verb,):
            meant = _antecedent(each, earlier, grammar)
            if body[start].plain == "another" and literals.name(meant, grammar.vocabulary):
                break  # It means any tool but that one.
            if meant and (each == verb or not places.paths(meant, grammar)):
                # After "you pushed without asking", pushing needs leave and is not banned.
                stance = "ask" if grammar.has(before.words, "unasked") else clause.stance
                return clause._replace(stance=stance, body=each + meant + rest)
    return clause


def _ends_in_any(body: Words) -> bool:
    return len(body) == 2 and body[1].plain in ("any", "more") and body[0].plain not in ("use", "write")


def _antecedent(verb: Words, earlier: list[Clause], grammar: Grammar) -> Words:
    """The one thing that the nearest clause with any names, if the verb can be done to it."""
    for clause in reversed(earlier[-_FARTHEST_CLAUSE:]):
        if mentions := list(_mentions(verb, clause.body, grammar)):
            return _topic(verb, clause, mentions, grammar)
        if not grammar.opening(clause.body, "statement") and clause.stance == "none":
            break  # It is about something unknown, which the pronoun may mean.
    return ()


def _topic(verb: Words, clause: Clause, mentions: list[tuple[int, int]], grammar: Grammar) -> Words:
    """The first mention, if the clause is about it. What an order names is not what the rule bans."""
    body, (start, end) = clause.body, mentions[0]
    is_subject = start == 0 and grammar.opening(body[end:], "auxiliary", "past", "harm")
    if clause.stance in ("want", "none") and qualifiers.is_order(body, grammar) and not is_subject:
        return ()
    lead = grammar.bare(body[:start])
    is_first = len(lead) <= (clause.stance != "none") or grammar.key(lead) == grammar.key(verb)
    is_alone = len(mentions) == 1 and not any(word.quoted for word in lead)
    is_sure = is_first or (is_alone and _is_literal(body[start:end], verb, grammar))
    return body[start:end] if is_sure and _is_whole(body, end, grammar) else ()


def _mentions(verb: Words, words: Words, grammar: Grammar) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_MENTION), start, -1)
        end = next((end for end in ends if _is_named(verb, words[start:end], grammar)), None)
        if end:
            yield start, end
        start = end or start + 1


def _is_named(verb: Words, words: Words, grammar: Grammar) -> bool:
    if not grammar.bare(words[-1:]) or grammar.has(words, "pronoun"):
        return False
    if not verb and places.paths(words, grammar):
        return True
    # The mention itself must be known, and not only the verb: "push" + "anything".
    is_thing = read_subject(verb + words, grammar) and grammar.without(words, "light")
    return bool(is_thing)


def _is_literal(words: Words, verb: Words, grammar: Grammar) -> bool:
    """A path, code, a flag or a command of several words is named on purpose wherever it stands."""
    subject = read_subject(verb + words, grammar)
    if places.paths(words, grammar):
        return bool(verb)
    if len(words) == 1 and literals.code(words[0], grammar.vocabulary):
        return True
    return bool(subject and any(" " in each or each.startswith("--") for each in subject.commands))


def _is_whole(words: Words, end: int, grammar: Grammar) -> bool:
    """Whether nothing after the mention belongs to it, as in "pytest without -x" or "the release notes"."""
    rest = words[end:]
    if not rest or rest[0].glossed or grammar.opening(rest, "statement", "object"):
        return True
    return not grammar.without_motive(rest) or qualifiers.starts_predicate(words[:end], rest, grammar)
