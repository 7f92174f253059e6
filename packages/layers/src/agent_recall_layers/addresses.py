"""How one file of the store names another in a [[wikilink]].

We write every link relative to its file. Obsidian then resolves it whichever folder above is the vault,
and never to a file of the same name in another project.
"""

import posixpath
import re

from agent_recall_core.text.wikilinks import Link

FIELDS = ("connections", "edges", "referenced_by", "related")
"""The front matter fields that hold links."""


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
