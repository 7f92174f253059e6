"""Reads one shell word: its quotes, escapes, variables and substitutions."""

import re
from abc import ABC, abstractmethod

from agent_recall_rules.guards.globs import change_directory
from agent_recall_rules.guards.shell.command import Stage, Token

MAX_STEPS = 64_000
_MAX_EXPANDED = 1_000_000
_MAX_INHERITED = 16
_MAX_PATH = 1024
_MAX_LOOP_VALUES = 32
_DECLARATIONS = ("export", "local", "readonly", "declare")
_PLAIN = re.compile(r"""[^ \t\r\n'"\\$`;&|<>()]+""")
_QUOTED = r"""(?:[^"\\$`]++|\\[\s\S]?)++"""


class Budget:
    """Bounds the work on one call. A word or an operator is a step; quoted text and heredocs are one."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.steps = steps
        # A variable can double at each assignment.
        self.expanded_characters = _MAX_EXPANDED
        self.ran_out = False

    def spend(self) -> bool:
        self.steps -= 1
        self.ran_out |= self.steps < 0
        return self.steps >= 0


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


class WordReader(ABC):
    """`stage` is the simple command that the words belong to."""

    def __init__(self, text: str, state: ShellState, budget: Budget) -> None:
        self.text = text
        self.at = 0
        self.state = state
        self.budget = budget
        self.stage = Stage()

    @abstractmethod
    def _read_substitution(self, opener: str) -> list[Token]:
        """Read the script that starts after this character."""

    def _read_word(self) -> str:
        text, parts = self.text, []
        while self.at < len(text):
            char = text[self.at]
            if plain := _PLAIN.match(text, self.at):
                parts.append(plain.group())
                self.at = plain.end()
            elif parts and char in "'\"\\$`" and not self.budget.spend():
                break
            elif char == "'":
                self.at += 1
                end = self._find("'")
                parts.append(text[self.at : end])
                self.at = end + 1
            elif char == '"':
                self.at += 1
                parts.append(self._read_quoted(closer='"'))
            elif char == "\\":
                parts.append(text[self.at + 1 : self.at + 2].strip("\n"))
                self.at += 2
            elif text.startswith("$'", self.at):
                parts.append(self._read_escaped_string())
            elif char in "$`" or text.startswith(("<(", ">("), self.at):
                parts.append(self._read_expansion())
            else:
                break
        return "".join(parts)

    def _read_quoted(self, closer: str) -> str:
        text, parts, quoted = self.text, [], re.compile(_QUOTED)
        while self.at < len(text):
            if plain := quoted.match(text, self.at):
                parts.append(_unescape(plain.group()))
                self.at = plain.end()
            elif text[self.at] == '"':
                self.at += 1
                if closer:
                    break
                parts.append('"')
            elif self.budget.spend():
                parts.append(self._read_expansion())
            else:
                break
        return "".join(parts)

    def _read_escaped_string(self) -> str:
        start = self.at = self.at + 2
        while self.at < len(self.text) and self.text[self.at] != "'":
            self.at += 2 if self.text[self.at] == "\\" else 1
        self.at += 1
        return self.text[start : self.at - 1].replace("\\n", "\n").replace("\\'", "'")

    def _read_expansion(self) -> str:
        """The value where the script gives it, or else the expansion as written."""
        text, start, stage = self.text, self.at, self.stage
        self.at += 1
        printer = None
        if text.startswith("((", self.at) and text[start] == "$":
            self.at = self._find("))") + 2
        elif text[start] == "`" or text.startswith("(", self.at):
            tokens = self._read_substitution(text[start])
            stage.substitutions.append(tokens)
            printer = _only_pipeline(tokens)
            if printer and printer.output and not printer.redirects and text[start] in "$`":
                stage.unexpanded |= printer.unexpanded
                return printer.output.rstrip("\n")
        elif name := self._read_variable_name():
            if value := self._use_variable(name):
                return value
        else:
            return "$"
        stage.unexpanded[text[start : self.at]] = printer
        return text[start : self.at]

    def _read_variable_name(self) -> str:
        text, start = self.text, self.at
        if text.startswith("{", start):
            end = text.find("}", start, start + 256)
            if end < 0 or not set("(`").isdisjoint(text[start:end]):  # a substitution inside is read next
                self.at += 1
                return "{"
            self.at = end + 1
            return text[start + 1 : end]
        while text[self.at : self.at + 1].isalnum() or text.startswith("_", self.at):
            self.at += 1
        if self.at == start and text.startswith(tuple("@*?#!$"), start):
            self.at += 1
        return text[start : self.at]

    def _use_variable(self, name: str) -> str:
        variable = self.state.variables.get(name)
        if not variable or len(variable.origin.unexpanded) > _MAX_INHERITED:
            return ""
        value = variable.values[-1]
        self.budget.expanded_characters -= len(value)
        if self.budget.expanded_characters < 0:
            return ""
        self.stage.unexpanded |= variable.origin.unexpanded
        if len(variable.values) > 1 and variable.values not in self.stage.loops:
            self.stage.loops.append(variable.values)
        return value

    def _find(self, needle: str) -> int:
        found = self.text.find(needle, self.at)
        return len(self.text) if found < 0 else found


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


def _unescape(text: str) -> str:
    return re.sub(r'\\(["\\$`])|\\\n', r"\1", text) if "\\" in text else text


def _only_pipeline(tokens: list[Token]) -> Stage | None:
    """The stage that prints the whole output of a substitution, if there is one."""
    pieces = [token for token in tokens if token != ";"]
    stages = [piece for piece in pieces if isinstance(piece, Stage)]
    return stages[-1] if stages and len(pieces) == 2 * len(stages) - 1 == 2 * pieces.count("|") + 1 else None
