"""Finds the commands that a clause spells out."""

from itertools import takewhile
from typing import NamedTuple

from agent_recall_core.guards.language.cues import DETERMINERS, FILLER, is_light, locate
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary import tools

BRANCHES = word_set("main master develop trunk")
_RUN_VERBS = word_set("use run call execute invoke")
_SCRIPTS = (".sh", ".bash", ".ps1", ".bat")
_WITHOUT_SUBCOMMANDS = word_set("find kill sleep tail head less cd echo ls trash")
# After "go" or "make" these are no subcommands.
_ENGLISH = word_set("commit up down check fix stop start clean clear release issue")
_ALSO_NOUNS = word_set("test build check lint workflow image system audit seed release deploy")
_WITH_DB = ("prisma", "supabase", "flask")
_ANY_PROGRAM = tools.PROGRAMS | tools.AMBIGUOUS_PROGRAMS
_SHELLS = ("sh", "bash", "zsh")


class Spelled(NamedTuple):
    text: str
    span: range

    @property
    def program(self) -> str:
        return self.text.split()[0]

    @property
    def is_bare(self) -> bool:
        return " " not in self.text

    @property
    def patterns(self) -> list[str]:
        return tools.MEANT.get(self.text, self.text).split("; ")


def is_flag(word: Word) -> bool:
    return word.text[0] == "-" and word.text.lstrip("-")[:1].isalnum()


def spelled_commands(words: list[Word]) -> list[Spelled]:
    found, position = [], 0
    while position < len(words):
        parts = _command_start(words, position)
        end = position + 1
        while parts and end < len(words) and not _is_complete(words[position]):
            end += words[end].low == "with" and any(map(is_flag, words[end + 1 : end + 2]))
            end += parts == ["sudo"] and _is_run_with(words[end : end + 2])
            if _is_other_subcommand(parts, words[end : end + 3]):
                parts[-1] += f"|{words[end + 1].low}"
                end += 2
                continue
            if words[end].low == "database" and parts[-1] in _WITH_DB:  # "db" is read as that word
                parts.append("db")
                end += 1
                continue
            if not _continues(parts, words[end]):
                break
            parts.append(words[end].text if is_flag(words[end]) else words[end].low)
            end += 1
        if parts and not _names_its_settings(words[position:][:2]):
            found.append(Spelled(_as_pattern(" ".join(parts)), range(position, end)))
        position = end
    return found


def typed_command(words: list[Word]) -> str:
    """The "sqitch revert" of "never run sqitch revert", which no table knows."""
    verb = locate(words, "run|execute")
    names = [word.low for word in takewhile(_could_be_typed, words[verb.stop :])]
    rest = words[: verb.start] + words[verb.stop + len(names) :]
    if not verb or not 0 < len(names) < 5 or not all(map(is_light, rest)):
        return ""
    if not all(name.isascii() and name.replace("-", "").isalnum() for name in names):
        return ""
    if len(names) == 1:
        return names[0] if names[0].count("-") > 1 and "-to-" not in names[0] else ""
    has_subcommand = names[-1] in tools.SUBCOMMANDS - _ALSO_NOUNS
    is_known = names[0] in tools.PROGRAMS and not names[-1].endswith("s")
    return " ".join(names) if has_subcommand or is_known else ""


def _could_be_typed(word: Word) -> bool:
    return not word.is_stance and word.low not in FILLER


def _names_its_settings(ahead: list[Word]) -> bool:
    """True for "the eslint config", which is a file."""
    return ahead[0].low in tools.CONFIGURED_BY_FILE and bool(locate(ahead[1:], "config"))


def _is_run_with(ahead: list[Word]) -> bool:
    """True for the "with pip" in "sudo with pip"."""
    return len(ahead) > 1 and ahead[0].low in ("with", "for") and ahead[1].low in _ANY_PROGRAM


def _is_other_subcommand(parts: list[str], ahead: list[Word]) -> bool:
    """True for the "or upgrade" in "helm install or upgrade"."""
    is_listed = len(ahead) > 1 and ahead[0].low == "or" and ahead[1].low in tools.SUBCOMMANDS - tools.PROGRAMS
    return (
        is_listed and parts[-1] in tools.SUBCOMMANDS and parts[0] != "git" and all(map(is_light, ahead[2:]))
    )


def _is_complete(word: Word) -> bool:
    return word.is_quoted and " " in word.text


