"""The value that code, a command or a settings file gives to a name."""

import re

from agent_recall_core.text.secrets.mention import Candidate, Mention, Value
from agent_recall_core.text.secrets.names import LINKED, LITERAL, NEARBY, STATED

_SIGN = (
    r"""[\\"'`*\])]{0,4}+(?:(?:: ?&?| )[\w\[\]]{2,12}(?= = ?["']))?[ \t]{0,40}+"""  # A type may come first.
    r"""(?P<sign>[:?]=|=>|<-|:-|[!=]==?|[:=：]|(?:\|\||\?\?|or)(?= ["']))(?:\*\*)?[ \t]{0,40}+"""
    r"""(?:(?:!!|(?<= )&)\w{1,20} )?(?:(?:\[\]byte\(|[A-Z][\w:]{1,20}\(|[bru@])(?=["']))?"""
)
_ELEMENT = r"""(?:"|(?: [\w:]{1,20}="[^"\n]{0,60}"){1,3})?>\s{0,40}([^<>\s][^<>\n]{0,200}?)\s{0,40}</"""
_SETTER = r"""(?i)(?:env\w*|define|put|set\w*|get|fill|type|fetch|config|add\w*)\( ?["'][\w.#]*\Z"""


def values(name: Mention) -> list[Candidate]:
    """Nothing if the name stands in no such syntax."""
    if name.name == "Secret" and name.before.endswith("kind: "):
        from agent_recall_core.text.secrets import nesting

        return nesting.manifest_values(name)
    after = name.after.lstrip("\\\"'`*])")
    if after.startswith((".", "/")):
        return []
    if any(mark in name.after for mark in ":=：|?<") or after.startswith(" or "):
        if sign := re.compile(_SIGN).match(name.text, name.end):
            return _assigned(name, sign)
        if "</" in name.after and (element := re.match(_ELEMENT, name.after)):
            return [(name.end + element.start(1), name.end + element.end(1), LITERAL)]
    if name.name.startswith("--") and (comma := re.match(r"""["'], ?(?=["'])""", name.after)):
        return [Value(name.text, name.end + comma.end()).tied(LITERAL)]
    if name.name.startswith("-") and name.after.startswith(" "):
        value = Value(name.text, name.end + 1)
        is_last = not value.rest.strip() or value.rest.startswith((" -", " \\", " |", " &", "`"))
        return [value.tied(LITERAL if value.is_quoted else STATED if is_last else LINKED)]
    return _argument(name) or _paired(name)


def _assigned(name: Mention, sign: re.Match[str]) -> list[Candidate]:
    value = Value(name.text, sign.end())
    opener = name.text[sign.end() : sign.end() + 4].partition("\n")[0].strip()
    if not opener.strip("|>+-") or opener[0] in "[{":
        from agent_recall_core.text.secrets import nesting

        return nesting.values_under(name, sign.end())
    if value.is_quoted:
        # In `grep "password=" src "x"` the quote closes the name's own string.
        is_closing = name.before.endswith(name.text[sign.end()]) and sign[0] == sign["sign"]
        return [value.tied(LINKED if is_closing or sign["sign"].endswith("==") else LITERAL)]
    tie = _tie_of_bare(name, sign, value)
    if tie == LINKED and sign["sign"] in ":：" and not name.before.endswith(('"', "'")):
        from agent_recall_core.text.secrets import sentences

        return [value.tied(tie), *sentences.values(name)]
    return [value.tied(tie)]


def _tie_of_bare(name: Mention, sign: re.Match[str], value: Value) -> int:
    """An unquoted value may be a variable, or the first word of a description."""
    is_tight = sign[0] in ("=", ":-")
    if is_tight and (name.name.isupper() or name.before.endswith((";", "&", "?"))):
        return LITERAL
    is_code = value.rest.startswith((",", ";", ")", "}", " }", ":")) or sign["sign"].endswith("==")
    if is_code and value.text.isidentifier():
        return LINKED
    ends_line = not value.rest.strip(" \t\r.,。\"'`|") or value.rest.startswith((" #", "，", "\\n"))
    if ends_line and name.name.isupper() and sign["sign"] == ":":
        return LITERAL
    if is_tight and (name.name.startswith("-") or (name.before.endswith(".") and not is_code)):
        return LITERAL  # A flag, or a line of a properties file.
    return STATED if is_tight or ends_line else LINKED


def _argument(name: Mention) -> list[Candidate]:
    """As in `setPassword("…")` and `getenv("PASSWORD", "…")`."""
    if name.after.startswith(('("', "('")):
        is_setter = name.name.lower().startswith(("set", "with", "pass"))
        return [Value(name.text, name.end + 1).tied(LITERAL if is_setter else NEARBY)]
    if name.after.startswith(('",', "',")) and re.search(_SETTER, name.before[-60:]):
        comma = re.match(r""".,\s*(?:default=)?(?=["'])""", name.after)
        return [Value(name.text, name.end + comma.end()).tied(LITERAL)] if comma else []
    return []


def _paired(name: Mention) -> list[Candidate]:
    around = (name.before + name.after).lower()
    if "value" not in around and "default" not in around and "</key>" not in around:
        return []
    from agent_recall_core.text.secrets import nesting

    return nesting.value_beside(name)
