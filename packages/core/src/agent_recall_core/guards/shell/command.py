"""One program with its arguments, read the way that program reads them."""

from agent_recall_core.guards.globs import change_directory
from agent_recall_core.guards.shell import programs
from agent_recall_core.guards.shell.syntax import Stage


class Arguments:
    """Flags under their usual long names, and operands. A guard's pattern is read the same way."""

    __slots__ = ("flags", "maybe_values", "operands", "program")

    def __init__(self, program: str, words: list[str]) -> None:
        self.program = program
        self.operands: list[str] = []
        self.flags: dict[str, list[str]] = {}
        # Positions of operands that follow an unknown flag, and so could be its value.
        self.maybe_values: set[int] = set()
        self._read(words)

    def flag_name(self, flag: str) -> str:
        return self._lookup_aliases().get(flag, flag)

    def split_flag(self, flag: str) -> list[str]:
        """The short flags in a bundle such as `-rf`, or else the flag itself."""
        is_bundle = (
            2 < len(flag) < 9
            and flag[1:].isalpha()
            and self.program not in programs.SINGLE_DASH_PROGRAMS
            and flag not in self._lookup_aliases()
        )
        return [f"-{letter}" for letter in flag[1:]] if is_bundle else [flag]

    def _read(self, words: list[str]) -> None:
        valued = programs.SUBCOMMAND_PROGRAMS.get(self.program, "").split()
        valued += programs.MESSAGE_FLAGS.get(self.program, "").split()
        pending = ""
        for position, word in enumerate(words):
            if pending in valued:
                self._add_flag(pending, word)
                pending = ""
            elif word == "--" and self.program not in programs.SCRIPT_RUNNERS:
                self.flags["--"] = []
                self.operands += words[position + 1 :]
                break
            elif word.startswith("-") and len(word) > 1:
                pending = self._read_flag(word)
            else:
                if pending:
                    self._add_flag(pending, word)
                    self.maybe_values.add(len(self.operands))
                    pending = ""
                if not self.operands:
                    word = programs.SUBCOMMAND_ALIASES.get(self.program, {}).get(word, word)
                    if self.program == "git":  # after the subcommand these mean something else
                        valued = valued[2:] + programs.MESSAGE_FLAGS.get(f"git {word}", "").split()
                self.operands.append(word)

    def _read_flag(self, word: str) -> str:
        """Record a flag, and return the one that the next word could belong to."""
        flag, equals, value = word.partition("=")
        if equals and " " not in flag:
            self._add_flag(flag, value)
            return ""
        self._add_flag(word)
        parts = self.split_flag(word)
        if len(parts) > 1:
            for part in parts:
                self._add_flag(part)
        if word[1] != "-" and len(word) > 2 and self.program not in programs.SINGLE_DASH_PROGRAMS:
            self._add_flag(word[:2], word[2:])  # as in -i.bak or -XPOST
        return parts[-1]

    def _add_flag(self, flag: str, *value: str) -> None:
        self.flags.setdefault(self.flag_name(flag), []).extend(value)

    def _lookup_aliases(self) -> dict[str, str]:
        subcommand = f"{self.program} {self.operands[0][:32]}" if self.operands else ""
        return programs.FLAG_ALIASES.get(subcommand) or programs.FLAG_ALIASES.get(self.program, {})


class Command(Arguments):
    """`via` holds the words that led to the program: variables, `sudo`, `uv run`, or its path."""

    __slots__ = ("is_remote", "stage", "upstream", "via", "words")

    def __init__(self, program: str, words: list[str], stage: Stage, via: list[str]) -> None:
        super().__init__(program, words)
        self.words = words
        self.stage = stage
        self.via = via
        self.is_remote = not programs.REMOTE.isdisjoint(via)
        self.upstream: list[Command] = []
        if stage.joiner == "&":
            self.flags["&"] = []
        if program == "git" and self.operands[:1] == ["push"]:
            self._read_refspecs()

    @property
    def input(self) -> str:
        """What it reads from a heredoc, or from the `echo` or `cat` piped into it."""
        source = self.stage.source
        return self.stage.stdin or (literal_output(source) if source else "")

    @property
    def directory(self) -> str:
        """Where it acts, relative to where the script starts: after `cd`, and after a flag such as `-C`."""
        directory = self.stage.directory
        for flag in programs.DIRECTORY_FLAGS.get(self.program, "").split():
            for folder in self.flags.get(flag, ())[:4]:
                directory = change_directory(directory, folder[:1024])
        return directory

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

    def _read_refspecs(self) -> None:
        for position, refspec in enumerate(self.operands[1:], start=1):
            if refspec.startswith("+"):
                self.flags.setdefault("--force", [])
            elif refspec.startswith(":"):
                self.flags.setdefault("--delete", [])
            self.operands[position] = refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/")


def literal_output(stage: Stage) -> str:
    """What a stage prints, where that can be told without running it."""
    program = stage.words[0].lower() if stage.words else ""
    if program in ("echo", "printf", "write-output"):
        words = [word for word in stage.words[1:] if word not in ("-e", "-n")]
        return " ".join(words).replace("\\n", "\n")
    return stage.stdin if program == "cat" else ""
