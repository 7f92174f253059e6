"""Runs a plain `recall` without typer, which imports pydantic and so takes longer than the search.

Agents run it from the shell all day. Any other form of it, and every mistake, is left to the parser.
"""

from agent_recall_cli.invocation import Invocation, text_or_stdin
from agent_recall_core import api


def recall(call: Invocation, options: list[str], words: list[str]) -> bool:
    """Run the command line and return True, if it is `recall QUERY [--limit N] [--all-projects]`."""
    if words[:1] != ["recall"] or any(option.partition("=")[1:] == ("=", "") for option in options):
        return False
    rest, limit = [word for word in words[1:] if word != "--all-projects"], 10
    if "--limit" in rest[:-1] and (count := rest[rest.index("--limit") + 1]).isdecimal():
        place, limit = rest.index("--limit"), int(count)
        del rest[place : place + 2]
    if len(rest) != 1 or (rest[0].startswith("-") and rest[0] != "-"):
        return False
    given = {name: value for name, _, value in (option.partition("=") for option in options)}
    call.project, call.as_json = given.get("--project"), "--json" in given
    call.show(api.recall(call.memory, text_or_stdin(rest[0]), limit, all_projects="--all-projects" in words))
    return True
