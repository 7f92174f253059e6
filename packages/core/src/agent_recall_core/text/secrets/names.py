"""Which names call their value a secret, and how much like one the value must then look."""

from functools import lru_cache

from agent_recall_core.text.secrets.catalog import words
from agent_recall_core.text.secrets.spelling import words_in
from agent_recall_core.text.secrets.values import COINED, IDENTIFIER, NUMBERED, PHRASE, RANDOM, WORD, look_of

# How firmly the text ties a value to a name.
LITERAL = 0  # In quotes or in a shell assignment, where only the value itself can stand.
STATED = 1  # After a sign, to the end of the line. It may be a variable or a description.
LINKED = 2  # After a sign or a verb, in a text that goes on.
NEARBY = 3  # Somewhere in the same sentence or structure.

_NEVER = RANDOM + 1
# For each kind of name, the least look that makes a secret at each of those four.
_LEAST = {
    "password": (IDENTIFIER, WORD, NUMBERED, COINED),  # DB_PASSWORD
    "secret": (IDENTIFIER, WORD, NUMBERED, COINED),  # client_secret, API key
    "pass": (WORD, NUMBERED, COINED, RANDOM),  # By itself, as often a verb.
    "login": (PHRASE, PHRASE, NUMBERED, COINED),  # credentials: as often the place where they are.
    "token": (PHRASE, PHRASE, PHRASE, RANDOM),  # token, MAPS_KEY: often something else.
    "key": (RANDOM, RANDOM, RANDOM, _NEVER),  # key, signature: nearly always something else.
    "pin": (NUMBERED, NUMBERED, NUMBERED, _NEVER),
}
_UUID_DASHES = (8, 13, 18, 23)


def is_secret(kind: str, tie: int, value: str) -> bool:
    if not kind:
        return False
    if kind == "pin":
        return value.isdigit() and 4 <= len(value) <= 12 and tie != NEARBY
    if kind != "password" and len(value) < (8 if value.isdigit() else 5 if tie == LITERAL else 6):
        return False
    if (kind == "key" or tie == NEARBY) and _is_id(value):
        return False
    if kind == "key" and len(value) < 20 and value in (value.lower(), value.upper()):
        return False
    return look_of(value) >= _LEAST[kind][tie]


@lru_cache(maxsize=1024)
def kind_of(name: str, previous: str = "") -> str:
    """A key of `_LEAST`, or "" if the name is not a secret's. `previous` is the word before it in prose."""
    for foreign, kind in (("foreign password", "password"), ("foreign secret", "secret")):
        if not name.isascii() and name.lower().endswith(tuple(words(foreign))):
            return kind
    said = [part for word in words_in(name) if word.isalpha() for part in _unglued(word)]
    heads = [index for index, word in enumerate(said) if _is_head(word)]
    if not heads or name in words("harmless name"):
        return ""
    index = heads[-1]
    after = [word for word in said[index + 1 :] if word not in words("qualifier")]
    if not words("about").isdisjoint(after) or (index and said[0] in words("predicate")):
        return ""
    modifier = said[index - 1] if index else previous.lower()
    kind = _kind(_singular(said[index]), modifier, is_joined=index > 0, is_constant=name.isupper())
    # In `API_KEY_MAPS` the last word is an owner, and in `TOKEN_ISSUER` it is what the name is about.
    return {"password": "pass", "secret": "token", "token": "key"}.get(kind, "") if after else kind


def _kind(head: str, modifier: str, *, is_joined: bool, is_constant: bool) -> str:
    if modifier in words("referring"):
        return ""
    if head in words("password"):
        return "password"
    if head == "secret":
        return "secret"
    if modifier in words("other sense"):
        return ""
    is_unlocking = modifier in words("unlocking")
    if head == "pass":
        if is_joined or is_unlocking:
            return "password"
        return "pass" if modifier in ("", "the", "and", "with", "my") else ""
    if head == "pin":
        return "pin"
    if head == "key":
        return "secret" if is_unlocking else "token" if is_joined and is_constant else "key"
    if head == "token":
        return "secret" if is_unlocking or (is_joined and is_constant) else "token"
    if head in ("sig", "signature") or (head == "pat" and not is_constant and not is_joined):
        return "key"
    if is_joined and is_constant:
        return "secret"
    return "login" if head.startswith("cred") else "token"


def _is_head(word: str) -> bool:
    return _singular(word) in words("password") or _singular(word) in words("noun")


def _singular(word: str) -> str:
    return word if word.endswith(("ss", "sses")) else word.removesuffix("s")


def _unglued(word: str) -> list[str]:
    """`pgpassword` and `apikey` are two words each, but `bypass` and `monkey` are not."""
    for head in ("password", "passwd", "secret", "token", "pwd", "pass", "key", "pw"):
        start = word.removesuffix(head)
        if start not in ("", word) and (len(head) > 4 or start in words("unlocking")):
            return [start, head]
    return [word]


def _is_id(value: str) -> bool:
    """A commit's hash or a UUID, which is a key only where a name says so firmly."""
    if len(value) == 36:
        return all(value[index] == "-" for index in _UUID_DASHES)
    return len(value) in (7, 8, 40) and not value.lower().strip("0123456789abcdef")
