"""What a store needs in order to be merged by git, and what such a merge leaves in its files."""

import os
import re
from collections import defaultdict
from typing import Any

from agent_recall_core.store import frontmatter


def is_in_git(root: str) -> bool:
    """Whether another copy of the store may choose the same name for another file."""
    folder = os.path.realpath(root)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (parent := os.path.dirname(folder)):
            return False
        folder = parent
    return True


def repeated_fields(text: str) -> dict[str, list[Any]]:
    """The values of each front matter field that stands twice, because both copies changed its line."""
    lines: defaultdict[str, list[str]] = defaultdict(list)
    for line in frontmatter.split(text)[0].split("\n"):
        name, _, value = line.partition(": ")
        if value and name.isidentifier():
            lines[name].append(line)
    try:
        return {
            name: [frontmatter.parse(f"---\n{line}\n---\n")[0][name] for line in same]
            for name, same in lines.items()
            if len(same) > 1
        }
    except (ValueError, KeyError):  # Values of several lines are a person's own.
        return {}


def with_lists_joined(meta: dict[str, Any], text: str) -> dict[str, Any]:
    """A list that stands twice has the items of both. Of any other value, the later holds."""
    return meta | {
        name: list({repr(item): item for value in values for item in value}.values())
        for name, values in repeated_fields(text).items()
        if are_lists(values)
    }


def are_lists(values: list[Any]) -> bool:
    return all(isinstance(value, list) for value in values)


def has_conflict(text: str) -> bool:
    """Whether git's conflict markers stand outside the code blocks."""
    prose = "".join(text.split("```")[::2])
    return all(re.search(f"(?m)^{sign * 7} ", prose) for sign in "<>")
