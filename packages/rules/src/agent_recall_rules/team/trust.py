"""Which of a repository's rule files bind a person: those that they were shown, and the default branch's."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from agent_recall_core.store import files
from agent_recall_rules import git_commands
from agent_recall_rules.team import rule_files, trust_file

_USUAL_DEFAULTS = ("main", "master", "trunk")


class Trust:
    """What a person has said about one project's rule files, on this machine."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.is_given = stored.get("is_given") is True
        """Whether the default branch's rules bind."""
        self.digests: list[str] = list(stored.get("digests", ()))
        """The files that they were shown, or shared themselves."""
        self.muted: list[str] = list(stored.get("muted", ()))
        """By the file's name."""
        self.seen: dict[str, str] = dict(stored.get("seen", ()))
        """The digest of each file on the default branch when they last heard of it."""


class Checkout(NamedTuple):
    """A checkout's rule files as they stand with one person. Each mapping has their contents by name."""

    binding: dict[str, bytes]
    """With the muted ones. For a file that waits, it has the default branch's version."""
    waiting: dict[str, bytes]
    removed: dict[str, bytes]
    """The default branch's files that this checkout has deleted. They bind until that is trusted."""
    muted: list[str]


def read(root: str, project: str) -> Trust:
    try:
        return Trust(files.read_json(trust_file(root, project)) or {})
    except (OSError, ValueError, TypeError, AttributeError):
        return Trust({})


def save(root: str, project: str, trust: Trust) -> None:
    files.write(trust_file(root, project), json.dumps(vars(trust)).encode())


def move(root: str, old: str, new: str) -> None:
    """Trust follows its project. Left behind, it would go to the next repository of that name."""
    if os.path.exists(trust_file(root, old)) and not os.path.exists(trust_file(root, new)):
        save(root, new, read(root, old))
    files.remove(trust_file(root, old))


def of_checkout(root: str, project: str, top: str) -> Checkout:
    trust, contents = read(root, project), rule_files.in_checkout(top)
    unknown = [name for name, data in contents.items() if rule_files.digest(data) not in trust.digests]
    missing = [name for name in trust.seen if name not in contents]
    reviewed = _reviewed_versions(top) if (unknown or missing) and trust.is_given else []
    waiting = {}
    for name in unknown:
        versions = [each[name] for each in reviewed if name in each]
        if rule_files.digest(contents[name]) not in map(rule_files.digest, versions):
            waiting[name] = contents.pop(name)
            if versions:  # A branch must not switch a rule off by editing it.
                contents[name] = versions[0]
    # A branch that is older than a rule lacks its file too, but has not deleted it.
    deleted = [name for name in missing if reviewed and all(name in each for each in reviewed)]
    removed = {name: reviewed[0][name] for name in deleted}
    removed = {name: data for name, data in removed.items() if removal(data) not in trust.digests}
    return Checkout(dict(sorted((contents | removed).items())), waiting, removed, trust.muted)


def removal(content: bytes) -> str:
    """Among `Trust.digests`, it says that this file may go."""
    return f"removed {rule_files.digest(content)}"


def default_branches(top: str) -> list[str]:
    """The remote's default branch and the local one of that name, as far as they exist."""
    refs = ("refs/heads", "refs/remotes/origin")
    listed = git_commands.words(top, "for-each-ref", "--format=%(refname) %(symref)", *refs)
    names, head = list(_USUAL_DEFAULTS), "refs/remotes/origin/HEAD"
    if head in listed[:-1]:  # The branch that it points to follows it.
        names.insert(0, listed[listed.index(head) + 1].removeprefix("refs/remotes/origin/"))
    for name in names:
        if found := [ref for ref in (f"refs/remotes/origin/{name}", f"refs/heads/{name}") if ref in listed]:
            return found
    return []


def on_default_branch(top: str) -> dict[str, bytes]:
    """As the checkout of that branch has them, where there is one."""
    branches = default_branches(top)
    return rule_files.at_commit(top, branches[-1]) if branches else {}


def _reviewed_versions(top: str) -> list[dict[str, bytes]]:
    """The rule files of the default branch: now, and when this branch left it."""
    branches = default_branches(top)
    forks = git_commands.words(top, "merge-base", "HEAD", branches[0]) if branches else []
    return [rule_files.at_commit(top, commit) for commit in (*branches, *forks)]
