"""Runs `verify`. Each commit waits for it, so its usual forms skip the parser, which doubles its time."""

import sys

from agent_recall_cli.invocation import Invocation
from agent_recall_core.api import AgentRecallError, InputError
from agent_recall_rules import api as rules_api

_FORMATS = ("text", "github", "sarif")
_WITH_VALUE = {"--base": "base", "--message-file": "message_file", "--format": "output"}


def run_if_plain(call: Invocation, options: list[str], words: list[str]) -> int | None:
    """The exit status; or None for a command line that is left to the parser."""
    rest = [word for word in words[1:] if word != "--staged"]
    given = dict(zip(rest[::2], rest[1::2], strict=False))
    if len(given) * 2 != len(rest) or not given.keys() <= _WITH_VALUE.keys():
        return None
    call.as_json = "--json" in options
    return run(
        call, staged="--staged" in words, **{_WITH_VALUE[name]: value for name, value in given.items()}
    )


def run(
    call: Invocation,
    *,
    staged: bool,
    base: str | None = None,
    message_file: str | None = None,
    output: str = "text",
) -> int:
    """1 for a violation, and 2 for an error."""
    try:
        if output not in _FORMATS:
            raise InputError(f"The format cannot be {output!r}. Use one of: {', '.join(_FORMATS)}.")
        verified = rules_api.verify(base=base, staged=staged, message_file=message_file)
    except (AgentRecallError, OSError) as error:
        print(f"agent-recall: {error}", file=sys.stderr)
        return 2
    if output == "sarif":
        call.show_json(verified.as_sarif())
    elif output == "github" and not call.as_json:
        print(verified.as_annotations(), file=call.stdout)
    else:
        call.show(verified)
    return 1 if verified.violations else 0
