"""Shell grammar: splits a script into stages, each with its words, redirects and input."""

import re

from agent_recall_core.guards.globs import change_directory

MAX_NESTING = 16
_MAX_PATH = 1024
_PLAIN = re.compile(r"""[^ \t\r\n'"\\$`;&|<>()]+""")
_QUOTED = re.compile(r"""[^"\\$`]+""")
_OPERATOR = re.compile(r"&>>?|<<[<-]?|>[>&|]?|<[&>]?|&&?|\|[|&]?|;[;&]?|[\n()]")
_CONTROL_WORDS = {"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "esac"}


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
        # What it runs as a script of its own, as `bash -c` does.
        self.script: list[Token] = []


# A stage, an operator or a control word.
Token = Stage | str


def split_script(script: str, directory: str = "", depth: int = 0) -> tuple[list[Stage], list[Token]]:
    """Every stage in the order of running, and the tokens. Broken syntax is read as far as it goes."""
    scanner = _Scanner(script, directory, depth)
    scanner.read_list()
    return scanner.stages, scanner.tokens


class _Scanner:
    def __init__(self, text: str, directory: str, depth: int) -> None:
        self.text = text
        self.at = 0
        self.directory = directory
        self.depth = depth
        self.stages: list[Stage] = []
        self.tokens: list[Token] = []
        self.stage = Stage()
        self.heredocs: list[tuple[Stage, str, bool]] = []
        self.variables: dict[str, str] = {}
        self.in_case_pattern = False

    def read_list(self, closer: str = "") -> None:
        text = self.text
        while self.at < len(text):
            char = text[self.at]
            if char in " \t\r":
                self.at += 1
            elif char == closer and not self.in_case_pattern:
                self.at += 1
                break
            elif char == "#":
                self.at = self._find("\n")
            elif text.startswith("\\\n", self.at):
                self.at += 2
            elif not text.startswith(("<(", ">("), self.at) and (found := _OPERATOR.match(text, self.at)):
                self.at = found.end()
                self._read_operator(found.group())
            else:
                self._add_word(self._read_word())
        self._end_stage()

    def _add_word(self, word: str) -> None:
        words = self.stage.words
        if self.in_case_pattern:
            if word == "esac":
                self.in_case_pattern = False
                self.tokens.append(word)
        elif word == "in" and len(words) == 2 and words[0] == "case":
            words.clear()
            self.tokens.append("case")
            self.in_case_pattern = True
        elif word == "{" and words[:1] == ["function"]:
            words.clear()
            self.tokens += ["function", "{"]
        elif word.isdigit() and self.text.startswith(("<", ">"), self.at):
            pass  # a file descriptor
        elif word in _CONTROL_WORDS and not words:
            self.tokens.append(word)
        else:
            if word == "for" and not words:
                self.tokens.append(word)
            words.append(word)

    def _read_operator(self, operator: str) -> None:
        if operator == "\n":
            if self.stage.words or self.tokens[-1:] not in (["&&"], ["||"], ["|"]):
                self._end_stage(";")
            self._read_heredocs()
        elif self.in_case_pattern:
            self.in_case_pattern = operator != ")"
        elif operator == "(":
            self._read_parenthesis()
        elif "<" in operator or ">" in operator:
            self._read_redirect(operator)
        else:
            self._end_stage(";" if operator[0] == ";" else operator.replace("|&", "|"))
            self.in_case_pattern = operator in (";;", ";&")

    def _read_parenthesis(self) -> None:
        words = self.stage.words
        if self.text.startswith(")", self.at):  # a function is being defined
            words.clear()
            self.tokens.append("function")
            self.at += 1
        elif words and words[-1].endswith("="):  # an array
            self.at = self._find(")") + 1
        elif self.text.startswith("(", self.at):  # arithmetic
            self.at = self._find("))") + 2
        else:
            inner = self._read_subshell()
            self.tokens += ["(", *inner, ")"]

    def _read_redirect(self, operator: str) -> None:
        while self.text.startswith((" ", "\t"), self.at):
            self.at += 1
        start = self.at
        target = self._read_word()
        if operator == "<<<":
            self.stage.stdin = target
        elif operator.startswith("<<"):
            is_unquoted = self.text[start : self.at] == target
            self.heredocs.append((self.stage, target, is_unquoted))
        elif not (operator.endswith("&") and (target.isdigit() or target == "-")):
            self.stage.redirects.append((operator, target))

    def _read_heredocs(self) -> None:
        pending, self.heredocs = self.heredocs, []
        for stage, delimiter, expands in pending:
            lines = []
            while self.at < len(self.text):
                end = self._find("\n")
                line, self.at = self.text[self.at : end], end + 1
                if line.strip() == delimiter:
                    break
                lines.append(line)
            stage.stdin = "\n".join(lines)
            if expands and self._may_descend(stage):
                body = _Scanner(stage.stdin, self.directory, self.depth + 1)
                body._read_quoted(closer="")
                stage.substitutions += body.stage.substitutions
                if body.stages:
                    place = self.stages.index(stage) if stage in self.stages else len(self.stages)
                    self.stages[place:place] = body.stages

    def _read_word(self) -> str:
        text, parts = self.text, []
        while self.at < len(text):
            char = text[self.at]
            if plain := _PLAIN.match(text, self.at):
                parts.append(plain.group())
                self.at = plain.end()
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
        text, parts = self.text, []
        while self.at < len(text):
            char = text[self.at]
            if plain := _QUOTED.match(text, self.at):
                parts.append(plain.group())
                self.at = plain.end()
            elif char == "\\":
                pair = text[self.at : self.at + 2]
                parts.append(pair[1:] if pair[1:] in '"\\$`' else pair)
                self.at += 2
            elif char == '"':
                self.at += 1
                if closer:
                    break
            else:
                parts.append(self._read_expansion())
        return "".join(parts)

    def _read_escaped_string(self) -> str:
        start = self.at = self.at + 2
        while self.at < len(self.text) and self.text[self.at] != "'":
            self.at += 2 if self.text[self.at] == "\\" else 1
        self.at += 1
        return self.text[start : self.at - 1].replace("\\n", "\n").replace("\\'", "'")

    def _read_expansion(self) -> str:
        """Collect the stages of a substitution. The word keeps it as written."""
        text, start = self.text, self.at
        self.at += 1
        if text[start] == "`":
            end = self._find("`")
            if self._may_descend(self.stage):
                stages, tokens = split_script(text[self.at : end], self.directory, self.depth + 1)
                self.stages += stages
                self.stage.substitutions.append(tokens)
            self.at = end + 1
        elif text.startswith("((", self.at):
            self.at = self._find("))") + 2
        elif text.startswith("(", self.at):
            self.at += 1
            self.stage.substitutions.append(self._read_subshell())
        elif self.variables and (plain := _PLAIN.match(text, self.at)):
            name = plain.group().partition("/")[0]
            if value := self.variables.get(name.strip("{}")):
                self.at += len(name)
                return value
        return text[start : self.at]

    def _read_subshell(self) -> list[Token]:
        if not self._may_descend(self.stage):
            return []
        outer, count = (self.stage, self.tokens, self.directory), len(self.stages)
        self.stage, self.tokens = Stage(), []
        self.depth += 1
        self.read_list(closer=")")
        self.depth -= 1
        tokens = self.tokens
        self.stage, self.tokens, self.directory = outer
        if len(self.stages) > count:
            self.stage.inner = self.stages[-1]
        return tokens

    def _may_descend(self, stage: Stage) -> bool:
        stage.is_too_deep = self.depth >= MAX_NESTING
        return not stage.is_too_deep

    def _end_stage(self, joiner: str = ";") -> None:
        stage = self.stage
        stage.directory = self.directory
        stage.joiner = joiner
        if stage.words:
            self._track_state(stage.words)
        elif stage.inner:
            stage.inner.joiner = joiner
        if stage.words or stage.redirects:
            self.stages.append(stage)
            self.tokens.append(stage)
        self.tokens.append(joiner)
        self.stage = Stage((stage if stage.words else stage.inner) if joiner == "|" else None)

    def _track_state(self, words: list[str]) -> None:
        """Follow `cd` and plain variables, since later paths depend on them."""
        first, last = words[0], words[-1]
        if len(last) + len(self.directory) > _MAX_PATH:
            return
        if first.lower() in ("cd", "pushd", "set-location"):
            self.directory = change_directory(self.directory, last if len(words) > 1 else "~")
        elif first == "popd":
            self.directory = ""
        elif first == "for" and len(words) > 3:
            self.variables[words[1]] = last[:256]
        elif "=" in last and (len(words) == 1 or first == "export"):
            name, _, value = last.partition("=")
            if "$" not in value:
                self.variables[name] = value[:256]

    def _find(self, needle: str) -> int:
        found = self.text.find(needle, self.at)
        return len(self.text) if found < 0 else found
