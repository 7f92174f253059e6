"""Works out which stages of a script must have succeeded, before each stage and at a successful end."""

from agent_recall_rules.guards.shell.command import Stage, Token
from agent_recall_rules.guards.shell.syntax import MAX_NESTING

# A set of stages is a bit mask, so that a long chain stays cheap. Where two ways meet, only what both
# prove is kept; so a way that cannot be taken is the set of all stages.
_UNREACHABLE = -1
# What is known to have succeeded if a piece of the script succeeds, and if it fails.
_Outcome = tuple[int, int]
_CLOSERS = {"then", "elif", "else", "fi", "do", "done", "}", ")", "esac"}
_BLOCKS = {"while": "done", "until": "done", "for": "done", "case": "esac"}


class Flow:
    """With `whole_pipelines`, a pipeline that succeeds vouches for all its stages, as under pipefail."""

    def __init__(self, tokens: list[Token], *, whole_pipelines: bool) -> None:
        self.whole_pipelines = whole_pipelines
        self.bits: dict[Stage, int] = {}
        self.known_before: dict[Stage, int] = {}
        self._proved = _Shell(self, tokens, options=set(), depth=0).run(0)[0]

    def before(self, stage: Stage) -> set[Stage]:
        return self._stages(self.known_before.get(stage, 0))

    def proved(self) -> set[Stage]:
        return self._stages(self._proved)

    def _stages(self, mask: int) -> set[Stage]:
        return set() if mask < 0 else {stage for stage, bit in self.bits.items() if mask & bit}


class _Shell:
    """Walks the tokens of one shell process. Each method takes what is known so far."""

    def __init__(self, flow: Flow, tokens: list[Token], options: set[str], depth: int) -> None:
        self.flow = flow
        self.tokens = tokens
        self.options = options
        self.depth = depth
        self.at = 0
        self.is_tested = False
        self.exits: _Outcome = (_UNREACHABLE, _UNREACHABLE)

    def run(self, known: int) -> _Outcome:
        passed, failed = self._list(known)
        while self.at < len(self.tokens):  # a closing word that nothing opened
            self.at += 1
            passed, failed = self._list(passed & failed)
        return passed & self.exits[0], failed & self.exits[1]

    def _peek(self) -> Token:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def _take(self, *wanted: str) -> bool:
        is_next = self._peek() in wanted
        self.at += is_next
        return is_next

    def _list(self, known: int) -> _Outcome:
        passed, failed = known, _UNREACHABLE
        while self._peek() and self._peek() not in _CLOSERS:
            if self._take(";", "&", "&&", "||", "|"):
                continue
            known = passed & failed
            passed, failed = self._chain(known)
            if self._take("&"):
                passed, failed = known, _UNREACHABLE
        return passed, failed

    def _chain(self, known: int) -> _Outcome:
        passed, failed = known, _UNREACHABLE
        operator: Token = "&&"
        while True:
            is_negated = self._take("!")
            good, bad = self._pipeline(passed if operator == "&&" else failed)
            if is_negated:
                good, bad = bad, good
            is_last = self._peek() not in ("&&", "||")
            if is_last and "errexit" in self.options and not (self.is_tested or is_negated):
                self._exit(_UNREACHABLE, bad)
                bad = _UNREACHABLE
            passed, failed = (good, failed & bad) if operator == "&&" else (passed & good, bad)
            if is_last:
                return passed, failed
            operator = self._peek()
            self.at += 1

    def _pipeline(self, known: int) -> _Outcome:
        passed, failed = self._command(known)
        while self._take("|"):
            earlier = passed if self.flow.whole_pipelines or "pipefail" in self.options else known
            passed, failed = self._command(known)[0] | (known if earlier < 0 else earlier), known
        return passed, failed

    def _command(self, known: int) -> _Outcome:
        token = self._peek()
        if isinstance(token, Stage):
            self.at += 1
            return self._stage(token, known)
        if not token or token in _CLOSERS:
            return known, known
        self.at += 1
        if self.depth >= 2 * MAX_NESTING:
            return known, known
        self.depth += 1
        outcome = self._compound(token, known)
        self.depth -= 1
        redirect = self._peek()
        if isinstance(redirect, Stage) and not redirect.words:
            self._command(known)
        return outcome

    def _compound(self, opener: str, known: int) -> _Outcome:
        if opener == "if":
            return self._conditional(known)
        if opener == "(":
            return self._subshell(known)
        if opener == "{":
            outcome = self._list(known)
            self._take("}")
            return outcome
        # A loop may run no round, a `case` no arm, and a function is only being defined.
        exits = self.exits
        if opener == "function":
            self._take(";")
            self._command(known)
            self.exits = exits
        elif opener in _BLOCKS:
            self._list(known)
            if self._take("do"):
                self._list(known)
            self._take(_BLOCKS[opener])
        return known, known

    def _conditional(self, known: int) -> _Outcome:
        passed = failed = _UNREACHABLE
        while True:
            was_tested, self.is_tested = self.is_tested, True
            held, known = self._list(known)
            self.is_tested = was_tested
            self._take("then")
            good, bad = self._list(held)
            passed, failed = passed & good, failed & bad
            if not self._take("elif"):
                break
        good, bad = self._list(known) if self._take("else") else (known, _UNREACHABLE)
        self._take("fi")
        return passed & good, failed & bad

    def _subshell(self, known: int) -> _Outcome:
        outer = self.exits, self.options
        self.exits, self.options = (_UNREACHABLE, _UNREACHABLE), set(self.options)
        passed, failed = self._list(known)
        self._take(")")
        outcome = passed & self.exits[0], failed & self.exits[1]
        self.exits, self.options = outer
        return outcome

    def _stage(self, stage: Stage, known: int) -> _Outcome:
        bit = self.flow.bits[stage] = 1 << len(self.flow.bits)
        self.flow.known_before[stage] = known
        program = stage.words[0] if stage.words else ""
        passed = known
        for tokens in stage.substitutions:
            inner = _Shell(self.flow, tokens, self.options - {"errexit"}, self.depth + 1).run(known)[0]
            if len(stage.words) == 1 and "=" in program:  # an assignment has its substitution's status
                passed = inner
        if stage.script:
            passed = _Shell(self.flow, stage.script, _options(stage.words), self.depth + 1).run(known)[0]
        if program == "set":
            self.options = _options(stage.words, self.options)
        elif program in ("exit", "return"):
            self._exit(known if self._may_exit_well(stage) else _UNREACHABLE, known)
            return _UNREACHABLE, _UNREACHABLE
        return _UNREACHABLE if program == "false" else passed | bit, known

    def _may_exit_well(self, stage: Stage) -> bool:
        status = "".join(stage.words[1:2])
        if status in ("", "$?"):  # the status of what came before
            return self.tokens[max(self.at - 2, 0)] != "||"
        return status == "0" or not status.isdigit()

    def _exit(self, passed: int, failed: int) -> None:
        self.exits = self.exits[0] & passed, self.exits[1] & failed


def _options(words: list[str], current: set[str] | None = None) -> set[str]:
    """The options that hold after `set -euo pipefail`, or inside `bash -ec`."""
    options = set(current or ())
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word[:1] in ("-", "+") and word[1:].isalpha():
            named = {"errexit"} if "e" in word else set()
            if "o" in word:
                named.add(following)
            options = options | named if word[0] == "-" else options - named
    return options
