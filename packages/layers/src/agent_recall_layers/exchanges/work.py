"""What a turn did: the files that it changed, the commands that mattered, and its commits."""

import os
from collections.abc import Iterable, Sequence

from agent_recall_core.store import files, git
from agent_recall_core.text.lines import one_line

_MOST_FILES, _MOST_COMMANDS, _MOST_COMMITS = 30, 8, 10
_LONGEST_COMMAND = 160
_ONLY_LOOKING = frozenset(
    """[ [[ ag awk basename bat cat cd column cut date df diff dirname du echo env export false fd file find
    grep head jq less ls nl popd printenv printf ps pushd pwd readlink realpath rg sed set sleep sort source .
    stat tail tee test tr tree true type uname uniq wc which whoami xargs""".split()  # noqa: SIM905
)
_GIT_ROUTINE = frozenset("add blame branch diff grep log ls-files rev-parse show status".split())  # noqa: SIM905


def matters(words: Sequence[str]) -> bool:
    """Whether a command does more than look around. What it writes counts among the changed files."""
    program = os.path.basename(words[0]) if words else "true"
    return program not in _ONLY_LOOKING and not (program == "git" and _GIT_ROUTINE.intersection(words[1:2]))


def changed_files(steps: Iterable[Sequence[str]], top: str) -> tuple[str, ...]:
    """The project's files that these steps changed, by their paths from its top."""
    inside = top.replace(os.sep, "/").rstrip("/") + "/"
    paths = (what for kind, what, *_ in steps if kind == "changed" and what.startswith(inside))
    return tuple(dict.fromkeys(one_line(path.removeprefix(inside)) for path in paths))[:_MOST_FILES]


def commands(steps: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The last of those that succeeded and mattered."""
    lines = (what for kind, what, *_ in steps if kind == "ran" and matters(what.split()))
    return tuple(dict.fromkeys(one_line(line, _LONGEST_COMMAND) for line in lines))[-_MOST_COMMANDS:]


def branch(top: str) -> str:
    return git.read(_git_file(top, "HEAD")).partition("refs/heads/")[2].strip()


def reflog_size(top: str) -> int:
    path = _git_file(top, "logs/HEAD")
    return os.path.getsize(path) if os.path.isfile(path) else 0


def commits(top: str, since: int) -> tuple[str, ...]:
    """The commits since the reflog had that size. Starting git would take longer than the whole hook."""
    found = []
    for line in files.read_from(_git_file(top, "logs/HEAD"), since).decode(errors="replace").splitlines():
        ids, _, action = line.partition("\t")
        if action.startswith("commit") and ids.count(" ") > 1:
            found.append(one_line(f"{ids.split()[1][:7]} {action.partition(': ')[2]}"))
    return tuple(found[-_MOST_COMMITS:])


def _git_file(top: str, name: str) -> str:
    folder = git.folder_at(top) if top else ""
    return os.path.join(folder, name) if folder else ""
