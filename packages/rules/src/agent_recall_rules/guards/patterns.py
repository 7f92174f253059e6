"""Command patterns, which are written like the commands that they match: `git push --force`."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from agent_recall_rules.guards.globs import matches
from agent_recall_rules.guards.shell.programs import QUOTING_PROGRAMS, SUBCOMMAND_ALIASES, SUBCOMMAND_PROGRAMS

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.shell.command import Command


class Pattern:
    """`[feeder |] [VAR=value] program [words and flags] [!absent word]`"""

    def __init__(self, text: str) -> None:
        feeder, _, own = text.rpartition(" | ")
        words = own.removeprefix("| ").split()
        self.feeder = Pattern(feeder) if feeder.strip() else Pattern("*") if own.startswith("| ") else None
        self.variables: list[str] = []
        while words and "=" in words[0] and words[0][0] != "-":
            self.variables.append(words.pop(0))
        program = words.pop(0) if words and words[0][0] != "-" else "*"
        self.programs = [option.rpartition("/")[2] for option in program.lower().split("|")]
        self.words = words

    def subcommand_of(self, program: str) -> str:
        """Text that the operands of each match hold, where the pattern names a subcommand; or else ""."""
        if program not in SUBCOMMAND_PROGRAMS or not self.words or not self.words[0].isalnum():
            return ""
        return SUBCOMMAND_ALIASES.get(program, {}).get(self.words[0], self.words[0])

    def find(self, call: ToolCall) -> list[Command]:
        index = call.commands_by_program
        found: list[Command] = []
        for program in self.programs:
            names = [name for name in index if self._covers(program, name)] if "*" in program else [program]
            found += [command for name in names for command in index.get(name, ()) if self._fits(command)]
        return found

    def matches(self, command: Command) -> bool:
        return any(matches(program, command.program) for program in self.programs) and self._fits(command)

    def _covers(self, program: str, name: str) -> bool:
        is_mention = program == "*" and name in QUOTING_PROGRAMS and self.words not in ([], ["&"])
        return matches(program, name) and not is_mention

    def _fits(self, command: Command) -> bool:
        return (
            _has_words(command, self.words, anchored=command.program in SUBCOMMAND_PROGRAMS)
            and all(any(matches(wanted, word) for word in command.via) for wanted in self.variables)
            and (self.feeder is None or any(map(self.feeder.matches, command.upstream)))
        )


read_pattern = lru_cache(maxsize=4096)(Pattern)


def carries(command: Command, condition: str) -> bool:
    """Whether a command has these flags and arguments, is this command, or is run through it."""
    words = condition.split()
    if _has_words(command, words, anchored=False):
        return True
    if read_pattern(condition).matches(command) and _is_run_from(words[0], command):
        return True
    via = iter(command.via)
    return all(any(_is_word(wanted, word) for word in via) for wanted in words)


def _is_run_from(program: str, command: Command) -> bool:
    """A program that is named with its folder, as `.venv/bin/pytest` is, must be run from there."""
    if "/" not in program:
        return True
    wanted = "|".join(f"*/{option.lstrip('./')}|*/{option.lstrip('/')}" for option in program.split("|"))
    return any(matches(wanted, f"/{word}") for word in command.via)


def _has_words(command: Command, words: list[str], *, anchored: bool) -> bool:
    position = 0
    for flag, wanted in pairwise(["", *words]):
        if wanted[0] == "!":
            if _has_words(command, wanted.lstrip("!").split(), anchored=False):
                return False
        elif wanted[0] in "-&":
            if not _has_flag(command, wanted):
                return False
        elif wanted[0] == wanted[-1] == "*" and len(wanted) > 2 and "|" not in wanted:
            said = [word for word in command.words + command.via if not word.endswith("=false")]
            if not any(matches(wanted, word) for word in said):
                return False
        elif after := _find_operand(command, wanted, position, anchored=anchored and not position):
            position = after
        elif not any(_is_word(wanted, value) for value in command.values(*flag.split("|"))):
            return False
    return True


def _find_operand(command: Command, wanted: str, start: int, *, anchored: bool) -> int:
    """The position after the first operand that fits, or 0."""
    if anchored:
        wanted = SUBCOMMAND_ALIASES.get(command.program, {}).get(wanted, wanted)
    for position in range(start, len(command.operands)):
        operand = command.operands[position]
        if _is_word(wanted, operand):
            return position + 1
        if anchored and position not in command.maybe_values and not operand.startswith("+"):
            break
    return 0


def _is_word(wanted: str, word: str) -> bool:
    if matches(wanted, word):
        return True
    if "/" in word and len(word) > 1:
        plain = word.removeprefix("./").rstrip("/") or "."
        return matches(wanted.replace("./", "").rstrip("/"), plain) or (
            "." in wanted[1:] and matches(wanted, plain.rpartition("/")[2])
        )
    # A package with its version, as in `left-pad@1` or `flask==3`.
    return matches(wanted, word.partition("@")[0].partition("==")[0].partition(">=")[0] or word)


def _has_flag(command: Command, wanted: str) -> bool:
    names, equals, value = wanted.partition("=")
    for name in names.split("|"):
        if equals:
            if any(matches(value, found) for found in command.flags.get(command.flag_name(name), ())):
                return True
        elif "*" in name:
            if any(matches(name, flag) for flag in command.flags):
                return True
        elif all(_is_set(command, part) for part in command.split_flag(name)):
            return True
    return False


def _is_set(command: Command, flag: str) -> bool:
    return command.flags.get(command.flag_name(flag), ["false"]) != ["false"]
