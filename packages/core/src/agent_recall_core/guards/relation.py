"""Tells whether a new rule repeats an old one or reverses it. Doubt is None: a wrong answer loses a rule."""

from functools import lru_cache
from typing import Literal, NamedTuple

from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import read_clauses
from agent_recall_core.guards.language.cues import NEGATIONS
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary.libraries import LIBRARY_FAMILIES
from agent_recall_core.guards.vocabulary.tools import PROGRAM_FAMILIES

Relation = Literal["same", "opposite"]

_NOISE = NEGATIONS | word_set(
    """the a an my our your this that it is are be am do i you we to of on in for with and or please just
    always only ever again anymore here now from use run prefer must should can may will tell said say
    already instead rather than over remember actually directly fine ok okay allowed feel free go ahead
    project repository switch stick forward longer more how many time did why keep so yes all make sure
    want"""
)
_SYNONYMS = {"modify": "edit", "touch": "edit", "change": "edit", "remove": "delete", "master": "main"}
_FAMILIES = [{*family} for family in (*PROGRAM_FAMILIES, *LIBRARY_FAMILIES, ("tab", "space"))]


class _Meaning(NamedTuple):
    wanted: frozenset[str]
    banned: frozenset[str]
    permitted: frozenset[str]

    @property
    def terms(self) -> frozenset[str]:
        return self.wanted | self.banned | self.permitted


def relate(old_rule: str, old_guard: Guard | None, new_rule: str, new_guard: Guard | None) -> Relation | None:
    """Whether the new rule repeats the old one ("same"), or reverses or replaces it ("opposite")."""
    if old_rule.strip().lower() == new_rule.strip().lower():
        return "same"
    is_same_guard = old_guard is not None and new_guard is not None and _bans(old_guard) == _bans(new_guard)
    if not is_same_guard and _sketch(old_rule).isdisjoint(_sketch(new_rule) | _rivals(new_rule)):
        return None
    old, new = _read(old_rule), _read(new_rule)
    if _reverses(old, new):
        return "opposite"
    if old.banned & (new.wanted | new.permitted) - old.wanted - new.banned:
        return None
    if new.banned & (old.wanted | old.permitted) - new.wanted - old.banned:
        return None
    return "same" if _repeats(old, new) or (is_same_guard and _same_scope(old_rule, new_rule)) else None


def _reverses(old: _Meaning, new: _Meaning) -> bool:
    for first, second in ((old, new), (new, old)):
        allowed = second.wanted | second.permitted
        banned = first.banned - first.wanted
        if banned and banned <= allowed and not banned & second.banned and second.terms <= first.terms:
            return first.banned <= allowed or first.terms == second.terms or allowed - first.wanted == banned
    changed = (old.wanted - new.wanted, new.wanted - old.wanted)
    return (
        all(changed)
        and any(changed[0] | changed[1] | old.banned | new.banned <= family for family in _FAMILIES)
        and (not old.wanted & new.wanted & frozenset().union(*_FAMILIES))
    )


def _repeats(old: _Meaning, new: _Meaning) -> bool:
    if old == new:
        return bool(old.terms)
    # "pnpm only" repeats "pnpm, not npm", but a newly banned rival that the old rule allows is new.
    is_shorter = not new.banned or (not old.banned and any(new.terms <= family for family in _FAMILIES))
    return bool(old.wanted) and (old.wanted, old.permitted) == (new.wanted, new.permitted) and is_shorter


def _bans(guard: Guard) -> list[dict[str, object]]:
    return [{key: value for key, value in check.items() if key != "instead"} for check in guard.checks]


def _same_scope(old_rule: str, new_rule: str) -> bool:
    """Equal guards can come from rules that differ in what no guard holds: a place or a replacement."""
    old, new = _read(old_rule), _read(new_rule)
    if old.wanted and new.wanted and old.wanted.isdisjoint(new.wanted):
        return False
    return _places(old_rule) == _places(new_rule)


def _places(rule: str) -> set[str]:
    places: set[str] = set()
    for clause in read_clauses(rule):
        starts = [at for at, word in enumerate(clause.words) if word.low in ("in", "for", "under", "inside")]
        places.update(_terms(clause.words[starts[0] :]) if starts else ())
    return places


@lru_cache(maxsize=1024)
def _read(rule: str) -> _Meaning:
    clauses = read_clauses(rule)

    def said(*stances: str) -> frozenset[str]:
        return frozenset(
            term for clause in clauses if clause.stance in stances for term in _terms(clause.words)
        )

    return _Meaning(said("want", "neutral"), said("ban", "ask"), said("permit"))


def _terms(words: list[Word]) -> list[str]:
    return [_base(word.low) for word in words if not word.is_any(_NOISE)]


def _base(word: str) -> str:
    if word.isalpha() and not any(word in family for family in _FAMILIES):
        word = word.removesuffix("ing") if len(word) > 6 else word
        word = word[:-2] if word.endswith(("shes", "ches")) else word.removesuffix("s")
    return _SYNONYMS.get(word, word)


@lru_cache(maxsize=1024)
def _sketch(rule: str) -> frozenset[str]:
    """A cheap stand-in for the terms, which spares most unrelated rules a full reading."""
    latin = rule.encode("ascii", "replace").decode().lower().replace("?", " ").replace("'", "")
    words = [word for part in latin.split() if (word := part.strip('.,;:!`"()')) and word not in _NOISE]
    return frozenset([word[:3] for word in words] + [char for char in rule if not char.isascii()])


@lru_cache(maxsize=2)
def _rivals(rule: str) -> frozenset[str]:
    terms = _read(rule).terms
    return frozenset(name[:3] for family in _FAMILIES if family & terms for name in family)
