"""Shell grammar: splits a script into stages, each with its words, redirects and input."""

from agent_recall_rules.guards.shell.command import Stage, Token
from agent_recall_rules.guards.shell.words import Budget, ShellState, WordReader

MAX_NESTING = 16
_RECENT_STAGES = 16
# Those of several characters, the longest first.
_OPERATORS = ("&>>", "<<<", "<<-", "&>", "<<", ">>", ">&", ">|", "<&", "<>", "&&", "||", "|&", ";;", ";&")
_CONTROL_WORDS = {"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "esac"}


def split_script(
    script: str, directory: str = "", depth: int = 0, budget: Budget | None = None
) -> tuple[list[Stage], list[Token]]:
    """Every stage in the order of running, and the tokens. Broken syntax is read as far as it goes."""
    scanner = _Scanner(script, ShellState(directory), depth, budget or Budget())
    scanner.read_list()
    return scanner.stages, scanner.tokens


class _Scanner(WordReader):
    def __init__(self, text: str, state: ShellState, depth: int, budget: Budget) -> None:
        super().__init__(text, state, budget)
        self.depth = depth
        self.stages: list[Stage] = []
        self.tokens: list[Token] = []
        self.heredocs: list[tuple[Stage, str, bool]] = []
        self.in_case_pattern = False

    def read_list(self, closer: str = "") -> None:
        text = self.text
        while self.at < len(text):
            char = text[self.at]
            if char in " \t\r":
                self.at += 1
            elif not self.budget.spend():
                self.at = len(text)
            elif char == closer and not self.in_case_pattern:
                self.at += 1
                break
            elif char == "#":
                self.at = self._find("\n")
            elif text.startswith("\\\n", self.at):
                self.at += 2
            elif char in "<>&|;()\n" and not text.startswith(("<(", ">("), self.at):
                operator = next((each for each in _OPERATORS if text.startswith(each, self.at)), char)
                self.at += len(operator)
                self._read_operator(operator)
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
            self.stage.stdin = target + "\n"
        elif operator.startswith("<<"):
            is_unquoted = self.text[start : self.at] == target
            self.heredocs.append((self.stage, target, is_unquoted))
        elif not (operator.endswith("&") and (target.isdigit() or target == "-")):
            self.stage.redirects.append((operator, target))

    def _read_heredocs(self) -> None:
        pending, self.heredocs = self.heredocs, []
        for stage, delimiter, expands in pending:
            stage.stdin = self._read_until_line(delimiter)
            if expands and ("$" in stage.stdin or "`" in stage.stdin) and self._may_descend(stage):
                self._expand_heredoc(stage)

    def _read_until_line(self, delimiter: str) -> str:
        start = self.at
        while self.at < len(self.text):
            begin, end = self.at, self._find("\n")
            line = self.text[begin:end].strip()
            self.at = end + 1
            if line == delimiter:
                return self.text[start:begin]
            if self.depth and line.startswith(f"{delimiter})"):  # it closes a substitution too
                self.at = self.text.index(delimiter, begin) + len(delimiter)
                return self.text[start:begin]
        return self.text[start:]

    def _expand_heredoc(self, stage: Stage) -> None:
        # The body gets half of the steps at most, so that it cannot hide the commands after it.
        allowed = self.budget.steps // 2
        self.budget.steps -= allowed
        kept, self.budget.steps = self.budget.steps, allowed
        body = _Scanner(stage.stdin, self._child_state(), self.depth + 1, self.budget)
        stage.stdin = body._read_quoted(closer="") + body.text[body.at :]
        self.budget.steps = kept + max(self.budget.steps, 0)
        stage.substitutions += body.stage.substitutions
        stage.unexpanded |= body.stage.unexpanded
        if body.stages:
            recent = self.stages[-_RECENT_STAGES:]
            place = len(self.stages) - len(recent) + (recent.index(stage) if stage in recent else len(recent))
            self.stages[place:place] = body.stages

    def _read_substitution(self, opener: str) -> list[Token]:
        if opener != "`":
            self.at += 1
            return self._read_subshell()
        start, end = self.at, self._find("`")
        self.at = end + 1
        if not self._may_descend(self.stage):
            return []
        inner = _Scanner(self.text[start:end], self._child_state(), self.depth + 1, self.budget)
        inner.read_list()
        self.stages += inner.stages
        return inner.tokens

    def _read_subshell(self) -> list[Token]:
        if not self._may_descend(self.stage):
            return []
        outer, count = (self.stage, self.tokens, self.state), len(self.stages)
        self.stage, self.tokens, self.state = Stage(), [], self._child_state()
        self.depth += 1
        self.read_list(closer=")")
        self.depth -= 1
        tokens = self.tokens
        self.stage, self.tokens, self.state = outer
        if len(self.stages) > count:
            self.stage.inner = self.stages[-1]
        return tokens

    def _child_state(self) -> ShellState:
        return ShellState(self.state.directory, self.state.variables)

    def _may_descend(self, stage: Stage) -> bool:
        stage.is_too_deep = self.depth >= MAX_NESTING
        return not stage.is_too_deep

    def _end_stage(self, joiner: str = ";") -> None:
        stage = self.stage
        stage.directory = self.state.directory
        stage.joiner = joiner
        if stage.words:
            self.state.track(stage)
        elif stage.inner:
            stage.inner.joiner = joiner
        if stage.words or stage.redirects:
            self.stages.append(stage)
            self.tokens.append(stage)
        self.tokens.append(joiner)
        self.stage = Stage((stage if stage.words else stage.inner) if joiner == "|" else None)
