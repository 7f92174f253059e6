"""`verify`: the repository's rules over a change, whoever made it. It needs no store, trust or network."""

import os

from agent_recall_core.errors import InputError
from agent_recall_core.store import files
from agent_recall_rules import git_commands
from agent_recall_rules.team import FOLDER, commits, diff, rule_files
from agent_recall_rules.team.report import Verified, Violation
from agent_recall_rules.team.rule_files import TeamFile
from agent_recall_rules.team.trust import default_branches
from agent_recall_rules.team.violations import ChangeSet, Commit, Place, is_visible

_MOST_BLAMED = 50
_SCISSORS = "# ------------------------ >8"
_SHALLOW = (
    " This clone is shallow: run `git fetch --unshallow`, or on GitHub check out with `fetch-depth: 0`."
)


def verify(
    folder: str | os.PathLike[str] = ".",
    *,
    base: str | None = None,
    staged: bool = False,
    message_file: str | os.PathLike[str] | None = None,
) -> Verified:
    """Check what is `staged`, or all since `base`, which is the default branch unless it is given.

    The base's rules judge, so that a change cannot switch off the rule that it breaks. `message_file` holds
    the message of a commit that is being made, and is checked alone.
    """
    if base and (staged or message_file):
        raise InputError("Give --base or --staged, not both.")
    top = os.fsdecode(git_commands.run(os.fspath(folder), "rev-parse", "--show-toplevel") or b"").rstrip("\n")
    if not top:
        raise InputError(f"{os.path.abspath(folder)} is not in a git repository, or git is not installed.")
    has_commits = _commit(top, "HEAD") is not None
    if message_file or staged or not (has_commits or base):
        judge, fork = "HEAD" if has_commits else "", ""
        changes = [] if message_file else diff.read(top, "--cached")
        change_set = ChangeSet(changes, _being_written(message_file) if message_file else [], is_partial=True)
    else:
        judge, fork = _base(top, base)
        changes = diff.read(top, fork)
        authored = [commit for commit in commits.listed(top, f"{fork}..HEAD") if commits.is_authored(commit)]
        change_set = ChangeSet(changes, authored, is_partial=False)
    changed = _changed_rules(changes)
    rules = changed  # A first commit has no rules before it, and is judged by its own.
    if judge:
        rules = [rule_files.parse(name, data) for name, data in rule_files.at_commit(top, judge).items()]
    result = _judge(change_set, rules, top, fork)
    for file in changed:
        if failure := file.failure():
            result.violations.append(Violation(file.id, file.path, 1, None, failure))
    return result


def _judge(change_set: ChangeSet, rules: list[TeamFile], top: str, fork: str) -> Verified:
    result = Verified([], [], is_empty=not (change_set.changes or change_set.commits))
    for rule in rules:
        guard = rule.guard
        if not guard or guard.action == "remind" or not any(map(is_visible, guard.checks)):
            result.unchecked.append(rule.id)
            continue
        places = change_set.violations(guard)
        if places and rule.failure():  # No hook arms it either.
            result.unchecked.append(rule.id)
            continue
        result.checked.append(rule.id)
        found = result.violations if guard.action == "deny" else result.warnings
        for place in places:
            commit = place.commit or (_commit_of(top, fork, place) if len(found) < _MOST_BLAMED else None)
            found.append(Violation(rule.id, place.path, place.line, commit, rule.text))
    return result


def _base(top: str, given: str | None) -> tuple[str, str]:
    """The commit whose rules judge, and the one at which the change began."""
    name = given or next(iter(default_branches(top)), "")
    if not name and _is_shallow(top):  # As in CI, where HEAD as the base would pass every change.
        raise InputError(f"There is no default branch here to compare with. Give --base.{_SHALLOW}")
    name = name or "HEAD"
    commit = _commit(top, name)
    fork = git_commands.words(top, "merge-base", commit, "HEAD") if commit else []
    if commit and fork:
        return commit, fork[0]
    problem = f"HEAD shares no history with {name}." if commit else f"There is no commit {name!r} here."
    raise InputError(problem + (_SHALLOW if _is_shallow(top) else ""))


def _is_shallow(top: str) -> bool:
    return git_commands.words(top, "rev-parse", "--is-shallow-repository") == ["true"]


def _commit(top: str, name: str) -> str | None:
    found = git_commands.words(
        top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"
    )
    return found[0] if found else None


def _changed_rules(changes: list[diff.FileChange]) -> list[TeamFile]:
    rules = []
    for change in changes:
        name = change.path.removeprefix(f"{FOLDER}/")
        if (
            name != change.path
            and rule_files.holds_a_rule(name)
            and (change.added_text or change.removed_text)
        ):
            rules.append(rule_files.parse(name, change.versions[1].encode()))
    return rules


def _being_written(message_file: str | os.PathLike[str]) -> list[Commit]:
    data = files.read(os.fspath(message_file))
    if data is None:
        raise InputError(f"There is no file {message_file}.")
    lines = files.decode(data, "replace").partition(_SCISSORS)[0].split("\n")
    commit = Commit("", "\n".join(line for line in lines if not line.startswith("#")).strip())
    return [commit] if commit.message and commits.is_authored(commit) else []


def _commit_of(top: str, fork: str, place: Place) -> str | None:
    """The commit that brought a violation; None if it is not committed."""
    if not fork or not place.path:
        return None
    if place.line:
        lines = f"-L{place.line},{place.line}"
        found = git_commands.words(top, "blame", "--porcelain", "--no-textconv", lines, "--", place.path)
    else:
        found = git_commands.words(
            top, "--literal-pathspecs", "log", "-1", "--format=%H", f"{fork}..HEAD", "--", place.path
        )
    return found[0] if found and found[0].strip("0") else None
