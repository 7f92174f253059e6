"""Keys that can be told wherever they stand."""

import re
from collections.abc import Iterator

from agent_recall_core.text.secrets.values import Span, has_both_cases, is_random, is_worded

_RUN = re.compile(r"(?a)(?<![\w+/-])[\w+/-][\w.:~+/=%-]{19,}+")
_LOWER_CASE_WORDS = r"(?:[a-z]{0,19}+[_.:=/-])*+[a-z]{0,19}"
_FORMATS = "|".join(
    (
        r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{16,20}\b|AKID[A-Za-z0-9]{32}\b",
        r"(?:gh[pousr]_|[sr]k_(?:live|test)_|whsec_)[A-Za-z0-9]{16,}",
        r"(?:npm|hf|gsk|r8|lin_api)_[A-Za-z0-9]{30,}",
        r"sk-(?:(?:ant|proj)-|(?=[\w-]{0,200}[0-9A-Z])|(?=[a-z]{20}))[\w-]{16,}",
        r"(?:xox[a-z]|xapp)-[A-Za-z0-9-]{10,}",
        r"(?:gl(?:pat|rt|dt|ptt|cbt|oas|ft)-|glsa_|github_pat_|dckr_pat_|sb_secret_|sbp_|tskey-)[\w.-]{16,}",
        r"(?:AIza|pypi-Ag|GOCSPX-|ya29\.|hv[sbr]\.|ATATT3|ATBB|PMAK-|NRAK-|AGE-SECRET-KEY-|sq0...-)[\w=-]{22,}",
        r"(?:shp(?:at|ca|pa|ss)_|do[opr]_v1_|rubygems_|sntryu_|pul-|dapi|SK)[0-9a-f]{32,}|[0-9a-f]{32}-us\d\d?\b",
        r"sha256~[\w-]{43}|AVNS_[\w-]{19}|npg_[A-Za-z0-9]{12}\b|nsec1[a-z0-9]{58}|dt0c01\.[A-Z0-9.]{80,}",
        r"A{20}[\w%]{60,}|ATCTT3[\w=-]{100,}",
        r"SG\.[\w-]{16,}\.[\w-]{16,}",
        r"(?<!_)eyJ[\w-]{8,}+\.[\w-]*+(?:\.[\w-]{8,}+){1,3}",  # A JSON web token.
        r"oy2[a-z0-9]{43}\b|(?:pat-[a-z]{2}\d|HRKU|api|access-[a-z]{4,12})-[0-9a-f-]{36}",
        r"\d{8,10}:AA[\w-]{30,}",  # Telegram.
        r"[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,38}(?![\w-])",  # Discord.
        r"[\w~.-]{3}\dQ~[\w~.-]{31,34}",  # Microsoft Entra.
    )
)
_KNOWN = rf"(?a)(?<![A-Za-z0-9])(?<![A-Za-z0-9]-)(?:{_FORMATS})"
# Any other key is a long random string, with or without a vendor's label before it.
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


def find(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        if not re.fullmatch(_LOWER_CASE_WORDS, run[0]):
            yield from (match.span() for match in re.compile(_KNOWN).finditer(text, *run.span()))
            strings = re.compile(_STRING).finditer(text, *run.span())
            yield from (match.span() for match in strings if _is_key(match[0][:200]) and not _is_data(match))


def _is_key(string: str) -> bool:
    if re.match(_PUBLIC, string):
        return False
    if labelled := re.fullmatch(_LABELLED, string):
        # In one case only it may be a hash, so the label decides. A word and a hyphen make a name.
        label = labelled["label"].lower().replace("_", " ")
        is_abbreviated = label.find(" ") <= 5 or is_random(label) or labelled["label"].isupper()
        is_vendors = "-" not in label and is_abbreviated and not re.search(_ID_LABEL, label)
        if is_random(labelled["body"]) and (is_vendors or re.search(_KEY_LABEL, label)):
            return True
    pieces = re.split("[_+/.-]", string)
    drawn = "".join(piece for piece in pieces if has_both_cases(piece))
    rarer_case = min(sum(map(str.isupper, drawn)), sum(map(str.islower, drawn)))
    is_long = len(string) >= 32 or (len(drawn) >= 24 and len(pieces) > 1)
    unlabelled = re.sub(r"^(?:[a-z]+[_-])+(?=.)", "", string)
    is_unbroken = len(drawn) >= 14 and len(pieces) <= 3 + len(string) / 8 and max(map(len, pieces)) >= 10
    return (
        is_long
        and is_unbroken
        and rarer_case > len(drawn) / 8
        and is_random(drawn)
        and not is_worded(unlabelled)
    )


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
