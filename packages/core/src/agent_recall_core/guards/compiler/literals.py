"""Reads what a rule spells out: a command, a path, a piece of code or a library's name."""

import re

from agent_recall_core.guards.language.words import Word, Words
from agent_recall_core.guards.vocabulary import Vocabulary

_FLAG = re.compile(r"--?[A-Za-z0-9][\w=.:/-]*|--")
_OPERAND = re.compile(r"[\w.:/@=*~+-]+|\|")
_PATH = re.compile(r"[\w.*~/@{},+\[\]-]+")
_CODE = re.compile(r"[@.]?[A-Za-z_][\w.:]*(?:!?\(\)?|\[[\w, ]*\]|=\w+)?")
_SCRIPTS = (".sh", ".py", ".js", ".ts", ".rb", ".ps1", ".mjs")


def is_flag(word: Word) -> bool:
    return bool(_FLAG.fullmatch(word.text))


def command(words: Words, vocabulary: Vocabulary, *, is_run: bool) -> str:
    """The command that all the words spell, or "". `is_run` says that the rule calls it one."""
    parts = [part for word in words for part in word.text.split()]
    if not parts or not all(map(_OPERAND.fullmatch, parts)):
        return ""
    program, *arguments = parts
    is_quoted = words[0].quoted
    unquoted = [word.text for word in words[1:] if not word.quoted]
    is_target = is_run and len(parts) > 1 and parts[-2] in ("make", "just", "run") and parts[-1][-2:] != "ly"
    if not all(_is_argument(text, vocabulary) for text in unquoted[: len(unquoted) - is_target]):
        return ""
    if parts[:1] == parts[1:2]:  # Chinese may say "ssh" twice, as the tool and as the act.
        arguments = arguments[1:]
    name = vocabulary.normalizer.usual(program)
    name = name if vocabulary.is_name("programs", name) else program.lower()
    if vocabulary.is_name("programs", name):
        return " ".join([name, *arguments])
    has_subcommand = arguments and (vocabulary.is_name("subcommands", arguments[0]) or "-" in arguments[0])
    if vocabulary.is_name("everyday_programs", name) and (
        has_subcommand or ((is_quoted or is_run) and arguments)
    ):
        return " ".join([name, *arguments])
    if vocabulary.is_name("git_subcommands", name) and arguments and arguments[0].startswith("-"):
        return " ".join(["git", name, *arguments])
    if re.fullmatch(r"[A-Z_]{3,}=\w+", program) and not arguments:
        return f"{program} *"
    if program.startswith("--") and len(program) > 2:
        return " ".join(parts)
    is_script = program.endswith(_SCRIPTS) or (program.startswith("./") and not program.endswith("/"))
    is_unknown_program = is_quoted and bool(re.fullmatch(r"[a-z][a-z\d-]*", program))
    return " ".join(parts) if is_run and (is_script or is_unknown_program) else ""


def _is_argument(text: str, vocabulary: Vocabulary) -> bool:
    """Outside backticks, an argument must not look like a word of the sentence."""
    if vocabulary.is_name("subcommands", text) or vocabulary.is_name("programs", text):
        return True
    return text.isascii() and (
        text.startswith("-") or text in ("sh", "bash") or not text.replace("-", "").isalpha()
    )


def path(word: Word, vocabulary: Vocabulary) -> str:
    """The glob for a word that is plainly a path, or ""."""
    text = word.text
    if not _PATH.fullmatch(text) or not text.isascii() or not text.strip("./*"):
        return ""
    stem, dot, extension = text.rpartition(".")
    has_extension = bool(dot) and vocabulary.is_name("extensions", extension)
    if has_extension and not stem:
        return f"*{text}"
    is_path = has_extension or text.startswith((".", "*.")) or ("/" in text and not text.isupper())
    return text if is_path else ""


def code(word: Word, vocabulary: Vocabulary) -> str:
    """The text to look for, if the word can only be code: `os.system()`, `List[str]`, `useMemo`."""
    text = word.text
    if not _CODE.fullmatch(text) or (path(word, vocabulary) and not text.endswith(")")):
        return ""
    is_marked = re.search(r"[a-z]{2}\.[A-Za-z]{2}|\w[(\[=]|!\(|::|^@", text)
    is_identifier = word.quoted and re.search(r"^[a-z]+[A-Z]|[a-z]_[a-z]", text)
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
