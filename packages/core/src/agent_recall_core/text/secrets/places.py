"""Places that hold a secret whatever it looks like: in a key block, an address, a header or a command."""

import re
from collections.abc import Iterator

from agent_recall_core.text.secrets.values import Span, is_stand_in

_ARGUMENT = r"""["']?(?P<secret>[^\s"']{4,200})"""
_USER_AND_PASSWORD = r"""["'][^"'\n]{1,100}["'], ?["'](?P<secret>[^"'\n]{6,200})"""
_LATER = r"[^\n|;&]{0,200}? "
# A pattern is compiled only for a text that holds its clue.
_PLACES = (
    (
        "private key",
        r"(?P<secret>-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
        r"(?:(?:(?!-----)[\s\S])*+-----END [A-Z0-9 ]{0,50}-----|(?:(?:\s|\\n)++[A-Za-z0-9+/=]{16,})*+))",
    ),
    ("@", r"://[^\s:/@]{0,100}+:(?P<secret>(?!\d+/)\S{3,200}?)@(?=[\w\[][^\s@/]{0,300}+(?:[\s/]|$))"),
    ("@", r"://(?P<secret>(?=[\w-]{0,200}\d)[\w-]{20,200}+)@"),
    ("hook", r"(?:hooks\.slack\.com/\w{1,20}|/api/webhooks|/IncomingWebhook|/hook)/(?P<secret>[\w/-]{20,})"),
    ("/bot", r"/bot(?P<secret>\d{8,10}:[\w-]{30,})"),
    ("bearer", r"(?i:bearer) ++(?P<secret>(?=[\w.~+/-]{0,200}\d|[\w.~+/-]{32})[\w.~+/|-]{12,}=*)"),
    (
        "authorization",
        r"(?i:authorization\W{1,6}(?:basic|token|bot|api-?key|key|ssws)) ++"
        r"(?![a-z]+\b(?!=))(?P<secret>[\w+/.:-]{8,}=*)",
    ),
    ("curl", rf"""(?<= )(?:-u|--user) {{0,4}}["']?[\w.@/-]{{1,100}}+:(?!\d+\b){_ARGUMENT}"""),
    ("mysql", rf"\bmysql\w{{0,10}}\b{_LATER}-p(?!\d+:){_ARGUMENT}"),
    ("@tcp(", r"\b\w{1,40}:(?P<secret>[^\s:]{3,200}?)@tcp\("),
    (":5432:", r"(?m)^[\w.*-]{1,200}:5432:[\w*-]{1,63}:[\w*-]{1,63}:(?P<secret>\S{4,200})$"),  # .pgpass
    ("auth", rf"[aA]uth ?[=(] ?\(?{_USER_AND_PASSWORD}"),
    ("login(", rf"login\({_USER_AND_PASSWORD}"),
    ("credential", rf"Credentials?\({_USER_AND_PASSWORD}"),
    ("cred", r"\bcred(?:ential)?s(?::| are) \S{1,100}?(?::| / )(?P<secret>(?=\S{0,200}\d)[^\s/]{6,200})"),
    ("sqlcmd", rf"\bsqlcmd\b{_LATER}-P {_ARGUMENT}"),
    ("sqlplus", r"\bsqlplus \w{1,40}/(?P<secret>[^\s@]{4,200})"),
    ("sudo -s", rf"\becho {_ARGUMENT}\W? ?\| ?sudo -S"),
    ("securestring", rf"ConvertTo-SecureString (?:-String )?{_ARGUMENT}\W? -AsPlainText"),
    (
        "password '",
        r"(?i:\b(?:role|user) \S{1,64} (?:[a-z]{1,12} ){0,4}password) '(?P<secret>[^'\n]{4,200})'",
    ),
    ("code=", r"[?&]code=(?P<secret>[\w%.~/-]{20,}=*)"),
    ("private-lines", r"Private-Lines: \d+\s+(?P<secret>(?:[A-Za-z0-9+/=]{4,}+\s)++)"),
    ("sshpass", rf"\bsshpass -p ?{_ARGUMENT}"),
    ("login", rf"\blogin\b{_LATER}-p {_ARGUMENT}"),
    ("redis-cli", rf"\bredis-cli\b{_LATER}-a {_ARGUMENT}"),
    ("login", rf"\blogin\s{{1,20}}\S{{1,100}}+\s{{1,20}}password {_ARGUMENT}[ \t]*+(?:\n|$)"),  # .netrc
    ("pass", rf"(?:\brequirepass |-(?:store|key)pass |-pass(?:in|out)? pass:){_ARGUMENT}"),
    ("identified", r"(?i:identified (?:with \w{1,40} )?by) '(?P<secret>[^'\n]{4,200})'"),
)
_COOKIES = r"cookie\W{0,2}:([^\n]{1,4000})"
_COOKIE = r"=([\w%.+/:-]{20,}=*)"


def find(text: str, lowered: str) -> Iterator[Span]:
    for clue, pattern in _PLACES:
        for match in re.finditer(pattern, text) if clue in lowered else ():
            if not is_stand_in(match["secret"][:200]):
                yield match.span("secret")
    for header in re.finditer(_COOKIES, lowered) if "cookie" in lowered else ():
        yield from (cookie.span(1) for cookie in re.compile(_COOKIE).finditer(text, *header.span(1)))
