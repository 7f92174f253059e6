"""Rewords what is said of a thing as a ban on it: "eval is plain evil", "secrets/ must never be opened".

The thing must be understood whole. What is said of it is free text, in which one phrase gives the verdict
and nothing may reverse or restrict that.
"""

from collections.abc import Iterator

from agent_recall_rules.compile import places, qualifiers
from agent_recall_rules.compile.clauses import Clause
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.words import Word, Words

_LONGEST_TOPIC = 10


def bans(clause: Clause, grammar: Grammar) -> Iterator[Clause]:
    """The bans that the clause may amount to. The caller keeps the first whose subject is known."""
    for topic, said in _statements(clause, grammar):
        ban = clause._replace(stance="ban", opening="never")
        habit = grammar.after(said, "never_is") or ()
        is_complaint = grammar.opening(habit, "use", "run", "call", "read")
        if deed := grammar.after(said, "not_to_be") or (() if is_complaint else habit):
            yield from (ban._replace(body=deed[:size] + topic + deed[size:]) for size in (1, 2))
        if grammar.is_phrase(said[:1], "copula") and grammar.is_phrase(said[2:], "by_the_user"):
            yield ban._replace(body=said[1:2] + topic)
        if (rest := grammar.after(said, "not_to_occur")) is not None:
            yield ban._replace(body=topic + rest)
        for place in _verdict(said, "forbidden", grammar):
            yield ban._replace(body=topic + place, opening="")
        for place in _verdict(said, "unchanging", grammar):
            yield ban._replace(body=(Word("edit"), *topic, *place))
        if _is_general(topic, grammar):
            yield from (ban._replace(body=topic + place) for place in _verdict(said, "condemned", grammar))


def complaints(clause: Clause, grammar: Grammar) -> Iterator[Clause]:
    """The same for a harm that the thing does, which bans it only beside something to use in its place."""
    for topic, said in _statements(clause, grammar):
        if _is_general(topic, grammar):
            for place in _verdict(said, "harm", grammar):
                yield clause._replace(stance="ban", opening="never", body=topic + place)


def _statements(clause: Clause, grammar: Grammar) -> Iterator[tuple[Words, Words]]:
    """Each way to read the clause as a topic, and one thing that is said of it."""
    words = clause.words
    while rest := grammar.after(words, "lead"):
        words = rest
    if clause.mark in "?:" or clause.stance in ("permit", "report") or grammar.opening(words, "condition"):
        return
    if qualifiers.has_exception(words, grammar):
        return
    for at in range(1, min(len(words), _LONGEST_TOPIC + 1)):
        if qualifiers.starts_predicate(words[:at], words[at:], grammar):
            yield words[:at], words[at:]
            for later in range(at + 1, len(words) - 1):  # "X is a contract and must not change"
                if words[later].plain in ("and", "so") and grammar.opening(words[later + 1 :], "auxiliary"):
                    yield words[:at], words[later + 1 :]
        if grammar.is_phrase(words[at : at + 1], "auxiliary"):
            return


def _verdict(said: Words, role: str, grammar: Grammar) -> Iterator[Words]:
    """Yields once if the words give this verdict: the place to which they confine it, if any."""
    placed = next(places.split_place(said, grammar), (said, None))[0]
    for start, end in grammar.spans(placed, role):
        before, after = placed[:start], placed[end:]
        # Only a copula and adverbs may lead up to a verdict: "X prints a banned word" gives none.
        is_direct = all(word.plain.endswith("ly") for word in grammar.bare(grammar.without(before, "copula")))
        is_closed = role == "harm" or not grammar.bare(after) or grammar.opening(after, "sequel")
        if is_direct and is_closed and not grammar.has(before + after, "negation", "reversal", "restriction"):
            yield said[len(placed) :]
            return


def _is_general(topic: Words, grammar: Grammar) -> bool:
    """Whether it means the whole kind, as "useEffect" does and "the useEffect" does not."""
    return topic[0].plain not in ("the", "my", "your", "our") and not grammar.has(topic, "pronoun")
