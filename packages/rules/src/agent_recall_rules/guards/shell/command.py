"""The parts of a parsed script: stages as the shell sees them, and commands as their programs read them."""

from __future__ import annotations

from functools import lru_cache

from agent_recall_rules.guards.globs import change_directory
from agent_recall_rules.guards.shell import programs

# Stands for text that cannot be known without running the script. No argument can hold this character.
UNKNOWN = "\0"
_MAX_TEMPLATE = 1024
_MAX_BUNDLE = 8


class Stage:
    """One simple command."""

    def __init__(self, source: Stage | None = None) -> None:
        self.words: list[str] = []
        self.redirects: list[tuple[str, str]] = []
        self.stdin = ""
        self.directory = ""
        # The operator that follows it. A newline and the end of the script count as `;`.
        self.joiner = ";"
        self.is_too_deep = False
        # The stage that is piped into it, and the last stage of its last substitution.
        self.source = source
        self.inner: Stage | None = None
        self.substitutions: list[list[Token]] = []
        # Expansions that stay in its words as written, each with the stage that prints the value, if any.
        self.unexpanded: dict[str, Stage | None] = {}
        # The values of each loop variable that it uses. Its words hold the last one.
        self.loops: list[list[str]] = []
        # What it runs as a script of its own, as `bash -c` does.
        self.script: list[Token] = []
        # Outermost first: `sudo`, then what `sudo` runs.
        self.commands: list[Command] = []

    @property
    def output(self) -> str:
        """What it prints, where that can be told without running it."""
        program, *words = self.words or [""]
        if program.lower() in ("echo", "write-output"):
            text = " ".join(word for word in words if word not in ("-e", "-n"))
            return text.replace("\\n", "\n") + "\n" * ("-n" not in words)
        if program == "printf" and words:
            return _printf(words[0].replace("\\n", "\n").replace("\\t", "\t"), words[1:])
        return self.stdin if program == "cat" and words in ([], ["-"]) else ""


# A stage, an operator or a control word.
Token = Stage | str


