"""Tells whether a new rule repeats an old one or reverses it. Doubt is None: a wrong answer loses a rule."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import Clause, read_clauses
from agent_recall_core.guards.language.cues import NEGATIONS, locate
from agent_recall_core.guards.language.stance import HARMS
from agent_recall_core.guards.language.words import word_set
from agent_recall_core.guards.vocabulary.libraries import LIBRARY_FAMILIES
from agent_recall_core.guards.vocabulary.tools import PROGRAM_FAMILIES

Relation = Literal["same", "opposite"]

_NOISE = NEGATIONS | word_set(
    """the a an my our your this that it is are be am do i me you we to of on in for with and or please just
    always only ever again anymore here now from use run prefer must should can may will tell said say
    already instead rather than over remember actually directly fine ok okay allowed feel free go ahead
    project repository switch stick forward longer more how many time did why keep so yes all make sure
    want automatically any need have  leave"""
)
# In a rule about consent these say only that consent is the subject.
_CONSENT = word_set("ask before first without unless until being")
# Where two guards are equal, these are just ways to word what the guard holds.
_WORDING = word_set("edit add writ indent statement file folder myself git")
_ORDERING = ("befor", "after", "then")
_SYNONYMS = {"modif": "edit", "touch": "edit", "chang": "edit", "remov": "delet", "master": "main"}
_STYLES = (
    "tab space",
    "single double",
    "english chinese german spanish french japanese",
    "camelcase snake_case kebab-case pascalcase",
    "british american",
    "rebase merge squash",
)


class _Meaning(NamedTuple):
    wanted: frozenset[str]
    banned: frozenset[str]
    permitted: frozenset[str]
    asks: bool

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
    if _reverses(old, new) or _reverses(new, old) or _replaces(old, new):
        return "opposite"
    if _repeats(old, new):
        return "same"
    return "same" if is_same_guard and _differ_only_in_wording(old, new, repr(old_guard).lower()) else None


def _reverses(first: _Meaning, second: _Meaning) -> bool:
    """Whether the second allows just what the first bans."""
    allowed = second.wanted | second.permitted
    banned = first.banned - first.wanted
    if len(allowed) == 1 and second.permitted:  # a file that is set free needs no verb
        allowed |= banned & {"edit"}
    if not banned or not banned <= allowed or banned & second.banned or not second.terms <= first.terms:
        return False
    return first.banned <= allowed or first.terms == second.terms or allowed - first.wanted == banned


def _replaces(old: _Meaning, new: _Meaning) -> bool:
    """Whether the rules are alike but for choosing different members of one family."""
    dropped, chosen = old.wanted - new.wanted, new.wanted - old.wanted
    named = dropped | chosen | old.banned | new.banned
    return bool(dropped and chosen) and any(
        named <= family and not old.wanted & new.wanted & family for family in _families()
    )


def _repeats(old: _Meaning, new: _Meaning) -> bool:
    if old == new:
        return bool(old.terms)
    # "pnpm only" repeats "pnpm, not npm", but a newly banned rival that the old rule allows is new.
    is_shorter = not new.banned or (not old.banned and any(new.terms <= family for family in _families()))
    return bool(old.wanted) and (old.wanted, old.permitted) == (new.wanted, new.permitted) and is_shorter


def _bans(guard: Guard) -> tuple[str, list[dict[str, object]]]:
    return guard.action, [
        {key: value for key, value in check.items() if key != "instead"} for check in guard.checks
    ]


def _differ_only_in_wording(old: _Meaning, new: _Meaning, guard: str) -> bool:
    """Equal guards can come from rules that differ in what no guard holds: a name or a replacement."""
    if old.wanted and new.wanted and old.wanted.isdisjoint(new.wanted):
        return False
    different = old.banned ^ new.banned if old.banned and new.banned else old.terms ^ new.terms
    return all(part in guard for term in different - _WORDING for part in term.replace("-", " ").split())


@lru_cache(maxsize=1024)
def _read(rule: str) -> _Meaning:
    clauses = read_clauses(rule)

    def said(*stances: str) -> frozenset[str]:
        return frozenset(term for clause in clauses if clause.stance in stances for term in _terms(clause))

    asks = any(clause.stance == "ask" for clause in clauses)
    return _Meaning(said("want", "neutral"), said("ban", "ask"), said("permit"), asks)


def _terms(clause: Clause) -> list[str]:
    noise = _NOISE | _CONSENT if clause.has("ask|me|approval|permission") else _NOISE
    # Beside a negation, a word such as "deprecated" describes the subject and does not ban it.
    is_negated = clause.stance == "ban" and any(word.low in NEGATIONS for word in clause.words)
    terms = [
        _stem(word.low)
        for word in clause.words
        if not word.is_any(noise) and (not word.is_stance or is_negated or locate([word], HARMS))
    ]
    # "Test before you commit" is not "commit before you test".
    return [f"{last} {term}" if last in _ORDERING else term for last, term in pairwise(["", *terms])]


def _stem(word: str) -> str:
    if word.replace("-", "").isalpha() and word.isascii():
        for suffix in ("ing", "ies", "ed", "es", "s", "e", "y"):
            if word.endswith(suffix) and len(word) > len(suffix) + 2:
                word = word.removesuffix(suffix)
                break
        word = word[:-1] if len(word) > 4 and word[-1] == word[-2] else word
    return _SYNONYMS.get(word, word)


@lru_cache(maxsize=1)
def _families() -> list[frozenset[str]]:
    families = (*PROGRAM_FAMILIES, *LIBRARY_FAMILIES, *(style.split() for style in _STYLES))
    return [frozenset(map(_stem, family)) for family in families]


@lru_cache(maxsize=1024)
def _sketch(rule: str) -> frozenset[str]:
    """A cheap stand-in for the terms, which spares most unrelated rules a full reading."""
    latin = rule.encode("ascii", "replace").decode().lower().replace("?", " ").replace("'", "")
    words = [word for part in latin.split() if (word := part.strip('.,;:!`"()')) and word not in _NOISE]
    return frozenset([word[:3] for word in words] + [char for char in rule if not char.isascii()])


@lru_cache(maxsize=2)
def _rivals(rule: str) -> frozenset[str]:
    terms = _read(rule).terms
    return frozenset(name[:3] for family in _families() if family & terms for name in family)
