"""Removes credentials from text before it is written or exported."""

import re
from typing import Any

REDACTED = "[REDACTED-SECRET]"

# Each pattern stands behind words of which one must be in the lower-cased text. Most text holds none of
# them, and then no pattern is compiled or run. Where a pattern has a `secret` group, the rest is kept.
_KEY = r"[A-Za-z0-9_-]"
_START = rf"(?<!{_KEY})"
_PASSWORD_NAMES = ("password", "passwd", "passphrase", "pwd", "_pass", "密码")
_KEY_NAMES = ("secret", "token", "apikey", "api_key", "api-key", "api key", "accountkey", "_key", "密钥")
_PATTERNS = (
    (
        "private",
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
        r"(?:(?:(?!-----)[\s\S])*+-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})*)",
    ),
    ("akia asia", r"(?<![A-Z0-9])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])"),
    ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})"),
    ("sk-", rf"{_START}sk-(?:(?:ant|proj)-|(?={_KEY}{{0,200}}[0-9A-Z])|(?=[a-z]{{20}})){_KEY}{{16,}}"),
    ("k_live_ k_test_ whsec_", rf"{_START}(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{{16,}}"),
    ("xox xapp-", rf"{_START}(?:xox[a-z]|xapp)-[A-Za-z0-9-]{{10,}}"),
    ("npm_ hf_ gsk_ r8_ shpat_ _v1_", rf"{_START}(?:npm|hf|gsk|r8|shpat|do[opr]_v1)_[A-Za-z0-9]{{30,}}"),
    ("glpat- sb_secret_ sbp_ lin_api_", rf"{_START}(?:glpat-|sb_secret_|sbp_|lin_api_){_KEY}{{16,}}"),
    ("aiza pypi-ag gocspx- ya29.", rf"{_START}(?:AIza|pypi-Ag|GOCSPX-|ya29\.){_KEY}{{24,}}"),
    ("sg.", rf"{_START}SG\.{_KEY}{{16,}}\.{_KEY}{{16,}}"),
    ("eyj", rf"{_START}eyJ{_KEY}{{8,}}+\.{_KEY}{{8,}}+\.{_KEY}{{8,}}"),
    (":aa", rf"(?<!\d)\d{{8,10}}:AA{_KEY}{{30,}}"),
    ("hooks.slack /webhooks/", r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<secret>[\w/-]{20,})"),
    ("://", r"://[^\s:/@]{0,100}:(?P<secret>(?![$<{\[]|\d+/)\S{3,200}?)@(?=[\w\[][^\s@/]*(?:[\s/]|$))"),
    ("curl", r"(?<= )(?:-u|--user) +[\"']?[\w.@-]{1,100}:(?P<secret>(?![$<{\[])[^\s\"']{3,})"),
    ("bearer", r"(?i:bearer) +(?P<secret>(?=[\w.~+/-]{0,200}\d|[\w.~+/-]{32})[\w.~+/-]{12,}=*)"),
    ("basic", r"(?i:authorization\W{1,4}basic) +(?P<secret>[A-Za-z0-9+/]{8,}=*)"),
)
_NAMES = (*_PASSWORD_NAMES, *_KEY_NAMES)
_CLUES = (*_NAMES, *" ".join(clues for clues, _ in _PATTERNS).split())
_ASSIGNMENT = (
    rf"(?im)(?P<flag>(?<![\w-])--[a-z-]{{0,20}})?(?P<name>{'|'.join(_NAMES)})(?:_[a-z_]{{1,20}})?[\"'*]{{0,2}}"
    r"(?P<link> {0,20}[:=：]\*{0,2} {0,20}| is |是 ?|(?(flag) |(?!)))(?P<quote>[\"'`])?"
    r"(?P<secret>(?(quote)[^\"'`\n]{6,200}|[!#-&(-_a-~]{5,}[!#-&*+\-/-:<-Z^_a-z~]))"
)
# A variable, a placeholder, a path, an address, a call or an attribute.
_REFERENCE = (
    r"[$<{\[~*%]|\.{0,2}/[a-z]+/|\./|https?:|[\w.]+[(\[]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|[A-Z]+(?:_[A-Z0-9]+)+$"
)


def redact(text: str) -> str:
    lowered = text.lower()
    if not any(map(lowered.__contains__, _CLUES)):
        return text
    for clues, pattern in _PATTERNS:
        if any(clue in lowered for clue in clues.split()):
            text = re.sub(pattern, _blank, text)
    if any(name in lowered for name in _NAMES):
        text = re.sub(_ASSIGNMENT, lambda match: _blank(match) if _is_secret(match) else match[0], text)
    return text


def redact_data(value: Any) -> Any:
    """Redact every string in a value of JSON's types."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, dict):
        return {key: redact_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redact_data(item) for item in value]
    return value


def _blank(match: re.Match[str]) -> str:
    if "secret" not in match.re.groupindex:
        return REDACTED
    return (
        match.string[match.start() : match.start("secret")]
        + REDACTED
        + match.string[match.end("secret") : match.end()]
    )


def _is_secret(match: re.Match[str]) -> bool:
    """Tell `password = hunter22` from `password = os.environ[...]` and "the token is expired"."""
    value, name = match["secret"], match["name"].lower()
    if re.match(_REFERENCE, value):
        return False
    mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    assigned = (
        match["link"] == "=" or bool(match["flag"]) or (bool(match["quote"]) and match["link"] != " is ")
    )
    if name in _PASSWORD_NAMES:
        # After a colon, prose goes on and a setting ends its line.
        ends_line = ":" in match["link"] and match.string[match.end() : match.end() + 1] in ("", "\n")
        is_prose = re.fullmatch(r"[a-z]+\d*(-[a-z]+)+", value)
        return assigned or value.isdigit() or (not is_prose and (mixed or (ends_line and len(value) >= 10)))
    if " " in value or (not mixed and not value.isalpha()):
        return False
    return len(value) >= (20 if name == "_key" or (assigned and not mixed) else 12 if mixed else 32)
