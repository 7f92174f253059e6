"""The syntax of [[wikilinks]]."""

import re
from collections.abc import Callable
from typing import NamedTuple

from agent_recall_core.text.lines import one_line

# Code comes first, to be skipped. A leading space or a quote marks a shell test or a nested list.
_CODE_OR_LINK = re.compile(
    r"^[ \t]*(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`"
    r"|(?P<embed>!?)\[\[(?P<target>[^\s\[\]|#\"'][^\n\[\]|#]{0,400}?)(?P<anchor>#[^\n\[\]|]{0,400}?)?"
    r"(?:\\?\|(?P<label>[^\n\[\]]{0,400}))?\]\]",
    re.MULTILINE,
)


class Link(NamedTuple):
    target: str
    anchor: str = ""
    """A heading or a block, with its `#`."""
    label: str = ""
    embed: str = ""
    """`!` if the target is shown in place."""
    in_table: bool = False

    def __str__(self) -> str:
        separator = "\\|" if self.in_table else "|"
        return f"{self.embed}[[{self.target}{self.anchor}{separator + self.label if self.label else ''}]]"

    @property
    def is_relative(self) -> bool:
        return self.target.startswith(("./", "../"))


def find(text: str) -> list[Link]:
    matches = _CODE_OR_LINK.finditer(text) if "[[" in text else ()
    return [_link(match) for match in matches if match["target"]]


def replace(text: str, change: Callable[[Link], str | None]) -> str:
    """The text with what `change` gives in place of each link. None keeps a link as it was typed."""

    def substitute(match: re.Match[str]) -> str:
        changed = change(_link(match)) if match["target"] else None
        return match[0] if changed is None else changed

    return _CODE_OR_LINK.sub(substitute, text) if "[[" in text else text


def as_typed(text: str) -> str:
    """The text without the paths that we put into its links."""
    return replace(text, lambda found: f"[[{found.label}]]" if found.is_relative and found.label else None)


def as_words(text: str) -> str:
    """The text without links, for a title. Obsidian would take a link in a property for the file's own."""
    return replace(text, lambda found: found.label or found.target)


def _link(match: re.Match[str]) -> Link:
    in_table = match.string.startswith("|", match.string.rfind("\n", 0, match.start()) + 1)
    return Link(
        match["target"].strip(), match["anchor"] or "", match["label"] or "", match["embed"], in_table
    )


def title_for(text: str) -> str:
    """The title of a memory that has none: its first line, without links."""
    return one_line(as_words(text.partition("\n")[0].lstrip("# ")), 80)
