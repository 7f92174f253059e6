"""The little that has to be known about a command line before a parser is imported."""

HOOK_COMMANDS = {
    "hook": "",
    "hook-start": "SessionStart",
    "hook-correction": "UserPromptSubmit",
    "hook-ambient": "UserPromptSubmit",
    "hook-pretool": "PreToolUse",
    "hook-end": "SessionEnd",
}
"""Each with the event that it assumes when the payload names none."""

_WITH_VALUE = ("--root", "--project")


def split_global_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Take out the options that work before or after any command. What follows `--` is text."""
    options: list[str] = []
    rest: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            rest += [argument, *remaining]
        elif argument in _WITH_VALUE:
            options.append(f"{argument}={next(remaining, '')}")
        elif argument == "--json" or argument.partition("=")[0] in _WITH_VALUE:
            options.append(argument)
        else:
            rest.append(argument)
    return options, rest