def _command_start(words: list[Word], position: int) -> list[str]:
    word = words[position]
    name = tools.PROGRAM_NAMES.get(word.low, word.low)
    following = words[position + 1] if position + 1 < len(words) else Word(".")
    before = words[max(position - 2, 0) : position]
    first = name.split()[0]
    if first in tools.GIT_SUBCOMMANDS and (" -" in name or _is_git_flag(first, following)):
        return ["git", word.text]
    if _is_complete(word):
        is_prose = not DETERMINERS.isdisjoint(name.split())
        is_known = first in tools.PROGRAMS or (first in tools.AMBIGUOUS_PROGRAMS and not is_prose)
        is_typed = locate(before, "run|execute") or " -" in name or name[:2] == "./"
        return word.text.split() if is_known or is_typed else []
    if word.text.partition("=")[0].isupper() and "=" in name[1:-1]:  # a variable set for any command
        return [word.text, "*"]
    if name == "s3" and following.low in tools.SUBCOMMANDS:
        return ["aws", name]
    if ":" in name[1:-1] and name.partition(":")[0] in tools.SUBCOMMANDS:  # a task such as db:reset
        return ["*", word.text]
    if first in tools.PROGRAMS:
        return name.split()
    if name in tools.AMBIGUOUS_PROGRAMS:
        return [name] if _is_meant_as_program(word, before, following) else []
    if not _is_unknown_program(word, before, following):
        return []
    return ["*", name] if name in tools.SUBCOMMANDS else [word.text]


def _is_git_flag(subcommand: str, flag: Word) -> bool:
    """In "add --force" the verb may well be English."""
    if subcommand == "add":
        return flag.text in ("-A", "--all", "-f")
    return is_flag(flag) or flag.text == "--"


def _is_meant_as_program(word: Word, before: list[Word], following: Word) -> bool:
    if word.is_chinese:
        return False
    is_run = any(each.is_any(_RUN_VERBS) for each in before)
    if (
        word.is_quoted
        or is_flag(following)
        or (word.low == "cd" and locate(before[-1:], "dont|never|no|with"))
    ):
        return True
    if word.low == "just":
        return bool(locate(before[-1:], "use|run|through|with")) and not is_light(following)
    if word.low == "make" and (is_run or locate(before[-1:], "through|with")):
        return not locate([following], "sure|it|a|the")
    return is_run or (
        following.low in tools.SUBCOMMANDS
        and word.low not in _WITHOUT_SUBCOMMANDS
        and following.low not in _ENGLISH
    )


def _is_unknown_program(word: Word, before: list[Word], following: Word) -> bool:
    name = word.low
    if is_flag(word) or is_light(word) or word.is_chinese or not name.isascii() or name[-1] == "/":
        return False
    is_executed = locate(before, "run|execute|call|invoke|launch")
    if (name.endswith(_SCRIPTS) and name[0] not in ".*") or (name.startswith("./") and "." not in name[2:]):
        return not locate(before, "edit|touch|modify|change|delete|in|read")
    if locate(before, "run|execute") and (word.is_quoted or any(sign in name for sign in "./_")):
        return not locate(before[-1:], "in|on|under|against|from")
    takes_flag = is_flag(following) and (is_executed or locate(before[-1:], "never|no|dont|use"))
    return name.endswith("ctl") or (bool(takes_flag) and not locate([word], "pass|add|flag|capital|plain"))


def _continues(parts: list[str], word: Word) -> bool:
    if word.is_chinese or not word.low.isascii():
        return False
    if is_flag(word) or word.low in ("|", "--", ".") or parts[-1] in ("|", "-exec"):
        return True
    if parts[-1] == "-X" and word.low in ("ours", "theirs"):
        return True
    if parts == ["sudo"]:
        return word.low in _ANY_PROGRAM
    if word.low in tools.SUBCOMMANDS and len(parts) < 4:
        is_english = (parts[-1], word.low) == ("test", "run") or (
            word.low == "up" and parts[0] in tools.CONFIGURED_BY_FILE
        )
        return not parts[-1].startswith("-") and not is_english
    if is_light(word) or word.low in ("target", "script", "targets", "scripts"):
        return False
    if parts[-1] in tools.SCRIPT_TAKERS or parts[-1] == "-m" or word.low.isdigit() or ":" in word.low:
        return True
    if parts[0] in ("npx", "bunx", "uvx") and len(parts) == 1:
        return word.low in tools.PROGRAMS
    if parts == ["git"] and word.low in ("log", "show", "status", "blame"):
        return True
    return word.low == "manage.py" or (parts[0] == "git" and word.low in ("origin", *BRANCHES))


def _as_pattern(command: str) -> str:
    parts = [part for part in command.split() if part != "..." and part[0] != "<"]
    if "|" in command and command.rpartition("|")[2].strip() in _SHELLS:
        return "curl|wget | sh|bash|zsh"
    return " ".join(parts[1:] if parts[:2] == ["python", "manage.py"] else parts) or command
