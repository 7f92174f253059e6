"""Values that the name beside them calls a secret, in code, in a settings file or in a sentence."""

import re
from collections.abc import Iterator

from agent_recall_core.text.secrets.values import Span, has_both_cases, is_mixed, is_random, is_stand_in

_PASSWORDS = (
    "pass(?:word|wd|phrase|wort|e)?|pwd?|psk|mnemonic|密码|密碼|口令|パスワード|비밀번호|пароль|contraseña"
)
_KEYS = "secret|token|(?:api|access|account|private)[ _-]?key|credentials?|密钥|秘钥|令牌|キー|トークン"
_MAYBE_KEYS = "key|auth|salt|sig(?:nature)?"
_NAME = re.compile(rf"(?P<password>{_PASSWORDS})|(?P<key>{_KEYS})|{_MAYBE_KEYS}")
_REST_OF_NAME = r"(?P<rest>(?:[_.-][A-Za-z0-9]{1,12}+|[A-Z][a-z]{1,20}|\d{1,3}){0,3}+)(?![A-Za-z])"
_LINK = (
    r"""[\\"'`*\]]{0,4}+(?:"""
    r"(?:: ?[&\w]{2,12})?[ \t]{0,40}+(?P<sign>[:?]=|=>|<-|[:=：])[*]{0,2}"  # A type may come first.
    r"""|(?P<pair>(?<=["']),|["']? value=|\s{1,40}value:|</key>\s{0,40}<string>|>|\()"""
    r"|(?P<verb>(?: (?:for|of|on) [\w .@-]{1,30}?| \([\w -]{1,30}\))?"
    r" (?:is|was|to|ist|lautet|est|es)(?: now)?:? | ?(?:[是为は는]|[换改设][成为])：?)"
    r"|[ |])[ \t|]{0,40}+(?:(?<=[:：])\s{1,4}(?=\S{20,4000}+(?:\n|$)))?"
)
_VALUE = (
    r"""(?P<quote>\\?["'`])?"""
    r"""(?P<value>(?(quote)[^"'`\n]{5,4000}[^"'`\n\\]|(?:(?!&\w+=|;[\w ]+=|</|\\n)[!#-&(-_a-~]){6,4000}+))"""
)
_ASSIGNMENT = _REST_OF_NAME + _LINK + _VALUE
_NAMED_AFTER = r"(?a)(?<![\w-])([\w-]{20,200})[\"'`]? (?:as|is) (?:the|my|our|your) (?:\w{1,20} ){0,2}$"

_SHORT = 100

_ABOUT_A_SECRET = (
    r"(?i)file|path|dir|ur[il]|name|id$|ids$|type|count|len|limit|field|env$|ref$|arn|expir|ttl|time|at$|"
    r"policy|reset|stdin|prefix|header|hash|version|usage|endpoint|method|mode|provider|label|input|error"
)
_OTHER_KINDS = (
    r"(?:cache|primary|foreign|sort|partition|idempotency|public|publishable|pub|object|s3|row|host|site|"
    r"routing|dedup\w{0,8}|page|next|continuation|correlation|gpg|redacted|\d:)[ _-]?$"
)


def find(text: str, lowered: str) -> Iterator[Span]:
    done = 0
    for name in _NAME.finditer(lowered):
        if name.start() < done or not _names_a_secret(text, name):
            continue
        assignment = re.compile(_ASSIGNMENT).match(text, name.end())
        if assignment and re.search(_ABOUT_A_SECRET, assignment["rest"]):
            continue
        if span := (assignment and _assigned(name, assignment)) or _before(text, name):
            done = span[1]
            yield span
        elif assignment and len(assignment["value"]) > _SHORT:
            done = assignment.end() - _SHORT  # Or each name inside it would read all the rest again.


