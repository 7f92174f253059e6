"""The one way in which importers open a file, so that none of them opens a secret."""

import os
import re
import stat
from typing import Any

from agent_recall_bootstrap.lenient import json_object
from agent_recall_core.plugins import decode_text

_SECRET_NAME = (
    r"\.env(?:rc)?(?:[._-].*)?|.*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars)"
    r"|\.?(?:credentials?|secrets?|passwords?)(?:\..*)?|.*(?:credential|secret|service.?account).*\.json"
    r"|id_(?:rsa|dsa|ecdsa|ed25519).*|[._](?:netrc|npmrc|pypirc|pgpass|git-credentials|htpasswd)|auth\.json"
)
_NOT_TEXT = "it is not UTF-8 or UTF-16 text; save it as UTF-8"
_NULS_AND_COLOURS = r"\0|\x1b\[[0-9;]*m"
_SECRET_FOLDERS = frozenset({".ssh", ".aws", ".gnupg", ".kube", ".secrets"})


class UnreadableError(Exception):
    """Says why, in words that can follow the file's name."""


def check(path: str) -> int:
    """The size of a file that may be opened. A link counts as what it leads to."""
    try:
        real = os.path.realpath(path)
        if _is_secret(path) or _is_secret(real):
            raise UnreadableError("it may hold secrets, so it was not opened")
        if _suffix(path) != _suffix(real) and _suffix(real) not in (".md", ".mdc"):
            raise UnreadableError("it is a link to another kind of file")
        status = os.stat(real)
    except OSError as error:
        raise UnreadableError(f"it cannot be read ({error.strerror})") from None
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
        raise UnreadableError("it is not a file")
    return status.st_size


def read_text(path: str, megabytes: int = 1) -> str:
    if check(path) > megabytes << 20:
        raise UnreadableError(f"it is larger than {megabytes} MB")
    try:
        with open(path, "rb") as file:
            document = decode_text(file.read(), errors="replace")
    except OSError as error:
        raise UnreadableError(f"it cannot be read ({error.strerror})") from None
    # A cut breaks a character or two. More means another encoding, or no text at all.
    if document.count("\0") + document.count("\ufffd") > min(3 + len(document) / 10, len(document) / 2):
        raise UnreadableError(_NOT_TEXT)
    return re.sub(_NULS_AND_COLOURS, "", document)


def text_or_nothing(path: str) -> str:
    """For a file that only adds detail."""
    try:
        return read_text(path)
    except UnreadableError:
        return ""


def json_or_nothing(path: str) -> dict[str, Any]:
    return json_object(text_or_nothing(path))


def _is_secret(path: str) -> bool:
    *folders, name = path.lower().split(os.sep)
    return bool(re.fullmatch(_SECRET_NAME, name)) or not _SECRET_FOLDERS.isdisjoint(folders)


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
