"""How one file of the store names another in a [[wikilink]].

We write every link relative to its file. Obsidian then resolves it whichever folder above is the vault,
and never to a file of the same name in another project.
"""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from agent_recall_core.text.wikilinks import CODE_OR_LINK

FIELDS = ("connections", "edges", "referenced_by", "related")
"""The front matter fields that hold links."""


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


def find_links(text: str) -> list[Link]:
    matches = CODE_OR_LINK.finditer(text) if "[[" in text else ()
    return [_link(match) for match in matches if match["target"]]


def replace_links(text: str, change: Callable[[Link], str | None]) -> str:
    """The text with what `change` gives in place of each link. None keeps a link as it was typed."""

    def substitute(match: re.Match[str]) -> str:
        changed = change(_link(match)) if match["target"] else None
        return match[0] if changed is None else changed

    return CODE_OR_LINK.sub(substitute, text) if "[[" in text else text


def _link(match: re.Match[str]) -> Link:
    in_table = match.string.startswith("|", match.string.rfind("\n", 0, match.start()) + 1)
    return Link(
        match["target"].strip(), match["anchor"] or "", match["label"] or "", match["embed"], in_table
    )


def can_link(path: str) -> bool:
    """Links within a palace are relative, so there the project's own name may hold anything."""
    return not re.search(r"[\[\]|#^]", path.partition("palace/")[2] or path)


def address(source: str, target: str) -> str:
    """How the file `source` names the file `target` in a link."""
    relative = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(source)}").removesuffix(".md")
    return relative if relative.startswith("../") else f"./{relative}"


def destination(source: str, link: Link) -> str:
    """The path that a link in the file `source` spells out, whether or not a file is there."""
    name = f"{link.target.removesuffix('.md')}.md"
    return beside(source, name) if link.is_relative else name


def beside(source: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), name))


def link(source: str, target: str) -> str:
    return str(Link(address(source, target)))
