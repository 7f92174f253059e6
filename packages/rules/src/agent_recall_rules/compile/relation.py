"""Tells how a new rule bears on an old one. A wrong "same" or "opposite" would lose a rule."""

import re
from functools import lru_cache
from typing import Literal

from agent_recall_rules.compile import places
from agent_recall_rules.compile.chinese import gloss
from agent_recall_rules.compile.claims import Claim, Claims, read_claims
from agent_recall_rules.compile.entries import entries_of, kind_of, with_entries
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard

Relation = Literal["same", "opposite", "exception", "clash"]

_NUMBER = re.compile(r"v?\d+(?:\.\d+)*")
_PUNCTUATION = ".,;:!?`\"'()*"
_PLAIN_MARKS = str.maketrans("’，。；：！？（）—–", "'          ")


def relate(
    old_rule: str,
    old_guard: Guard | None,
    new_rule: str,
    new_guard: Guard | None,
    vocabulary: Vocabulary | None = None,
) -> Relation | None:
    """What the new rule is to the old one.

    - "same": it says nothing that the old one does not.
    - "opposite": it reverses or replaces all of the old one.
    - "exception": it allows in a narrower folder what the old one bans. See `excepted`.
    - "clash": they probably conflict, but someone must decide.
    """
    if old_rule.strip().lower() == new_rule.strip().lower():
        return "same"
    vocabulary = vocabulary or built_in()
    if not _may_be_related(old_rule, old_guard, new_rule, vocabulary):
        return None
    old, new = read_claims(old_rule, vocabulary), read_claims(new_rule, vocabulary)
    if _repeats(old, new):
        return "same"
    if _reverses(old, new, vocabulary):
        return "opposite"
    if old_guard and excepted(old_guard, new_rule, new_guard, vocabulary):
        return "exception"
    is_clash = any(_may_conflict(first, second, vocabulary) for first in old.stated for second in new.stated)
    return "clash" if is_clash else None


def excepted(
    old_guard: Guard, new_rule: str, new_guard: Guard | None, vocabulary: Vocabulary | None = None
) -> Guard | None:
    """The old guard without the folder in which the new rule allows what it stops, if there is one."""
    new = read_claims(new_rule, vocabulary or built_in())
    checks = old_guard.checks
    for claim in new.stated if new.is_plain else ():
        if claim.stance in ("want", "permit"):
            for allowed in claim.checks:
                checks = [part for check in checks for part in _carved(check, allowed, claim.place)]
    if checks == old_guard.checks:
        return None
    return Guard.parse({"any": checks, "action": old_guard.action})


def _carved(check: Check, allowed: Check, folders: tuple[str, ...]) -> list[Check]:
    """The check in two parts: what is now allowed in the folders, and what is not."""
    kind, entries = kind_of(check), entries_of(check)
    if kind != kind_of(allowed):
        return [check]
    named = entries_of(allowed)
    if kind == "paths" and not folders and allowed.get("access") == check.get("access"):
        freed, folders = entries, tuple(glob for glob in named if _is_below(glob, entries))
    else:
        freed = [entry for entry in entries if entry in named or entry.split()[0] in named]
    within = check.get("within", [])
    bounds = [glob for glob in within if not glob.startswith("!")]
    excluded = [
        f"!{folder}"
        for folder in folders
        if places.is_folder(folder) and folder[0] != "!" and (not bounds or _is_below(folder, bounds))
    ]
    if not freed or not excluded or set(excluded) <= set(within):
        return [check]
    kept = [entry for entry in entries if entry not in freed]
    carved = with_entries(check, freed) | {"within": within + excluded}
    return [carved, with_entries(check, kept)] if kept else [carved]


def _is_below(glob: str, folders: list[str] | tuple[str, ...]) -> bool:
    return any(glob.rstrip("/").startswith(f"{folder.rstrip('/')}/") for folder in folders)


def _repeats(old: Claims, new: Claims) -> bool:
    if not (old.is_plain and new.is_plain):
        is_aligned = len(old.stated) == len(new.stated) > 0
        return is_aligned and all(map(_restates, old.stated, new.stated))
    # "pnpm only" repeats "pnpm, not npm", and the other way round.
    added = [claim for claim in new.stated if not any(_restates(known, claim) for known in old.stated)]
    is_implied = all(claim.stance == "ban" and _is_ruled_out(claim, old) for claim in added)
    return len(added) < len(new.stated) and is_implied


def _restates(first: Claim, second: Claim) -> bool:
    # A bare order, "keep answers short", is a wish as much as "always keep answers short".
    stances = {"want" if claim.stance == "none" else claim.stance for claim in (first, second)}
    return len(stances) == 1 and first.place == second.place and first.shares_subject(second)


def _is_ruled_out(claim: Claim, by: Claims) -> bool:
    return any(" ".join(claim.terms) in each.rules_out and each.place == claim.place for each in by.stated)


