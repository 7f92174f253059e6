"""Recognises a line that a program wrote: a log, a compiler's error, code, or AgentRecall's own output."""

import re

_PREFIXES = (
    *">❯➜|│⎿●⏺✓✗✕×⚠{}╭╰─",
    *("$ ", "PS ", "//", "/*", "#!", "--> ", "= note:", "= help:", "! [", "^^", "~~~"),
    *("Traceback (", 'File "', "Caused by", "npm ERR", "npm WARN", "npm warn ", "npm error ", "E   "),
    *("error:", "error[", "warning:", "fatal:", "hint:", "remote:", "panic:", "Error:", "Warning:"),
    *("ERROR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL", "PASS  ", "DEPRECAT"),
)
_CODE_ENDINGS = ("{", "}", ");", "};", "];", "';", '";', "/>")
# The patterns are left as text, since few prompts need them compiled.
_LOCATED = (
    r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[(?:[A-Z]{4,7}|warn|info|error)\]|\d+ +\|"
    r"|[\w.]{1,80}(?:Error|Exception|Warning):|[\w./\\~:-]{1,200}[:(]\d+[:,]|\d+:\d+ |at \S{1,200} ?\("
    r"|(?:error|warning) [A-Z]+\d+:"
)
_OUR_NAME = "AgentRecall"
_OUR_NOTICE = rf"^\W*{_OUR_NAME}|(?<=[:⎿\"“(] ){_OUR_NAME}|{_OUR_NAME}(?::| +[a-z]+ed\b)"
# Our cards and briefings speak of the user in the third person, or give a memory's id in a fixed place.
_OUR_CARD = (
    r"(?i:rules? from the user|the user's (?:standing )?rule|the user may have stated)"
    r"|^(?:Rule saved \(|Watch for:$)|^(?:\d+\. |- )?\[m[0-9a-f]{10}\]|^ *m[0-9a-f]{10}  "
)
_CARD_SIGNS = ("he user", "Rule saved", "Watch for", "[m", "  ")


def is_output(line: str) -> bool:
    return has_output_prefix(line) or line.rstrip().endswith(_CODE_ENDINGS) or has_location(line)


def has_output_prefix(line: str) -> bool:
    return line.lstrip().startswith(_PREFIXES)


def has_location(line: str) -> bool:
    """Whether it opens with a time, a level, an exception or a place in a file."""
    return any(mark in line for mark in ":|[") and re.match(_LOCATED, line.lstrip()) is not None


def start_of_our_text(line: str) -> int | None:
    """Where in the line a notice, card or briefing of ours begins."""
    if _OUR_NAME in line and (notice := re.search(_OUR_NOTICE, line)):
        return notice.start()
    if any(sign in line for sign in _CARD_SIGNS) and re.search(_OUR_CARD, line):
        return 0
    return None
