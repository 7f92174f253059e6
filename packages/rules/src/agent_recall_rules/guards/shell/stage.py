"""A simple command as the shell sees it, and the state that earlier ones leave behind."""

from typing import TYPE_CHECKING

from agent_recall_rules.guards.globs import change_directory

if TYPE_CHECKING:
    from agent_recall_rules.guards.shell.command import Command

# Stands for text that cannot be known without running the script. No argument can hold this character.
UNKNOWN = "\0"
_MAX_PATH = 1024
_MAX_LOOP_VALUES = 32
_DECLARATIONS = ("export", "local", "readonly", "declare")


class Stage:
    """One simple command."""

    def __init__(self, source: "Stage | None" = None) -> None:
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


def _printf(template: str, values: list[str]) -> str:
    first, *gaps = template.replace("%b", "%s").replace("%d", "%s").split("%s")
    if not gaps or len(template) > _MAX_PATH:
        return " ".join([template, *values])
    # The template is used again for as long as values remain.
    padded = values + [""] * (-len(values) % len(gaps))
    return "".join(
        first * (index % len(gaps) == 0) + value + gaps[index % len(gaps)]
        for index, value in enumerate(padded)
    )


class Variable:
    """`origin` is the stage that set it, which knows the parts of the value that stay unexpanded."""

    def __init__(self, values: list[str], origin: Stage) -> None:
        self.values = values
        self.origin = origin


class ShellState:
    """Follows `cd` and plain variables, since later words depend on them."""

    def __init__(self, directory: str = "", variables: dict[str, Variable] | None = None) -> None:
        self.directory = directory
        self.variables = {} if variables is None else variables
        self._previous = ""
        self._pushed: list[str] = []

    def track(self, stage: Stage) -> None:
        program, *words = stage.words
        if program.lower() in ("cd", "pushd", "set-location"):
            if program == "pushd":
                self._pushed.append(self.directory)
            self._change_directory(words[-1] if words else "~")
        elif program == "popd":
            self.directory = self._pushed.pop() if self._pushed else ""
        elif program == "for" and len(words) > 2:
            self.variables[words[0]] = Variable(words[2:][-_MAX_LOOP_VALUES:], stage)
        elif program == "read" or (program.startswith("IFS=") and words[:1] == ["read"]):
            name = stage.words[-1]
            stage.unexpanded[f"${name}"] = stage.source
            self.variables[name] = Variable([f"${name}"], stage)
        elif program in _DECLARATIONS or all(map(is_assignment, stage.words)):
            for word in filter(is_assignment, stage.words):
                name, _, value = word.partition("=")
                self.variables[name] = Variable([value], stage)

    def _change_directory(self, target: str) -> None:
        if len(target) + len(self.directory) <= _MAX_PATH:
            changed = self._previous if target == "-" else change_directory(self.directory, target)
            self._previous, self.directory = self.directory, changed


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()
