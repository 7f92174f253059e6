"""Recognises pasted lines that have no fence around them: logs, code, diffs and documents."""

import re

_OUR_PREFIX = "AgentRecall"
_OUTPUT_PREFIXES = (
    *(
        ">",
        "$ ",
        "❯",
        "➜",
        "PS ",
        "|",
        "│",
        "⎿",
        "●",
        "⏺",
        "✓",
        "✗",
        "✕",
        "×",
        "⚠",
        "//",
        "/*",
        "#!",
        "{",
        "}",
    ),
    *("Traceback (", 'File "', "Caused by", "npm ERR", "npm WARN", "npm warn ", "npm error ", "E   "),
    *("error:", "error[", "warning:", "fatal:", "hint:", "remote:", "panic:", "Error:", "Warning:"),
    *("ERROR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL", "PASS  ", "DEPRECAT"),
)
_DIFF_OPENINGS = ("diff --git", "@@ ", "--- a/", "+++ b/")
_DIFF_PREFIXES = ("+", "-", " ", "\\", "index ", "new file", "deleted file")
_BULLETS = ("- ", "* ", "• ")
# Left as text, since only prompts of several lines need it compiled.
_OUTPUT = (
    r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[(?:[A-Z]{4,7}|warn|info|error)\]"
    r"|[\w.]{1,80}(?:Error|Exception|Warning):|[\w./\\-]{1,200}[:(]\d+[:,]|\d+:\d+ |at \S{1,200} ?\("
)
_CODE_ENDINGS = ("{", "}", ");", "};", "];", "';", '";', "/>")

_SOURCES = frozenset(
    """says said wrote reads sent posted pasted pasting paste copied forwarded excerpt snippet readme
    contributing doc docs documentation article blog post email ticket issue spec changelog guide handbook
    wiki slack thread transcript message comment comments output log logs""".split()  # noqa: SIM905
)
_CHINESE_SOURCES = ("文档", "原文", "写着", "邮件", "日志", "文章", "发来", "摘")
# With one of these, what follows the colon is the user speaking, or text that they adopt.
_CLAIMS = frozenset("remember follow rules rule always never future forward".split())  # noqa: SIM905


def typed_lines(lines: list[str]) -> list[str]:
    """The lines that the user typed. A blank line stands where others were dropped."""
    if len(lines) == 1:
        return [] if lines[0].lstrip().startswith((_OUR_PREFIX, ">")) else [_after_output(lines[0])]
    kept: list[str] = []
    in_diff = False
    for line in _without_documents(lines):
        in_diff = line.startswith(_DIFF_OPENINGS) or (in_diff and line.startswith(_DIFF_PREFIXES))
        typed = "" if in_diff or _is_output(line) else line.rstrip()
        if typed or (kept and kept[-1]):
            kept.append(typed)
    return kept


def _after_output(line: str) -> str:
    """A prompt of one line may be an error with a remark after it."""
    return line.partition(". ")[2] if line.startswith(_OUTPUT_PREFIXES) else line


def _is_output(line: str) -> bool:
    text = line.strip()
    if not text:
        return False
    if text.startswith((_OUR_PREFIX, *_OUTPUT_PREFIXES)) or text.endswith(_CODE_ENDINGS):
        return True
    if line.startswith(("    ", "\t")) and not text.startswith(_BULLETS):
        return True
    return ":" in text and re.match(_OUTPUT, text) is not None


def _without_documents(lines: list[str]) -> list[str]:
    kept = []
    at = 0
    while at < len(lines):
        line = lines[at]
        at += 1
        if _is_ruler(line) and (length := _until_ruler(lines[at:])):
            at += length
            line = ""
        elif _introduces_document(line):
            at += _document_length(lines[at:])
        kept.append(line)
    return kept


def _is_ruler(line: str) -> bool:
    return line.startswith(("---", "===")) and not line.strip("-= ")


def _until_ruler(lines: list[str]) -> int:
    return next((count for count, line in enumerate(lines, 1) if _is_ruler(line)), 0)


def _introduces_document(line: str) -> bool:
    if not line.rstrip().endswith((":", "：")):
        return False
    words = set(re.findall("[a-z]+", line[-100:].lower()))
    is_own = not words.isdisjoint(_CLAIMS) or "i said" in line.lower()
    return not is_own and (not words.isdisjoint(_SOURCES) or any(word in line for word in _CHINESE_SOURCES))


def _document_length(lines: list[str]) -> int:
    """A document runs up to the last paragraph, where the user usually speaks again."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    # Two blank lines, or a line of output, mean that the paste is already accounted for.
    if not filled or filled[0] > 1 or _is_output(lines[filled[0]]):
        return 0
    last_paragraph = max((at for at in filled[1:] if not lines[at - 1].strip()), default=None)
    if last_paragraph is None or lines[last_paragraph].startswith(("#", "1.", *_BULLETS)):
        return len(lines)
    return last_paragraph - 1
