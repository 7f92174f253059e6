"""Tells whether two sentences cannot both hold, and why. In doubt it says nothing."""

from itertools import product

from agent_recall_core.text.tokens import is_unspaced, keywords
from agent_recall_rules.comparison.choices import HOME_MADE, REMOVALS, Choice, read_choices
from agent_recall_rules.comparison.opposites import families, known_names, values_exclude

_COVERED = 0.75


def first_conflict(old: str, new: str) -> tuple[str, str]:
    """The reason, and the sentence of the old statement that it is with. Both are empty if there is none."""
    for earlier, later in product(read_choices(old), read_choices(new)):
        if reason := _conflict(earlier, later):
            return reason, earlier.sentence
    return "", ""


def _conflict(old: Choice, new: Choice) -> str:
    """The reason, or "" if they can both hold."""
    if _turns_down(old, new):
        return "it ruled this out"
    if _turns_down(new, old) or _removes(new, old):
        return "it chose what is now turned down"
    if _removes(old, new):
        return "it removed this"
    both_choose = not (old.is_removal or new.is_removal)
    if both_choose and (_are_rivals(old, new) or _fill_one_role(old, new) or _replaces(old, new)):
        return "it chose something else for the same job"
    return "it set another value" if _differ_in_number(old, new) or _differ_in_value(old, new) else ""


def _turns_down(refuser: Choice, other: Choice) -> bool:
    jobs = frozenset().union(*(family.job for family in families() if family.names & other.wanted))
    return _same_purpose(refuser, other, jobs) and any(
        _covers(other.terms, thing)
        and not thing.isdisjoint(other.wanted)
        and not _covers(refuser.wanted, thing)
        and not any(_covers(also, thing) for also in other.refused)
        and (other.is_definite or len(thing) > 1)
        and not (other.is_removal and thing.isdisjoint(REMOVALS))
        for thing in _refused(refuser)
    )


def _removes(remover: Choice, other: Choice) -> bool:
    """It must be the very thing: to remove old Redis keys is not to remove Redis."""
    if not remover.is_removal or other.refused or not REMOVALS.isdisjoint(other.terms):
        return False
    is_whole = bool(remover.subject) and (remover.subject, remover.values) == (other.subject, other.values)
    return is_whole or (bool(other.names) and remover.terms - REMOVALS == other.names)


def _refused(choice: Choice) -> list[frozenset[str]]:
    """To turn down "REST endpoints" in favour of a rival is to turn down REST."""
    names = frozenset().union(*(family.names for family in families() if family.names & choice.wanted))
    return [thing & names or thing for thing in choice.refused]


def _are_rivals(old: Choice, new: Choice) -> bool:
    return new.is_definite and any(
        family.names & old.wanted
        and family.names & new.wanted
        and not family.names & old.wanted & new.wanted
        and _same_purpose(old, new, family.job)
        for family in families()
    )


def _fill_one_role(old: Choice, new: Choice) -> bool:
    """Two names for one stated purpose, where the families do not know both."""
    if not (old.names and new.names and new.is_definite) or old.names & new.terms or new.names & old.terms:
        return False
    if (old.names | new.names).issuperset(keywords(HOME_MADE)):
        return _builds_role(new, old) if new.names.issuperset(keywords(HOME_MADE)) else _builds_role(old, new)
    return _one_purpose(old, new) and not (old.names & known_names() and new.names & known_names())


def _builds_role(builder: Choice, buyer: Choice) -> bool:
    """Custom auth replaces what was chosen for auth. Custom error messages for auth do not."""
    return _covers(builder.terms if len(builder.wanted) <= 2 else builder.wanted, buyer.purpose)


def _replaces(old: Choice, new: Choice) -> bool:
    is_other = not _covers(new.terms, old.wanted) and not _covers(old.terms, new.wanted)
    return new.is_change and not new.refused and bool(old.wanted) and is_other and _one_purpose(old, new)


def _one_purpose(old: Choice, new: Choice) -> bool:
    return _covers(old.purpose, new.purpose) and _covers(new.purpose, old.purpose)


def _differ_in_value(old: Choice, new: Choice) -> bool:
    is_one_subject = old.subject == new.subject and old.numbers == new.numbers
    return is_one_subject and not (old.refused or new.refused) and values_exclude(old.values, new.values)


def _differ_in_number(old: Choice, new: Choice) -> bool:
    if not (old.numbers and new.numbers) or old.numbers & new.numbers or old.refused or new.refused:
        return False
    fewer, more = sorted((old.terms, new.terms), key=len)
    return _covers(more, fewer) and len(fewer) * 2 >= len(more)


def _same_purpose(first: Choice, second: Choice, job: frozenset[str]) -> bool:
    """A sentence that names no purpose, or only the job that the thing is for, speaks of every purpose."""
    one, other = first.purpose - job, second.purpose - job
    return not one or not other or _covers(second.terms, one) or _covers(first.terms, other)


def _covers(terms: frozenset[str], part: frozenset[str]) -> bool:
    """Whether most of a part is among the terms. A Chinese pair that spans two shared words is."""
    shared = terms & part
    characters = {char for term in shared if is_unspaced(term[0]) for char in term}
    found = sum(term in shared or characters.issuperset(term) for term in part)
    return bool(part) and found >= _COVERED * len(part)
