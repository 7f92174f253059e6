"""Picks the lines that say what went wrong out of a failed call's output."""

from agent_recall_core.text.lines import without_colours

_MOST_LINES = 6
_LONGEST_LINE = 400
_READ_AT_EACH_END = 20_000
_NPM, _LINES_OF_NPM = ("npm error", "npm err!"), 2
# Plain strings, since a hook would spend milliseconds on compiling them as patterns.
_TROUBLE = (
    *("error", "err!", "fatal", "exception", "fail", "***"),
    *("panic", "abort", "segmentation fault", "crash", "timed out"),
    *("cannot", "can't", "could not", "couldn't", "unable", "not found", "no such", "not exist", "missing"),
    *("denied", "refus", "reject", "undefined", "illegal", "invalid", "unknown", "conflict"),
    *("unrecogni", "unsupported", "unexpected", "unresolved", "undeclared"),
)
_NO_MESSAGE = (
    *("at ", "file ", "raise ", "throw ", "except ", "traceback", "exit code", "warning", "npm warn"),
    *("hint", "note", "help", "usage", "info", "debug", "ok ", "pass", "=", "_", ">", "|", "#", "✓", "✔"),
    *("detail:", "code:", "errno:", "syscall:"),
)
# What programs add to any error. A fix that quotes a whole output holds these too.
_SUMMARIES = (
    *("ld returned", "linker command failed", "could not compile", "aborting due to", "more information"),
    *("] error ", "failed to push some refs", "command failed", "build failed", "exit code"),
    *("during collection", "while importing test module", "above exception", "subprocess-exited-with-error"),
    *("to see a list of", "for help", "usage: "),
    *("a complete log", "lifecycle", "error path", "error command", "error code", "err! code"),
)


def error_lines(output: str) -> list[str]:
    """The lines that name trouble, or else the last one. Stack frames, source and summaries are left out."""
    if len(output) > 2 * _READ_AT_EACH_END:
        head, tail = output[:_READ_AT_EACH_END], output[-_READ_AT_EACH_END:]
        output = head.rpartition("\n")[0] + "\n" + tail.partition("\n")[2]
    messages = _messages(without_colours(output).splitlines())
    troubled = [_without_advice(line) for line in messages if _names_trouble(line)]
    # npm marks every line of its advice as an error too.
    advice = [line for line in troubled if line.lower().startswith(_NPM)][_LINES_OF_NPM:]
    troubled = [line for line in troubled if line not in advice]
    lines = list(dict.fromkeys(troubled or messages[-1:]))
    # Compilers put the cause first, and interpreters last.
    half = _MOST_LINES // 2
    return lines if len(lines) <= _MOST_LINES else lines[:half] + lines[-half:]


def _without_advice(line: str) -> str:
    """What follows the first sentence, such as "Did you mean", names other things than the error does."""
    first = line.partition(". ")[0].partition("; ")[0]
    return first if _names_trouble(first) and " " in first else line


def _names_trouble(text: str) -> bool:
    lowered = text.lower()
    return any(sign in lowered for sign in _TROUBLE)


def _messages(lines: list[str]) -> list[str]:
    messages: list[str] = []
    previous = ""
    for raw in lines:
        line = raw.strip()[:_LONGEST_LINE]
        lowered = line.lower()
        is_source = previous.startswith('File "') and raw.startswith("    ")
        if lowered.startswith("symbol:") and messages:  # javac names it some lines further down.
            messages[-2:] = [f"{message} {line.split()[-1]}" for message in messages[-2:]]
        elif line and " " not in line and messages and messages[-1].endswith(":"):  # Its subject, set below.
            messages[-1] += f" {line}"
        elif not line.strip("^~ "):
            if line and messages[-1:] == [previous]:  # It points into the source line above.
                messages.pop()
        elif not is_source and not _is_noise(lowered):
            messages.append(line)
        previous = line
    return messages


def _is_noise(line: str) -> bool:
    number, _, rest = line.removeprefix("found ").partition(" ")  # Numbered source, or a count.
    return (
        line.startswith(_NO_MESSAGE)
        or line in _NPM
        or ": warning" in line
        or any(summary in line for summary in _SUMMARIES)
        or (number.isdecimal() and rest.lstrip().startswith(("|", "error", "fail")))
    )
