"""What a value looks like: something that stands for a secret, ordinary words, or a secret itself."""

import re
from functools import lru_cache

from agent_recall_core.text.secrets.catalog import words
from agent_recall_core.text.secrets.placeholders import is_code, is_counted, stands_for_something
from agent_recall_core.text.secrets.spelling import describes, is_drawn, is_familiar, is_listed, words_in

# From the least like a secret to the most.
HARMLESS = 0  # $TOKEN, <password>, required, sha256
IDENTIFIER = 1  # user_input, encrypted
WORD = 2  # swordfish, blue-heron
NUMBERED = 3  # hunter2, Safari17
PHRASE = 4  # supersecretvalue, blue-heron-staple
COINED = 5  # Heron_77q
RANDOM = 6  # A dozen or more characters that were drawn by chance.
LOOKS = ("harmless", "identifier", "word", "numbered", "phrase", "coined", "random")
"""As the tables name them."""

_LONGEST_JUDGED = 200
_PASSWORD_MARKS = "!#$%&*+@^~"


@lru_cache(maxsize=1024)
def look_of(value: str) -> int:
    value = value[:_LONGEST_JUDGED].strip()
    if len(value) < 4 or value.lower() in words("ordinary") or not any(map(str.isalnum, value)):
        return HARMLESS
    if value.isdigit():
        return NUMBERED
    if " " in value:
        return _look_of_sentence(value)
    if stands_for_something(value):
        return HARMLESS
    if is_counted(value) or is_code(value):
        return IDENTIFIER
    parts = re.split(r"[-_.:/]+", value)
    is_plain = all(map(_is_plain, parts))
    if len(value) >= 10 and (len(parts) == 1 or not is_plain) and is_drawn(value):
        return RANDOM if len(value) >= (16 if value.isalpha() else 12) else COINED
    return _look_of_words(value, words_in(value)) if is_plain else _look_of_mixed(value)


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
    if value.isalnum() and len(said) > 2 and all(len(word) > 2 and is_listed(word) for word in said[-2:]):
        return IDENTIFIER  # Ed448PrivateKey
    if value.islower() and value.isidentifier() and sum(map(is_listed, said)) > 1:
        return IDENTIFIER  # reset_password_2fa
    if value.count(".") > 1 and all(map(is_familiar, said[:2])):
        return IDENTIFIER  # color.brand.primary500
    if not any(map(str.isdigit, value)) and not any(mark in value.strip("@*") for mark in _PASSWORD_MARKS):
        return WORD
    return COINED if len(value) >= 6 else NUMBERED


def _look_of_words(value: str, said: list[str]) -> int:
    spelled = [word for word in said if word.isalpha()]
    if not spelled or re.search(r"[.:]|[-_][vV]\d+$|V\d$|^[A-Z\d]+_[A-Z\d_]+$", value):
        return NUMBERED if value.istitle() and len(spelled) < len(said) else IDENTIFIER
    if len(spelled) < len(said):
        return _look_of_numbered(value, spelled, max(filter(str.isdigit, said), key=len))
    if len(spelled) == 1:
        if describes(spelled[0]):
            return IDENTIFIER
        return PHRASE if len(value) >= 12 else WORD
    familiar = sum(map(is_familiar, spelled))
    if spelled[0] in words("boast") and len(spelled) > 2:
        return PHRASE  # super_secret_key
    if not familiar or ("-" in value and len(spelled) > familiar + 1 and not is_listed(spelled[-1])):
        return PHRASE if len(spelled) > 2 and not value.isalnum() else WORD
    if len(spelled) == 2 and all(map(is_listed, spelled)):
        return HARMLESS  # access_token
    return WORD if "-" in value and not describes(spelled[-1]) else IDENTIFIER


def _look_of_numbered(value: str, spelled: list[str], number: str) -> int:
    """Names in code count from one, in round numbers or in powers of two. People's passwords do not."""
    is_known = any(map(is_listed, spelled))
    is_odd_number = len(number) > 1 and not number.endswith(("00", "16", "32", "64"))
    if value.islower() and len(spelled) > 1 and number.startswith(("0", "20")):
        is_odd_number = False  # A serial number or a year.
    if is_known and len(spelled) > 1 and not is_odd_number and not value[0].isupper():
        return WORD if "-" in value else IDENTIFIER
    is_product = value.isalnum() and len(spelled) == 1  # Safari17
    if is_odd_number and not is_known and not is_product and (len(number) > 2 or value[0].isupper()):
        return COINED
    is_unlisted = is_odd_number and len(spelled) > 1 and not is_listed(spelled[0])
    return PHRASE if is_unlisted or max(map(len, spelled)) >= 12 else NUMBERED


def _look_of_sentence(value: str) -> int:
    """A passphrase is a few words that make no sentence."""
    said = value.lower().split()
    is_text = len(said) > 24 or not value.isascii() or re.search(r"[<{(\[$%=|]|[.:?]$", value)
    familiar = sum(map(is_familiar, said)) / len(said)
    if is_text or (familiar >= 0.5 and value.split()[0] not in words("boast")):
        return HARMLESS
    return PHRASE if len(said) > 2 and value.islower() and familiar <= 0.25 else WORD
