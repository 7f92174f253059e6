"""Which of a repository's rule files bind a person: those that they were shown, and the default branch's."""

import json
import os
from typing import NamedTuple

from agent_recall_core.records import Record
from agent_recall_core.store import files, git
from agent_recall_rules.ledger import rulefile, team_files
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.ledger.team_files import TeamFile
from agent_recall_rules.ledger.team_layout import FOLDER, trust_file

_USUAL_DEFAULTS = ("main", "master", "trunk")


class Trust(NamedTuple):
    """What a person has said about one project's rule files, on this machine."""

    is_given: bool = False
    """Whether the default branch's rules bind."""
    digests: tuple[str, ...] = ()
    """The files that they were shown, or shared themselves."""
    muted: tuple[str, ...] = ()
    """By the file's name."""
    seen: tuple[tuple[str, str], ...] = ()
    """The names and digests on the default branch when they last heard of it."""


class Standing(NamedTuple):
    rules: list[Rule]
    """Those that bind, and the muted ones."""
    waiting: dict[str, bytes]
    """The files that wait for trust, by name."""
    removed: dict[str, bytes]
    """The default branch's files that this checkout has deleted. They bind until that is trusted."""


def read(root: str, project: str) -> Trust:
    try:
        stored = files.read_json(trust_file(root, project)) or {}
        seen = tuple((name, digest) for name, digest in stored.get("seen", ()))
        return Trust(stored.get("is_given") is True, tuple(stored["digests"]), tuple(stored["muted"]), seen)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return Trust()


def save(root: str, project: str, trust: Trust) -> None:
    files.write(trust_file(root, project), json.dumps(trust._asdict()).encode())


def mute(root: str, rule: Rule, top: str, *, off: bool) -> None:
    """Turn a team rule off for this person; or with `off`, on again. Hold the write lock."""
    name = os.path.relpath(rule.path, os.path.join(top, FOLDER)).replace(os.sep, "/")
    given = read(root, rule.project)
    others = tuple(each for each in given.muted if each != name)
    save(root, rule.project, given._replace(muted=others if off else (*others, name)))


def move(root: str, old: str, new: str) -> None:
    """Trust follows its project. Left behind, it would go to the next repository of that name."""
    if os.path.exists(trust_file(root, old)) and not os.path.exists(trust_file(root, new)):
        save(root, new, read(root, old))
    files.remove(trust_file(root, old))


def standing(root: str, project: str, top: str) -> Standing:
    trust, contents = read(root, project), team_files.in_checkout(top)
    unknown = [name for name, data in contents.items() if team_files.digest(data) not in trust.digests]
    missing = [name for name, _ in trust.seen if name not in contents]
    reviewed = _reviewed_versions(top) if (unknown or missing) and trust.is_given else []
    waiting = {}
    for name in unknown:
        versions = [each[name] for each in reviewed if name in each]
        if team_files.digest(contents[name]) not in map(team_files.digest, versions):
            waiting[name] = contents.pop(name)
            if versions:  # A branch must not switch a rule off by editing it.
                contents[name] = versions[0]
    # A branch that is older than a rule lacks its file too, but has not deleted it.
    deleted = [name for name in missing if reviewed and all(name in each for each in reviewed)]
    removed = {name: reviewed[0][name] for name in deleted}
    removed = {name: data for name, data in removed.items() if removal(data) not in trust.digests}
    contents |= removed
    rules = [as_rule(team_files.parse(name, data), project, top) for name, data in sorted(contents.items())]
    muted = {os.path.join(top, FOLDER, name) for name in trust.muted}
    return Standing(
        [rule._replace(status="muted") if rule.path in muted else rule for rule in rules], waiting, removed
    )


def removal(content: bytes) -> str:
    """Among `Trust.digests`, it says that this file may go."""
    return f"removed {team_files.digest(content)}"


def as_rule(file: TeamFile, project: str, top: str) -> Rule:
    """It has none of the fields by which one rule overrides another."""
    problem = file.failure()
    guard = None if problem else file.guard
    meta = {"id": file.id, "guard": guard.to_data() if guard else None, "source": "team", "created": "1970"}
    rule = rulefile.parse(Record("corrections/team.md", file.text or file.path, meta))
    path = os.path.join(top, FOLDER, file.name)
    status = "active" if file.text else "candidate"
    return rule._replace(
        path=path, project=project, problem=problem, status=status, is_shared=True, created=""
    )


def default_branches(top: str) -> list[str]:
    """The remote's default branch and the local one of that name, as far as they exist."""
    listed = git.words(
        top, "for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes/origin"
    )
    head = "refs/remotes/origin/HEAD"
    names = (
        [listed[listed.index(head) + 1].removeprefix("refs/remotes/origin/")] if head in listed[:-1] else []
    )
    for name in (*names, *_USUAL_DEFAULTS):
        if found := [ref for ref in (f"refs/remotes/origin/{name}", f"refs/heads/{name}") if ref in listed]:
            return found
    return []


def on_default_branch(top: str) -> dict[str, bytes]:
    """As the checkout of that branch has them, where there is one."""
    branches = default_branches(top)
    return team_files.at_commit(top, branches[-1]) if branches else {}


def _reviewed_versions(top: str) -> list[dict[str, bytes]]:
    """The rule files of the default branch: now, and when this branch left it."""
    branches = default_branches(top)
    forks = git.words(top, "merge-base", "HEAD", branches[0]) if branches else []
    return [team_files.at_commit(top, commit) for commit in (*branches, *forks)]
