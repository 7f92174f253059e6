"""Keys of no known format, which are told by being long and random."""

import re
from collections.abc import Iterator

from agent_recall_core.text.secrets.catalog import Span
from agent_recall_core.text.secrets.spelling import is_random

# A long string, with or without a vendor's label before it.
_STRING = r"(?a)(?<![\w+/-])(?:[\w+/-]{12,40}+\.(?:\w{1,12}+\.)?)?[\w+/-]{27,}+(?:\.[\w-]{12,}+)*+=*"
_LABELLED = (
    r"(?P<label>(?:[A-Za-z][A-Za-z0-9]{0,11}[_-]){1,3})(?:[0-9a-f]{16}_)?"
    r"(?P<body>[a-z0-9]{32,}|[A-Z0-9]{32,}).*"
)
_KEY_LABEL = r"key|api|\bpat\b|token|secret|\b\w?sk\b|live"
_ID_LABEL = r"\b(?:id|resp|msg|req|run|evt|file|call|rs|trace|span|job|task|build|commit|cache|tmp|test)\b"
_PUBLIC = (
    r"(?:pk|pub|sha\d+|nonce|chatcmpl|toolu|msg|req|call|asst|thread|user|org"
    r"|cs|price|pi|evt|ch|cus|in|pm|prod|txn|seti|sub)[_-]|(?://)?Qm|_Z|ABCD|abcd|MIGf|MIIBIj"
)
# What stands just before a random string that is no secret.
_ANNOUNCED = (
    r"(?i)(?:\bid|_id|(?-i:I[dD])|hash|sha\d*|h1|md5|sum|digest|integrity|etag|cursor|nonce|verification|"
    r"address|wallet|sheet|folder|sitekey|; p|"
    r"public\W?key|fingerprint|page_?token|base64,|ssh-\w+|nistp\d+)(?:-\d)?(?: is)?\W{0,5}$|://[^\s?]*$|\?\S*$"
)
_FILE_SUFFIX = r"(?:\.\d)?\.[a-z]{1,5}\d?(?!\w|\.\w)"
_ENCODED_LINE = r"\s*[A-Za-z0-9+/]{60,76}\s*"
_WORD = r"(?:(?<![A-Za-z])[a-z]|[A-Z])(?:(?<=[AEIOUaeiou])|(?=[a-z]{0,2}[aeiouy]))[a-z]{2,}"
# One random key in 500 scores higher, as do nearly all paths and names in code.
_WORDED = 0.84


def find(text: str) -> Iterator[Span]:
    for string in re.finditer(_STRING, text):
        start = string[0][:200]
        if (
            (_has_both_cases(start) or any(map(str.isdigit, start)))
            and _is_key(start)
            and not re.match(_PUBLIC, start)
            and not _is_data(string)
        ):
            yield string.span()


def _is_key(string: str) -> bool:
    if labelled := re.fullmatch(_LABELLED, string):
        # In one case only it may be a hash, so the label decides. A word and a hyphen make a name.
        label = labelled["label"].lower().replace("_", " ")
        is_abbreviated = label.find(" ") <= 5 or is_random(label) or labelled["label"].isupper()
        is_vendors = "-" not in label and is_abbreviated and not re.search(_ID_LABEL, label)
        if is_random(labelled["body"]) and (is_vendors or re.search(_KEY_LABEL, label)):
            return True
    pieces = re.split("[_+/.-]", string)
    drawn = "".join(piece for piece in pieces if _has_both_cases(piece))
    rarer_case = min(sum(map(str.isupper, drawn)), sum(map(str.islower, drawn)))
    is_long = len(string) >= 32 or (len(drawn) >= 24 and len(pieces) > 1)
    unlabelled = re.sub(r"^(?:[a-z]+[_-])+(?=.)", "", string)
    is_unbroken = len(drawn) >= 14 and len(pieces) <= 3 + len(string) / 8 and max(map(len, pieces)) >= 10
    is_mixed = rarer_case > len(drawn) / 8
    return is_long and is_unbroken and is_mixed and is_random(drawn) and not _is_worded(unlabelled)


def _is_data(string: re.Match[str]) -> bool:
    """Whether it is an id or a hash, part of an address or a file's name, or a line of a certificate."""
    text, start, end = string.string, *string.span()
    before = text[max(start - 200, 0) : start]
    is_in_block = not before.rpartition("\n")[2].strip() and re.fullmatch(_ENCODED_LINE, string[0])
    return bool(
        re.search(_ANNOUNCED, before)
        or re.match(_FILE_SUFFIX, text[end : end + 10])
        or (is_in_block and re.search(r"(?:-----|[A-Za-z0-9+/]{60})\s+$", before))
    )


def _is_worded(value: str) -> bool:
    """A finer test, for `xmlSecAes128CbcGetKlass`: much of it is words, of letters that English favours."""
    letters = re.sub("[^a-z]", "", value.lower())
    favour = sum(map(letters.count, "aeiorstnlc")) - sum(map(letters.count, "qxzjwkvy"))
    return sum(map(len, re.findall(_WORD, value))) / len(value) + favour / (len(letters) or 1) > _WORDED


def _has_both_cases(value: str) -> bool:
    """Hashes and UUIDs have one."""
    return value not in (value.lower(), value.upper())
