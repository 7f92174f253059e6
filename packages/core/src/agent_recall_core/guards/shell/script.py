"""Finds every command in a script, looking through `sudo`, runners, aliases and nested shells."""

from collections.abc import Iterator

from agent_recall_core.guards.shell import programs
from agent_recall_core.guards.shell.command import Command
from agent_recall_core.guards.shell.syntax import MAX_NESTING, Stage, Token, split_script

# The hook must answer in time, and only a heredoc's text makes a real command longer than this.
MAX_SCRIPT_LENGTH = 64_000
_MAX_VIA = 64
_MAX_UPSTREAM = 16


def parse_script(script: str, *, powershell: bool = False) -> tuple[list[Command], list[Token]]:
    """The commands and the tokens. Each layer is a command: `sudo npm ci` gives both `sudo` and `npm`."""
    script = script[:MAX_SCRIPT_LENGTH]
    if powershell:
        script = script.replace("\\", "/").replace("`\n", " ").replace("`", "")
    stages, tokens = split_script(script)
    return _Expander(len(script)).read_stages(stages, [], 0), tokens


class _Expander:
    def __init__(self, size: int) -> None:
        # Nested scripts are read again, so their total size is capped to keep the work linear.
        self.budget = 3 * size + 4096

    def read_stages(self, stages: list[Stage], via: list[str], depth: int) -> list[Command]:
        found: list[Command] = []
        by_stage: dict[Stage | None, list[Command]] = {}
        for stage in stages:
            commands = by_stage[stage] = list(self._expand(stage.words, stage, via, depth))
            runs_input = commands[0].program in programs.SHELLS or commands[0].program in ("eval", "source")
            feeders = by_stage.get(stage.source or (stage.inner if runs_input else None))
            if feeders:
                upstream = (feeders + feeders[0].upstream)[:_MAX_UPSTREAM]
                for command in commands:
                    command.upstream = command.upstream or upstream
            found += commands
        return found

    def _expand(self, words: list[str], stage: Stage, via: list[str], depth: int) -> Iterator[Command]:
        start = next((index for index, word in enumerate(words) if not _is_assignment(word)), len(words))
        written = words[start] if start < len(words) else ""
        via = [*via, *words[:start], written][-_MAX_VIA:]
        command = Command(program_name(written), words[start + 1 :], stage, via)
        yield command
        script = _inline_script(command)
        self.budget -= len(script)
        if depth >= MAX_NESTING or (script and self.budget < 0):
            stage.is_too_deep |= bool(script or _inner_words(command))
            return
        if script:
            stages, stage.script = split_script(script, stage.directory, depth + 1)
            yield from self.read_stages(stages, via, depth + 1)
            return
        yield from _respellings(command)
        if inner := _inner_words(command):
            skipped = command.words[: max(len(command.words) - len(inner), 0)]
            yield from self._expand(inner, stage, via + skipped, depth + 1)


def program_name(written: str) -> str:
    name = written.replace("\\", "/").rpartition("/")[2].lower()
    return (name.partition("@")[0] or name).removesuffix(".exe").removesuffix(".cmd")


def _is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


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
    yield Command(command.program, words, command.stage, command.via)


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
        return [word for word in words[start + 1 :] if word not in (";", "+", "{}")]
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
