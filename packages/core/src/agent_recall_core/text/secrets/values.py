"""What a value looks like: drawn at random, made of words, or standing for something else."""

import re

Span = tuple[int, int]

_SYLLABLES = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+"
_WORD = r"(?:(?<![A-Za-z])[a-z]|[A-Z])(?:(?<=[AEIOUaeiou])|(?=[a-z]{0,2}[aeiouy]))[a-z]{2,}"
# One random key in 500 scores higher, as do nearly all paths and names in code.
_WORDED = 0.84
_STAND_IN = (
    r"\$[{(]|\$[A-Za-z_]+$|\$[A-Z_0-9]+\b(?![^/\\])|\$env:|%\w+%$|%[(s]|#\{|[<{\[(]|(.)\1{3,}$|.*(?:\.\.\.|…)$"
    r"|~?\.{0,2}/[a-z.]+/|\./|[A-Z]:\\|[a-z]+://|arn:"  # A path or an address.
    r"|[\w.:!]+[(\[<]|[A-Za-z_]+(?:(?:\??\.|->|::)[A-Za-z_]+)+[!;]?$|[A-Z]+(?:_[A-Z0-9]+)+$"  # Code.
    r"|(?i:your|my|the)[-_][-_a-z]+$|(?:PASSWORD|PASS|TOKEN|SECRET)$"
)


def is_random(value: str) -> bool:
    """Words have vowels, long syllables and few numbers between them. A drawn value lacks one of these."""
    syllables, letters = re.findall(_SYLLABLES, value), re.sub("[^a-z]", "", value.lower())
    return bool(letters) and (
        sum(map(str.isdigit, syllables)) > 2
        or sum(map(len, syllables)) < 3 * len(syllables)
        or sum(map(letters.count, "aeiouy")) < 0.26 * len(letters)
    )


def is_worded(value: str) -> bool:
    """A finer test, for `xmlSecAes128CbcGetKlass`: much of it is words, of letters that English favours."""
    letters = re.sub("[^a-z]", "", value.lower())
    favour = sum(map(letters.count, "aeiorstnlc")) - sum(map(letters.count, "qxzjwkvy"))
    return sum(map(len, re.findall(_WORD, value))) / len(value) + favour / (len(letters) or 1) > _WORDED


def is_mixed(value: str) -> bool:
    return any(map(str.isdigit, value)) and any(map(str.isalpha, value))


def has_both_cases(value: str) -> bool:
    """Hashes and UUIDs have one."""
    return value not in (value.lower(), value.upper())


def is_stand_in(value: str) -> bool:
    """Whether it is a variable, a placeholder, a path, an address, a call or an attribute."""
    return re.match(_STAND_IN, value) is not None