def _names_a_secret(text: str, name: re.Match[str]) -> bool:
    """Not `bypass`, `monkey` or `cache_key`."""
    before = text[max(name.start() - 16, 0) : name.start()]
    is_inside_a_word = before[-1:].isalpha() and before.isascii() and text[name.start()].islower()
    is_short = len(name[0]) <= 5 and name[0] != "token" and name[0].isascii()
    return not (is_inside_a_word and is_short) and not re.search(_OTHER_KINDS, before.lower())


def _assigned(name: re.Match[str], assignment: re.Match[str]) -> Span | None:
    value = assignment["value"] if assignment["quote"] else assignment["value"].rstrip(".,;)]}\\|")
    if len(value) < 6 or is_stand_in(value):
        return None
    is_secret = (
        _is_password(name, assignment, value) if name["password"] else _is_key(name, assignment, value)
    )
    return (assignment.start("value"), assignment.start("value") + len(value)) if is_secret else None


def _is_password(name: re.Match[str], assignment: re.Match[str], value: str) -> bool:
    """Tell a password from a variable that holds one, and from "the password is hashed"."""
    text, sign, quote = assignment.string, assignment["sign"], assignment["quote"]
    lead = text[max(name.start() - 24, 0) : name.start()]
    if name[0] in ("pass", "passe", "pw") and not re.search(r"(?:[_.-]|\bde )$|[a-z]$", lead):
        return (
            bool(sign or assignment["verb"])
            and is_mixed(value)
            and not value.istitle()
            and not text[name.start()].isupper()
        )
    if re.search("(?i)passw|pwd", value) and not is_mixed(value):
        return False
    is_flag = re.search(r"(?<![\w-])--[a-z-]*$", lead) is not None
    is_set = text[assignment.start("value") - 1] == "=" or is_flag or bool(quote and sign)
    if is_set or (quote and text[name.start() : name.end()].isupper()):
        return " " not in value or not value[0].isupper()  # A label or a message.
    if not (sign or assignment["verb"] or assignment["pair"]):
        return (
            is_mixed(value)
            and bool(quote or has_both_cases(value) or not name[0].isascii())
            and not re.search("[/(=]", value)
        )
    if re.fullmatch(r"[A-Za-z]+\d*([-_ ][a-z]+\d*)+|(?i:argon|sha|pbkdf|base|utf|aes)[\w-]*", value):
        return False
    # After a colon, prose goes on and a setting ends its line.
    ends_line = sign == ":" and text[assignment.end() : assignment.end() + 1] in ("", "\n")
    is_drawn = len(value) >= 10 and is_random(value)
    return is_mixed(value) or value.isdigit() or is_drawn or (ends_line and len(value) >= 10)


def _is_key(name: re.Match[str], assignment: re.Match[str], value: str) -> bool:
    if " " in value or re.search(r"\.[a-z]{2,4}$", value):
        return False
    if name["key"] and (assignment["sign"] or assignment["verb"]):
        is_set = assignment["quote"] or assignment.string[assignment.start("value") - 1] == "="
        return (
            (
                len(value) >= 12
                and is_mixed(value)
                and not re.fullmatch(r"[a-z]+\d?([-_.][a-z]+\d{0,3})+", value)
            )
            or (len(value) >= 16 and is_random(value))
            or (len(value) >= 20 and bool(is_set) and value.isalpha())
        )
    if not re.fullmatch(r"[\w+/=%:.~-]+", value):
        return False
    longest = max(re.split("[_:.-]", value), key=len)
    is_uuid = len(value) == 36 and value.count("-") == 4
    return len(value) >= 20 and (len(longest) >= 16 or is_uuid or has_both_cases(value)) and is_random(value)


def _before(text: str, name: re.Match[str]) -> Span | None:
    """As in "use … as the API key"."""
    start = max(name.start() - 260, 0)
    if name["password"] or name["key"]:
        found = re.compile(_NAMED_AFTER).search(text, start, name.start())
        return found.span(1) if found and is_random(found[1]) else None
    return None
