"""What a value looks like: something that stands for a secret, ordinary words, or a secret itself."""

import re
from functools import lru_cache

from agent_recall_core.text.secrets.catalog import words

# From the least like a secret to the most.
HARMLESS = 0  # $TOKEN, <password>, required, sha256
IDENTIFIER = 1  # user_input, encrypted
WORD = 2  # swordfish, blue-heron
NUMBERED = 3  # hunter2, Safari17
PHRASE = 4  # supersecretvalue, blue-heron-staple
COINED = 5  # Heron_77q
RANDOM = 6  # A dozen or more characters that were drawn by chance.
LOOKS = {
    "identifier": IDENTIFIER,
    "word": WORD,
    "numbered": NUMBERED,
    "phrase": PHRASE,
    "coined": COINED,
    "random": RANDOM,
}

_LONGEST_JUDGED = 200
_SYLLABLES = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+"
_UNPRONOUNCEABLE = r"[^aeiouy]{5}|^[^aeiouy]+$|q[^ul]|^[a-f]{3,4}$"
_CODE_MARKS = "()[]{}<>|=,\\"
_PASSWORD_MARKS = "!#$%&*+@^~"
_REFERENCE = (
    r"\$[{(]|\$[A-Za-z_]+$|\$[A-Z_0-9]+\b(?![^/\\:])|\$env:|%\w+%$|%[(s]|#\{|--?[a-z][a-z-]*(?:=|$)"
    r"|[!*&@:][a-z_]+$|[<{\[(](?:.*[)\]>}]$|[^\d!#^~]*$)"
    r"|[\w.:!?$-]+[(\[<{](?:.*[)\]>}]|[A-Za-z_.$(\[={]*)$"  # A call or a lookup.
)
_DOTTED_OR_CONSTANT = r"[A-Za-z_$.]\w*(?:(?:\??\.|->|::)[A-Za-z_]+)+!?|_?[A-Z]+\d{0,3}(?:_[A-Z]+\d?|_\d)+"
_LOCATION = (
    r"~?\.{0,2}/[\w.-]+/|[~.]{0,2}/[a-z_.-]+$|\.{1,2}/|[A-Z]:\\|[a-z0-9+]+://|arn:"
    r"|[a-z_.-]+/(?:[a-z0-9_.-]{0,20}/)*+[a-z_.-]{0,20}$|[\w.+-]+@[\w.-]+\.[a-z]{2,}$|[a-z.-]+:\d{2,5}$"
    r"|[\w/.-]+\.(?:[a-z]{1,3}|p12|json|yaml|toml|conf|html|java|local)(?::\d+)?$"
)
_PATTERN = r"\\[swdSWDb.]|\[\^|\w-\w\]|\.[*+](?:$|\W)|\(\?|^\*[\w.-]*\*?$|^\W*\w{0,5}\W?\*$|\$\{|\{\{"
_MASK = r"(?i)\.\.\.|…|\*{3}|x{4}|^(.)\1+$"
_MEASURE = (
    r"[v^~<>=]*\d+(?:\.[\dx]+)+[\w.+-]*|\d+(?:[-/:T]\d+)+Z?|#[0-9a-fA-F]{3,8}|[A-Z]{1,10}-\d{1,5}|v\d+"
    r"|\d[\d,_]*[+%]?-?(?:[smhdkxKMG]|ms|px|[qrf]ps|[KMG]i?B|(?:bit|byte|char|digit|sec|min|hour|day|week|month|rem)[a-z]*)?"
)
_ENDINGS = (
    "ed",
    "ing",
    "ly",
    "able",
    "ible",
    "ive",
    "ful",
    "less",
    "ous",
    "ion",
    "ions",
    "ment",
    "ness",
    "ity",
    "icate",
    "ize",
    "ities",
    "ory",
)


@lru_cache(maxsize=1024)
def look_of(value: str) -> int:
    value = value[:_LONGEST_JUDGED].strip()
    if len(value) < 4 or value.lower() in words("ordinary") or not any(map(str.isalnum, value)):
        return HARMLESS
    if value.isdigit():
        return NUMBERED
    if " " in value:
        return _look_of_sentence(value)
    if _stands_for_something(value):
        return HARMLESS
    if _is_counted(value) or (
        any(mark in value.rstrip("=") for mark in _CODE_MARKS) and not _is_drawn(value)
    ):
        return IDENTIFIER
    parts = re.split(r"[-_.:/]+", value)
    is_plain = all(map(_is_plain, parts))
    if len(value) >= 10 and (len(parts) == 1 or not is_plain) and _is_drawn(value):
        return RANDOM if len(value) >= (16 if value.isalpha() else 12) else COINED
    return _look_of_words(value, words_in(value)) if is_plain else _look_of_mixed(value)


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


def _is_drawn(value: str) -> bool:
    """Whether it is random, and little of it can be pronounced."""
    spoken = [word for word in words_in(value) if len(word) > 2 and not re.search(_UNPRONOUNCEABLE, word)]
    has_variety = not value.islower() or value.isalpha() or any(map(str.isdigit, value))
    return has_variety and is_random(value) and sum(map(len, spoken)) < 0.6 * sum(map(str.isalnum, value))


