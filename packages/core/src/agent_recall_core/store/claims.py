"""A project's `.claims` file: what is known of the repositories that it stands for, a fact on each line.

remote HOST/OWNER/NAME   a remote; `left` names one that a checkout has since exchanged for another
path PATH                where a checkout has been
checkout ID PATH         a repository on some disk, whose id outlasts a move; `folder` is one without git
commit HASH              a commit in its history
began REMOTE HASH...     the repository that made the project's folder, with `-` for no remote
maybe NAME               a project that may be the same; `apart` says that it is not
split NAME, joined NAME  the project that this one was taken out of, and one that was merged into it
"""

import os
from collections.abc import Iterable

from agent_recall_core.store import files, layout

FILE = ".claims"


class Claims(tuple[str, ...]):
    __slots__ = ()

    @classmethod
    def parse(cls, data: bytes | None) -> "Claims":
        return cls(filter(None, (data or b"").decode(errors="replace").removeprefix("\ufeff").splitlines()))

    def of(self, *kinds: str) -> list[str]:
        """The values of these kinds, in the order in which they were claimed."""
        facts = (line.partition(" ") for line in self)
        return [value for kind, _, value in facts if kind in kinds]

    def places(self, *kinds: str) -> list[tuple[str, str]]:
        """The id and the path of each `checkout` or `folder`."""
        return [(value.partition(" ")[0], value.partition(" ")[2]) for value in self.of(*kinds)]


def read(root: str, slug: str) -> Claims:
    return Claims.parse(files.read(location(root, slug)))


def all_slugs(root: str) -> list[str]:
    folder = os.path.join(root, layout.PROJECTS)
    return [name for name in files.names_in(folder) if os.path.isdir(os.path.join(folder, name))]


def read_all(root: str) -> dict[str, Claims]:
    """The claims of every project, also of those that have none."""
    return {slug: read(root, slug) for slug in all_slugs(root)}


def add(root: str, slug: str, lines: Iterable[str]) -> None:
    files.add_missing_lines(location(root, slug), dict.fromkeys(lines))


def remove(root: str, slug: str, lines: Iterable[str]) -> None:
    held, unwanted = read(root, slug), set(lines)
    if not unwanted.isdisjoint(held):
        kept = "".join(f"{line}\n" for line in held if line not in unwanted)
        files.write(location(root, slug), kept.encode(errors="replace"))


def location(root: str, slug: str) -> str:
    return os.path.join(root, layout.PROJECTS, slug, FILE)
