"""Finds every command in a script, looking through `sudo`, runners, aliases and nested shells."""

from collections.abc import Iterator
from itertools import takewhile

from agent_recall_rules.guards.shell import programs
from agent_recall_rules.guards.shell.command import Command, Stage
from agent_recall_rules.guards.shell.syntax import MAX_NESTING, split_script
from agent_recall_rules.guards.shell.words import MAX_STEPS, Budget, is_assignment

_MAX_VIA = 64
_MAX_UPSTREAM = 16


class Script:
    """Each layer is a command of its own: `sudo npm ci` gives both `sudo` and `npm`."""

    def __init__(self, text: str, *, powershell: bool = False) -> None:
        if powershell:
            text = text.replace("\\", "/").replace("`\n", " ").replace("`", "")
        self._budget = Budget()
        # Nested scripts are read again, so their total size is capped to keep the work linear.
        self._nested_characters = 3 * len(text) + 4096
        stages, self.tokens = split_script(text, budget=self._budget)
        self.commands = self._read_stages(stages, [], None, 0)

    @property
    def limit_passed(self) -> str:
        if self._budget.ran_out:
            return f"has more than {MAX_STEPS:,} words and operators"
        if any(command.stage.is_too_deep for command in self.commands):
            return f"is nested too deeply ({MAX_NESTING} levels at most)"
        return ""

    def _read_stages(
        self, stages: list[Stage], via: list[str], runner: Command | None, depth: int
    ) -> list[Command]:
        found: list[Command] = []
        for stage in stages:
            commands = stage.commands = list(self._expand(stage.words, stage, via, runner, depth))
            runs_input = commands[0].program in programs.SHELLS or commands[0].program in ("eval", "source")
            feeder = stage.source or (stage.inner if runs_input else None)
            if feeder and feeder.commands:
                upstream = (feeder.commands + feeder.commands[0].upstream)[:_MAX_UPSTREAM]
                for command in commands:
                    command.upstream = command.upstream or upstream
            found += commands
        return found

    def _expand(
        self, words: list[str], stage: Stage, via: list[str], runner: Command | None, depth: int
    ) -> Iterator[Command]:
        start = next((index for index, word in enumerate(words) if not is_assignment(word)), len(words))
        written = words[start] if start < len(words) else ""
        via = [*via, *words[:start], written][-_MAX_VIA:]
        command = Command(_program_name(written), words[start + 1 :], stage, via, runner)
        yield command
        script = _inline_script(command)
        self._nested_characters -= len(script)
        if depth >= MAX_NESTING or (script and self._nested_characters < 0):
            stage.is_too_deep |= bool(script or _inner_words(command))
            return
        if script:
            stages, stage.script = split_script(script, command.directory, depth + 1, self._budget)
            yield from self._read_stages(stages, via, command, depth + 1)
            return
        yield from _respellings(command)
        if inner := _inner_words(command):
            own = command.words[: max(len(command.words) - len(inner), 0)]
            if command.program in programs.DIRECTORY_FLAGS:
                # The inner command's flags say nothing about where the runner sends it.
                placed = Command(command.program, own, stage, via, runner)
                command.directory, command.packages = placed.directory, placed.packages
            yield from self._expand(inner, stage, via + own, command, depth + 1)


def _program_name(written: str) -> str:
    name = written.replace("\\", "/").rpartition("/")[2].lower()
    return (name.partition("@")[0] or name).removesuffix(".exe").removesuffix(".cmd")


def _inline_script(command: Command) -> str:
    if command.program == "eval":
        return " ".join(command.words)
    if command.program == "ssh":
        return " ".join(_wrapped(command)) or command.input
    if command.program not in programs.SHELLS and command.program != "su":
        return ""
    for position, word in enumerate(command.words):
        if word.lower() in ("-command", "/c"):
            return " ".join(command.words[position + 1 :])
        if word.startswith("-") and word[1:].isalpha() and "c" in word:
            return "".join(command.words[position + 1 : position + 2])
    return "" if command.operands else command.input


def _respellings(command: Command) -> Iterator[Command]:
    """`pnpm dev` and `pnpm run dev` are one command, and a bare `yarn` installs."""
    if command.program not in programs.SCRIPT_RUNNERS:
        return
    words, first = list(command.words), command.operands[0] if command.operands else ""
    if command.program == "bun" and not {"test", "build"}.isdisjoint(command.operands[:2]):
        return  # Bun's own test runner and bundler are not the scripts of those names
    if first == "run" and first in words and len(command.operands) > 1:
        words.remove(first)
    elif first == "workspace" and words[0] == first:
        words = words[2:]
    elif first in words and first not in programs.RUNNER_BUILTINS.split():
        words.insert(words.index(first), "run")
    elif command.program == "yarn" and not first and not {"-v", "--version"} & command.flags.keys():
        words.insert(0, "install")
    else:
        return
    respelled = Command(command.program, words, command.stage, command.via)
    respelled.directory, respelled.packages = command.directory, command.packages
    yield respelled


def _inner_words(command: Command) -> list[str]:
    """The command that this one stands for or starts, if any."""
    program, words = command.program, command.words
    unversioned = program.rstrip("0123456789.")
    if program in programs.ALIASES:
        return programs.ALIASES[program].split() + words
    if unversioned != program and unversioned in ("python", "pip"):
        return [unversioned, *words]
    if program == "python" and "-m" in words[:3]:
        return words[words.index("-m") + 1 :]
    if program in programs.INTERPRETERS or program in programs.SHELLS or program in ("source", "."):
        inner = _skip_flags(words, 0, [])
        only_flags = words[: len(words) - len(inner)]
        return inner if {"-c", "-e", "-n", "-p", "--check"}.isdisjoint(only_flags) else []
    if program == "find":
        start = next((index for index, word in enumerate(words) if word in ("-exec", "-execdir")), len(words))
        return list(takewhile(lambda word: word not in (";", "+"), words[start + 1 :]))
    if program == "command" and words[:1] in (["-v"], ["-V"]):
        return []
    return _wrapped(command) or _installed_program(command)


def _wrapped(command: Command) -> list[str]:
    # Compose takes its file before the subcommand, where it looks like an operand.
    operands = [word for word in command.operands[:6] if not word.endswith((".yml", ".yaml"))]
    for count in range(min(len(operands), 2) + 1):
        if wrapper := programs.WRAPPERS.get(" ".join([command.program, *operands[:count]])):
            last = operands[count - 1] if count else None
            start = command.words.index(last) + 1 if last in command.words else 0
            return _skip_flags(command.words[start:], wrapper[0], wrapper[1].split())
    return []


def _installed_program(command: Command) -> list[str]:
    """The `prisma migrate` in `pnpm prisma migrate`."""
    if command.program not in ("pnpm", "yarn", "bun"):
        return []
    operands = command.operands[1:] if command.operands[:1] == ["run"] else command.operands
    if not operands or operands[0] in programs.RUNNER_BUILTINS.split() or operands[0] not in command.words:
        return []
    return command.words[command.words.index(operands[0]) :]


def _skip_flags(words: list[str], operands: int, valued: list[str]) -> list[str]:
    position = 0
    while position < len(words):
        word = words[position]
        if not word.startswith("-"):
            if not operands:
                break
            operands -= 1
        position += 2 if word in valued else 1
    return words[position:]