def _reverses(old: Claims, new: Claims, vocabulary: Vocabulary) -> bool:
    """Whether the new rule contradicts the old one, and says itself whatever would be left of it."""
    reversed_claims = [
        claim
        for claim in old.stated
        if any(each.place == claim.place and _contradicts(claim, each, vocabulary) for each in new.stated)
    ]
    remaining = [
        claim
        for claim in old.stated
        if claim not in reversed_claims
        and not any(_restates(claim, each) for each in new.stated)
        and not (claim.stance == "ban" and _is_ruled_out(claim, new))
    ]
    is_comparable = new.is_plain or (
        len(old.stated) == len(new.stated) and _adds_nothing(old, new, vocabulary)
    )
    return bool(reversed_claims) and not remaining and is_comparable


def _adds_nothing(old: Claims, new: Claims, vocabulary: Vocabulary) -> bool:
    """An unknown clause that only the new rule has may confine it to a special case."""
    return all(
        any(_restates(known, claim) or _contradicts(known, claim, vocabulary) for known in old.stated)
        for claim in new.stated
    )


def _contradicts(first: Claim, second: Claim, vocabulary: Vocabulary) -> bool:
    if first.forbids != second.forbids:
        return first.shares_subject(second)
    if first.forbids:
        return False
    if " ".join(second.terms) in first.rules_out or " ".join(first.terms) in second.rules_out:
        return True
    values = _differing_values(first, second, vocabulary)
    is_number = bool(values) and all(map(_NUMBER.fullmatch, values))
    is_wish = "permit" not in (first.stance, second.stance)
    # Two versions can both be supported, but only one is used.
    return bool(values) and is_wish and ((first.is_choice and second.is_choice) or not is_number)


def _differing_values(first: Claim, second: Claim, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The two values of one setting, where they are all that the claims differ in."""
    if len(first.terms) != len(second.terms):
        return ()
    pairs = [pair for pair in zip(first.terms, second.terms, strict=True) if pair[0] != pair[1]]
    if len(pairs) != 1:
        return ()
    is_setting = any(values.issuperset(pairs[0]) for values in vocabulary.settings)
    return pairs[0] if is_setting or (all(map(_NUMBER.fullmatch, pairs[0])) and len(first.terms) > 1) else ()


def _may_conflict(first: Claim, second: Claim, vocabulary: Vocabulary) -> bool:
    is_nested = any(_is_below(a, b.place) for one, b in ((first, second), (second, first)) for a in one.place)
    if first.place and second.place and first.place != second.place and not is_nested:
        return False
    if first.forbids and second.forbids:
        return first.stance != second.stance and first.shares_subject(second)
    if _contradicts(first, second, vocabulary):
        return True
    if not first.forbids and not second.forbids:
        is_rival = any(a.terms and a.terms[0] in b.rules_out for a, b in ((first, second), (second, first)))
        is_wish = {first.stance, second.stance} <= {"want", "permit"}
        return (is_rival and is_wish) or bool(_differing_values(first, second, vocabulary))
    banned, allowed = (first, second) if first.forbids else (second, first)
    is_definite = bool(banned.checks) or len(banned.terms) > 1  # A lone unknown verb could be about anything.
    is_special_case = is_definite and allowed.terms[: len(banned.terms)] == banned.terms
    return is_special_case and allowed.stance in ("want", "permit")


def _may_be_related(old_rule: str, old_guard: Guard | None, new_rule: str, vocabulary: Vocabulary) -> bool:
    """A cheap test, which spares nearly every unrelated rule a full reading."""
    wanted, named = _signs(new_rule, vocabulary)
    for check in old_guard.checks if old_guard else ():
        entries = entries_of(check)
        if not named.isdisjoint(entries) or any(_is_below(each, entries) for each in named if "/" in each):
            return True
    stems = _stems(old_rule, vocabulary)
    return any(terms <= stems for terms in wanted)


@lru_cache(maxsize=8)
def _signs(rule: str, vocabulary: Vocabulary) -> tuple[list[frozenset[str]], frozenset[str]]:
    """Sets of stems of which a related rule holds one whole, and the entries that its guard may share."""
    wanted: list[frozenset[str]] = []
    named: set[str] = set()
    for claim in read_claims(rule, vocabulary).stated:
        stems = _stems(" ".join(claim.terms), vocabulary, is_key=True)
        settings = [values for values in vocabulary.settings if values & stems]
        fixed = frozenset(stem for stem in stems if not _NUMBER.fullmatch(stem))
        wanted += [fixed, *(fixed - values | {value} for values in settings for value in values)]
        wanted += [frozenset(rival.split()) for rival in claim.rules_out]
        named.update(entry for check in claim.checks for entry in entries_of(check))
        if claim.stance in ("want", "permit"):
            named.update(claim.terms[:1])
            wanted.append(frozenset(claim.terms[:1]) if claim.is_choice else fixed)
    return [terms for terms in wanted if terms], frozenset(named)


@lru_cache(maxsize=4096)
def _stems(text: str, vocabulary: Vocabulary, *, is_key: bool = False) -> frozenset[str]:
    if not is_key and not text.isascii():
        text = " ".join(gloss(text.translate(_PLAIN_MARKS), vocabulary))
    text = " ".join(word.strip(_PUNCTUATION) for word in text.split())
    return frozenset((text if is_key else vocabulary.normalizer.key(text)).split())
