"""Reads what a rule spells out: a command, a path, a piece of code or a library's name."""

import re

from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.compile.words import Word, Words

_FLAG = re.compile(r"--?[A-Za-z0-9][\w=.:/-]*|--")
_OPERAND = re.compile(r"[\w.:/@=*~+-]+|\|")
_PATH = re.compile(r"[\w.*~/@{},+\[\]-]+")
_CODE = re.compile(r"[@.]?[A-Za-z_][\w.:]*(?:!?\(\)?|\[[\w, ]*\]|=\w+)?")
_SHELLS = ("sh", "bash")
_SCRIPTS = (".sh", ".py", ".js", ".ts", ".rb", ".ps1", ".mjs")


def is_flag(word: Word) -> bool:
    return bool(_FLAG.fullmatch(word.text))


def command(words: Words, vocabulary: Vocabulary, *, is_run: bool) -> str:
    """The command that all the words spell, or "". `is_run` says that the rule calls it one."""
    parts = [part for word in words for part in word.text.split()]
    if not parts or not all(map(_OPERAND.fullmatch, parts)):
        return ""
    unquoted = [word.text for word in words[1:] if not word.quoted]
    if is_run and parts[-2:-1] in (["make"], ["just"], ["run"]) and not parts[-1].endswith("ly"):
        unquoted = unquoted[:-1]  # A target or a script may have any name.
    if not all(_is_argument(text, vocabulary) for text in unquoted):
        return ""
    if parts[:1] == parts[1:2]:  # Chinese may say "ssh" twice, as the tool and as the act.
        del parts[0]
    program = _program(parts[0], parts[1:], vocabulary, is_quoted=words[0].quoted, is_run=is_run)
    return " ".join([program, *parts[1:]]) if program else ""


def _program(
    text: str, arguments: list[str], vocabulary: Vocabulary, *, is_quoted: bool, is_run: bool
) -> str:
    """What a command's first word stands for, or "" if it may be a word of the sentence."""
    for each in (vocabulary.normalizer.usual(text), text.lower()):
        if vocabulary.is_name("programs", each):
            return each
    first = arguments[0] if arguments else ""
    if first and vocabulary.is_name("everyday_programs", text):
        return text if is_quoted or is_run or "-" in first or vocabulary.is_name("subcommands", first) else ""
    if first.startswith("-") and vocabulary.is_name("git_subcommands", text):
        return f"git {text}"
    if re.fullmatch(r"[A-Z_]{3,}=\w+", text) and not arguments:
        return f"{text} *"
    if text.startswith("--") and len(text) > 2:
        return text
    is_script = text.endswith(_SCRIPTS) or (text.startswith("./") and not text.endswith("/"))
    is_name = is_quoted and bool(re.fullmatch(r"[a-z][a-z\d-]*", text))
    return text if is_run and (is_script or is_name) else ""


def _is_argument(text: str, vocabulary: Vocabulary) -> bool:
    """Outside backticks, an argument must not look like a word of the sentence."""
    if vocabulary.is_name("subcommands", text) or vocabulary.is_name("programs", text) or text in _SHELLS:
        return True
    is_prose = all(part.replace("-", "").isalpha() for part in text.split("/")) and "origin" not in text
    return text.isascii() and (text.startswith("-") or not is_prose)


def path(word: Word, vocabulary: Vocabulary) -> str:
    """The glob for a word that is plainly a path, or ""."""
    text = word.text
    if not _PATH.fullmatch(text) or not text.isascii() or not text.strip("./*"):
        return ""
    if vocabulary.is_name("methods", text):
        return ""
    stem, dot, extension = text.rpartition(".")
    has_extension = bool(dot) and vocabulary.is_name("extensions", extension)
    if has_extension and not stem:
        return f"*{text}"
    parts = text.split("/")
    if len(parts) == 2 and all(map(str.isalpha, parts)) and not word.quoted:  # "web/src", not "try/except"
        return text if any(vocabulary.is_name("folders", part) for part in parts) else ""
    is_path = has_extension or text.startswith((".", "*.")) or ("/" in text and not text.isupper())
    return text if is_path else ""


def code(word: Word, vocabulary: Vocabulary) -> str:
    """The text to look for, if the word can only be code: `os.system()`, `List[str]`, `useMemo`."""
    text = word.text
    if not _CODE.fullmatch(text) or (path(word, vocabulary) and not text.endswith(")")):
        return ""
    is_marked = re.search(r"[a-z]{2}\.[A-Za-z]{2}|\w[(\[=]|!\(|::|^@", text)
    shape = r"^[a-z]+[A-Z]|[a-z]_[a-z]" if word.quoted else r"^[a-z]{3,}[A-Z][a-z]"
    is_identifier = re.search(shape, text) and not text.lower().endswith("case")
    text = re.sub(r"(?<=\[)[A-Z]\]$", "", text)  # The X of `Optional[X]` stands for any type.
    return text.removesuffix(")") if is_marked or is_identifier else ""


def tool(words: Words) -> str:
    """The glob for "the Slack MCP server" or `mcp__slack__post`."""
    said = " ".join(word.text for word in words)
    if server := re.fullmatch(r"([a-z\d-]+) mcp(?: server| tools?)?", said.lower()):
        return f"mcp__*{server[1]}*" if server[1] not in ("any", "other", "new", "that", "this") else ""
    return said if re.fullmatch(r"mcp__[\w*-]+", said) else ""


def name(words: Words, vocabulary: Vocabulary) -> str:
    """The program or library that the words name, or ""."""
    said = " ".join(word.text for word in words).lower()
    for each in (said, vocabulary.normalizer.usual(said)):
        if vocabulary.is_tool(each):
            return each
    return ""