def _stands_for_something(value: str) -> bool:
    """Whether it is a placeholder, a variable, code, a path, a pattern, a measure or a term of art."""
    said = words_in(value)
    is_worded = all(word.isalpha() or len(word) < 3 for word in said)
    if is_worded and not words("placeholder").isdisjoint(said) and not is_random(value):
        return True
    if _is_term(value) or re.search(_MASK, value):
        return True
    if value.isalnum() and value[0].isalpha():  # None of the slower patterns can match.
        return False
    return bool(
        (any(map(_is_familiar, said)) and re.fullmatch(_DOTTED_OR_CONSTANT, value))
        or re.match(_REFERENCE, value)
        or re.match(_LOCATION, value)
        or re.search(_PATTERN, value)
        or (len(value) <= 24 and re.fullmatch(_MEASURE, value))
    )


def _is_counted(value: str) -> bool:
    """As `Issue#4412` and `Release_2024` are."""
    return value.rstrip("0123456789").rstrip("#_-").lower() in words("counted")


def _is_term(value: str) -> bool:
    """As `argon2id`, `AES-256-GCM` and `base64-encoded` are."""
    first, *rest = re.split(r"[-_/(]", value.lower())
    return (first in words("term") or first + "".join(rest[:1]) in words("term")) and all(
        len(part) <= 6 or part.isalpha() for part in rest
    )


def _is_plain(part: str) -> bool:
    """Whether names have such parts: a number, or words in one case or camel case and a small number."""
    letters = part.rstrip("0123456789")
    if not letters:
        return True
    if not letters.isalpha() or len(part) - len(letters) > 2:
        return False
    syllables = words_in(letters)
    return len(syllables) <= 1 or len(letters) >= 3.3 * len(syllables)


def _look_of_mixed(value: str) -> int:
    """Of a value with digits or symbols where names have none."""
    said = words_in(value)
    if value.isalnum() and len(said) > 2 and all(len(word) > 2 and _is_listed(word) for word in said[-2:]):
        return IDENTIFIER  # Ed448PrivateKey
    if value.count(".") > 1 and all(map(_is_familiar, said[:2])):
        return IDENTIFIER  # color.brand.primary500
    if not any(map(str.isdigit, value)) and not any(mark in value.strip("@*") for mark in _PASSWORD_MARKS):
        return WORD
    return COINED if len(value) >= 6 else NUMBERED


def _look_of_words(value: str, said: list[str]) -> int:
    spelled = [word for word in said if word.isalpha()]
    if not spelled or re.search(r"[.:]|[-_][vV]\d+$|V\d$|^[A-Z\d]+_[A-Z\d_]+$", value):
        return NUMBERED if value.istitle() and len(spelled) < len(said) else IDENTIFIER
    if len(spelled) < len(said):
        return _look_of_numbered(value, spelled, said[-1])
    if len(spelled) == 1:
        return IDENTIFIER if _describes(spelled[0]) else PHRASE if len(value) >= 12 else WORD
    familiar = sum(map(_is_familiar, spelled))
    if spelled[0] in words("boast") and len(spelled) > 2:
        return PHRASE  # super_secret_key
    if not familiar or ("-" in value and len(spelled) > familiar + 1 and not _is_listed(spelled[-1])):
        return PHRASE if len(spelled) > 2 and not value.isalnum() else WORD
    if len(spelled) == 2 and all(map(_is_listed, spelled)):
        return HARMLESS  # access_token
    return WORD if "-" in value and not _describes(spelled[-1]) else IDENTIFIER


def _look_of_numbered(value: str, spelled: list[str], last: str) -> int:
    """Names in code count from one, in round numbers or in powers of two. People's passwords do not."""
    is_familiar = any(map(_is_listed, spelled))
    is_odd_number = last.isdigit() and len(last) > 1 and not last.endswith(("00", "16", "32", "64"))
    if value.islower() and len(spelled) > 1 and last.startswith(("0", "20")):
        is_odd_number = False  # A serial number or a year.
    if is_familiar and len(spelled) > 1 and not is_odd_number and not value[0].isupper():
        return WORD if "-" in value else IDENTIFIER
    is_product = value.isalnum() and len(spelled) == 1  # Safari17
    if is_odd_number and not is_familiar and not is_product and (len(last) > 2 or value[0].isupper()):
        return COINED
    is_phrase = max(map(len, spelled)) >= 12 or (is_odd_number and not is_familiar and len(spelled) > 1)
    return PHRASE if is_phrase else NUMBERED


def _look_of_sentence(value: str) -> int:
    """A passphrase is a few words that make no sentence."""
    said = value.lower().split()
    is_text = len(said) > 24 or not value.isascii() or re.search(r"[<{(\[$%=|]|[.:?]$", value)
    familiar = sum(map(_is_familiar, said)) / len(said)
    if is_text or (familiar >= 0.5 and said[0] not in words("boast")):
        return HARMLESS
    return PHRASE if len(said) > 2 and value.islower() and familiar <= 0.25 else WORD


def _describes(word: str) -> bool:
    """Whether it could follow "the password is" in a sentence that gives none."""
    if word in words("ordinary") or word.removesuffix("s") in words("ordinary") or word in words("about"):
        return True
    stem = next((word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)), "")
    return len(word) <= 15 and any(vowel in stem for vowel in "aeiouy")


def _is_familiar(word: str) -> bool:
    return _is_listed(word) or _describes(word)


def _is_listed(word: str) -> bool:
    return any(word in words(group) for group in ("ordinary", "about", "password", "unlocking"))
