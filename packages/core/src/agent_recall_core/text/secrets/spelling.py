"""Tells words from random characters, and the words of code and prose from any others."""

import re

from agent_recall_core.text.secrets.catalog import words

_SYLLABLES = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+"
_UNPRONOUNCEABLE = r"[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]|^[a-f]{3,4}$"


def words_in(name: str) -> list[str]:
    """The words and numbers of a name in snake, kebab or camel case."""
    return [word.lower() for word in re.findall(_SYLLABLES, name)]


def is_random(value: str) -> bool:
    """Words have vowels, long syllables and few numbers between them. A drawn value lacks one of these."""
    syllables = words_in(value)
    letters = "".join(filter(str.isalpha, syllables))
    return bool(letters) and (
        sum(map(str.isdigit, syllables)) > 2
        or sum(map(len, syllables)) < 3 * len(syllables)
        or sum(map(letters.count, "aeiouy")) < 0.26 * len(letters)
    )


def is_drawn(value: str) -> bool:
    """Whether it is random, and little of it can be pronounced."""
    spoken = [word for word in words_in(value) if len(word) > 2 and not re.search(_UNPRONOUNCEABLE, word)]
    has_variety = not value.islower() or value.isalpha() or any(map(str.isdigit, value))
    return has_variety and is_random(value) and sum(map(len, spoken)) < 0.6 * sum(map(str.isalnum, value))


def describes(word: str) -> bool:
    """Whether it could follow "the password is" in a sentence that gives none."""
    if word in words("ordinary") or word.removesuffix("s") in words("ordinary") or word in words("about"):
        return True
    stems = "".join(word.removesuffix(ending) for ending in words("ending") if word.endswith(ending))
    return len(word) <= 15 and any(vowel in stems for vowel in "aeiouy")


def is_familiar(word: str) -> bool:
    return is_listed(word) or describes(word)


def is_listed(word: str) -> bool:
    return any(word in words(group) for group in ("ordinary", "about", "password", "unlocking"))