class Command:
    """One program, with its flags under their usual long names, and its operands.

    `via` holds the words that led to the program: variables, `sudo`, `uv run`, or its path.
    """

    def __init__(
        self, program: str, words: list[str], stage: Stage, via: list[str], runner: Command | None = None
    ) -> None:
        self.program = program
        self.operands: list[str] = []
        self.flags: dict[str, list[str]] = {}
        # Positions of operands that follow an unknown flag, and so could be its value.
        self.maybe_values: set[int] = set()
        # The flags before the first operand, which a subcommand may use for something else.
        self.leading_flags = self.flags
        self._valued = _valued_flags(program)
        self.words = words
        self.stage = stage
        self.via = via
        self.is_remote = not programs.REMOTE.isdisjoint(via)
        self.upstream: list[Command] = []
        # Where it acts, from where the script starts: after `cd`, and after a flag such as `-C`.
        self.directory: str = runner.directory if runner and runner.stage is stage else stage.directory
        # The packages of a workspace that it is aimed at.
        self.packages: list[str] = runner.packages if runner else []
        self._read(words)
        self._read_place()
        if stage.joiner == "&":
            self.flags["&"] = []
        if program == "git" and self.operands[:1] == ["push"]:
            self._read_refspecs()

    @property
    def input(self) -> str:
        """What it reads from a heredoc, or from the `echo` or `cat` piped into it."""
        source = self.stage.source
        return self.stage.stdin or (source.output if source else "")

    @property
    def asks_for_help(self) -> bool:
        return (
            "--help" in self.flags
            or self.words in (["--version"], ["-v"], ["-V"], ["-h"], ["-version"], ["-help"])
            or (self.program in programs.SUBCOMMAND_PROGRAMS and self.words[:1] == ["help"])
        )

    @property
    def dry_run_flags(self) -> list[str]:
        """The flags that make it only show what it would do."""
        return [
            flag
            for flag, values in self.flags.items()
            if flag in programs.DRY_RUN_FLAGS and values not in (["false"], ["none"])
        ]

    def flag_name(self, flag: str) -> str:
        return self._lookup_aliases().get(flag, flag)

    def values(self, *flags: str) -> list[str]:
        return [
            value for flag in dict.fromkeys(map(self.flag_name, flags)) for value in self.flags.get(flag, ())
        ]

    def split_flag(self, flag: str) -> list[str]:
        """The short flags in a bundle such as `-rf`, or else the flag itself."""
        letters, value = self._split_bundle(flag)
        return [flag] if value or not letters else [f"-{letter}" for letter in letters]

    def _split_bundle(self, word: str) -> tuple[str, str]:
        """The letters that are flags, and the value that is attached to the last one."""
        if (
            word[1:2] == "-"
            or self.program in programs.SINGLE_DASH_PROGRAMS
            or word in self._lookup_aliases()
        ):
            return "", ""
        attached = programs.ATTACHED_VALUES.get(self._subcommand) or programs.ATTACHED_VALUES.get(
            self.program, ""
        )
        for end, letter in enumerate(word[1:_MAX_BUNDLE], start=2):
            if not letter.isalpha():
                break
            if letter in attached or f"-{letter}" in self._valued:
                return word[1:end], word[end:]
        is_bundle = len(word) <= _MAX_BUNDLE and word[1:].isalpha()
        return (word[1:], "") if is_bundle else (word[1:2], word[2:])

    def _read(self, words: list[str]) -> None:
        pending = ""
        for position, word in enumerate(words):
            if pending in self._valued:
                self._add_flag(pending, word)
                pending = ""
            elif word == "--" and self.program not in programs.SCRIPT_RUNNERS:
                self.flags["--"] = words[position + 1 :]
                self.operands += words[position + 1 :]
                break
            elif word.startswith("-") and len(word) > 1:
                pending = self._read_flag(word)
            else:
                if pending:
                    self._add_flag(pending, word)
                    self.maybe_values.add(len(self.operands))
                    pending = ""
                self._add_operand(word)

    def _add_operand(self, word: str) -> None:
        if self.operands:
            self.operands.append(word)
            return
        self.operands.append(programs.SUBCOMMAND_ALIASES.get(self.program, {}).get(word, word))
        if self.program == "git":  # after the subcommand `-C` and `-c` mean something else
            self.leading_flags = {flag: list(values) for flag, values in self.flags.items()}
            self._valued = (self._valued - {"-C", "-c"}) | _valued_flags(self._subcommand)

    def _read_flag(self, word: str) -> str:
        """Record a flag, and return the one that the next word could belong to."""
        letters, attached = self._split_bundle(word)
        flag, equals, value = word.partition("=")
        if equals and " " not in flag and (len(flag) == 2 or f"-{letters[-1:]}" not in self._valued):
            self._add_flag(flag, value)
            return ""
        self._add_flag(word)
        for letter in letters:
            self._add_flag(f"-{letter}")
        if attached:
            self._add_flag(f"-{letters[-1]}", attached)
            return ""
        if len(letters) > 1 and f"-{letters[-1]}" not in self._valued:
            self._add_flag(word[:2], word[2:])  # an unknown program may read `-XPOST` so
        return f"-{letters[-1]}" if letters else word

    def _read_place(self) -> None:
        for flag in programs.DIRECTORY_FLAGS.get(self.program, "").split():
            for folder in self.leading_flags.get(flag, [])[:4]:
                self.directory = change_directory(self.directory, folder[:1024])
        if self.program == "yarn" and self.operands[:1] == ["workspace"]:
            self.packages = self.operands[1:2]
        elif self.program in programs.PACKAGE_FLAGS:
            self.packages = self.values(*programs.PACKAGE_FLAGS[self.program].split()) or self.packages

    def _read_refspecs(self) -> None:
        for position, refspec in enumerate(self.operands[1:], start=1):
            if refspec.startswith("+"):
                self.flags.setdefault("--force", [])
            elif refspec.startswith(":"):
                self.flags.setdefault("--delete", [])
            self.operands[position] = refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/")

    def _add_flag(self, flag: str, *value: str) -> None:
        self.flags.setdefault(self.flag_name(flag), []).extend(value)

    @property
    def _subcommand(self) -> str:
        return f"{self.program} {self.operands[0][:32]}" if self.operands else ""

    def _lookup_aliases(self) -> dict[str, str]:
        return programs.FLAG_ALIASES.get(self._subcommand) or programs.FLAG_ALIASES.get(self.program, {})


@lru_cache(maxsize=256)
def _valued_flags(name: str) -> frozenset[str]:
    tables = (programs.SUBCOMMAND_PROGRAMS, programs.MESSAGE_FLAGS, programs.VALUED_FLAGS)
    return frozenset(" ".join([programs.EXCLUDING_FLAGS, *(table.get(name, "") for table in tables)]).split())


def _printf(template: str, values: list[str]) -> str:
    first, *gaps = template.replace("%b", "%s").replace("%d", "%s").split("%s")
    if not gaps or len(template) > _MAX_TEMPLATE:
        return " ".join([template, *values])
    # The template is used again for as long as values remain.
    padded = values + [""] * (-len(values) % len(gaps))
    return "".join(
        first * (index % len(gaps) == 0) + value + gaps[index % len(gaps)]
        for index, value in enumerate(padded)
    )
