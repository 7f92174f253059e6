"""`corrections share`, `trust` and `mute`: a person's dealings with the rules in a repository."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count, fingerprint, one_line
from agent_recall_core.text.slug import slug
from agent_recall_rules.ledger import changes, clashes, rulebook, rulefile, team_rules, writer
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.operations.results import Corrections, describe
from agent_recall_rules.team import FOLDER, commits, rule_files, trust, undo as team_undo

_DELETED = "this checkout deletes its file, and trusting that ends it here"


@dataclass(frozen=True)
class Shared(Result):
    paths: list[str]

    def card(self) -> str:
        closing = "Each holds the rule's words, guard and examples. Commit them to share them."
        return "\n".join(
            [f"Shared {count(len(self.paths), 'rule')}", *(f"  {path}" for path in self.paths), closing]
        )


@dataclass(frozen=True)
class TeamRule:
    id: str
    rule: str
    path: str
    guard_summary: str
    state: str
    """`binding`, `muted` or `waiting`."""
    problem: str
    stopped_commits: list[str]
    """The subjects of the recent commits that it would have stopped."""
    clashes: list[str]
    """The words of the person's own rules that it goes against."""


@dataclass(frozen=True)
class Trusted(Result):
    rules: list[TeamRule]
    trusted: bool
    """Whether all of them bind now, but for the muted."""
    version: str
    """Of the files as they were shown."""

    def card(self) -> str:
        if not self.rules:
            return f"This repository has no rules in {FOLDER}/. `agent-recall corrections share ID` adds one."
        lines = [f"This repository has {count(len(self.rules), 'rule')}"]
        for each in self.rules:
            details = [each.guard_summary or "no guard: agents are only shown it", each.problem]
            if each.stopped_commits:
                recent = count(len(each.stopped_commits), "recent commit")
                details.append(f'would have stopped {recent}, such as "{each.stopped_commits[0]}"')
            details += [f'goes against your own rule "{text}"; mute one of them' for text in each.clashes]
            lines += [
                f"  [{each.id}] {each.state}: {each.rule}",
                *(f"      {line}" for line in details if line),
            ]
        if self.trusted:
            return "\n".join([*lines, "They bind here, and so will later changes on the default branch."])
        return "\n".join([*lines, "To let those that wait bind here: agent-recall corrections trust --yes"])


def corrections_share(memory: Memory, ids: Sequence[str]) -> Shared:
    """Copy rules to `.agent-rules/` in the repository, without their prompts, counts or history."""
    top, store = _top(memory), memory.store
    rules = [rulebook.find(memory, rule_id) for rule_id in arguments.texts("id", ids)]
    folder = os.path.join(top, FOLDER)
    for rule in rules:
        is_own = not rule.in_repository and rule.project in ("", memory.project)
        if not is_own or rule.status != "active" or rule.problem:
            raise InputError(
                f"Rule {rule.id} is not an active rule of yours in this project. Nothing was shared."
            )
    if os.path.islink(folder):
        raise InputError(f"{folder} is a link, which nobody's rules are read through. Make it a folder.")
    names = {rule_files.parse(name, data).id: name for name, data in rule_files.in_checkout(top).items()}
    binding = {rule.id: rule for rule in in_force(rulebook.load(store, memory.project))}
    paths = []
    with _changing_trust(memory) as given:
        for rule in rules:
            examples = rulefile.examples_of(writer.read(store, rule))
            content = rule_files.render(rule.id, rule.text, binding.get(rule.id, rule).guard, examples)
            paths.append(os.path.join(folder, names.get(rule.id) or _free_name(folder, rule)))
            rule_files.write(paths[-1], content)
            if (digest := rule_files.digest(content)) not in given.digests:
                given.digests.append(digest)
    return Shared(paths)


def corrections_trust(
    memory: Memory, *, yes: bool = False, off: bool = False, version: str | None = None
) -> Trusted:
    """Show the repository's rules and what they would stop. With `yes` they bind here, and with `off` not.

    `version` is that of an earlier result: if the files have changed since it was shown, nothing is trusted.
    """
    top, root = _top(memory), memory.store.root
    digests = [rule_files.digest(content) for content in rule_files.in_checkout(top).values()]
    digests += map(trust.removal, trust.of_checkout(root, memory.project, top).removed.values())
    current = fingerprint(" ".join(digests))
    if version not in (None, current):
        raise InputError("The rules have changed since they were shown. Nothing was trusted; look again.")
    if off or (yes and digests):
        with _changing_trust(memory) as given:
            given.is_given = not off
            given.digests = [] if off else list(dict.fromkeys([*given.digests, *digests]))
            given.seen = {} if off else rule_files.digests(trust.on_default_branch(top))

    project = memory.project
    checkout = trust.of_checkout(root, project, top)
    binding = team_rules.binding(checkout, project, top)
    waiting = [team_rules.parse(name, data, project, top) for name, data in checkout.waiting.items()]
    for name, data in checkout.removed.items():
        waiting.append(team_rules.parse(name, data, project, top)._replace(problem=_DELETED))
    listed = [(rule, "muted" if rule.status == "muted" else "binding") for rule in binding]
    listed += [(rule, "waiting") for rule in waiting]
    return Trusted(_rows(memory, listed), trust.read(root, project).is_given and not waiting, current)


def corrections_mute(memory: Memory, ids: Sequence[str], *, off: bool = False) -> Corrections:
    """Turn team rules off for yourself; or with `off`, on again."""
    folder = os.path.join(_top(memory), FOLDER)
    rules = [rulebook.find(memory, rule_id) for rule_id in arguments.texts("id", ids)]
    for rule in rules:
        if not rule.in_repository:
            raise InputError(
                f"Rule {rule.id} is your own. End it with `agent-recall corrections retract {rule.id}`."
            )
    names = {os.path.relpath(rule.path, folder).replace(os.sep, "/") for rule in rules}
    with _changing_trust(memory) as given:
        given.muted = sorted({*given.muted} - names if off else {*given.muted} | names)
    return Corrections([describe(memory, writer.Outcome(rulebook.find(memory, rule.id))) for rule in rules])


@contextmanager
def _changing_trust(memory: Memory) -> Iterator[trust.Trust]:
    """Saves what the block makes of the person's trust. That and the files it writes are one change."""
    with memory.writing(), changes.recording(memory):
        root, project, top = memory.store.root, memory.project, memory.place.top
        before, given = team_undo.state(root, project, top), trust.read(root, project)
        yield given
        trust.save(root, project, given)
        changes.track(top, before=before, after=team_undo.state(root, project, top))


def _rows(memory: Memory, listed: list[tuple[Rule, str]]) -> list[TeamRule]:
    guards = {str(number): rule.guard for number, (rule, _) in enumerate(listed) if rule.guard}
    _, stopped = commits.stopped_lately(memory.place.top, guards)
    own = in_force(rulebook.load(memory.store, memory.project))
    return [
        TeamRule(
            id=rule.id,
            rule=one_line(rule.text, rulefile.MAX_RULE),
            path=rule.path,
            guard_summary=rule.guard_summary,
            state=state,
            problem=rule.problem,
            stopped_commits=[
                one_line(each.message.partition("\n")[0], 80) for each in stopped.get(str(number), ())
            ],
            clashes=[
                one_line(each.text, 80) for each in clashes.related(own, rule.text, rule.guard, "opposite")
            ],
        )
        for number, (rule, state) in enumerate(listed)
    ]


def _top(memory: Memory) -> str:
    if not memory.place.top or not os.path.exists(os.path.join(memory.place.top, ".git")):
        raise InputError("Team rules live in a git repository. Run this inside one.")
    return memory.place.top


def _free_name(folder: str, rule: Rule) -> str:
    name = f"{slug(rule.text)}.md"
    is_free = rule_files.holds_a_rule(name) and not os.path.lexists(os.path.join(folder, name))
    return name if is_free else f"{slug(rule.text)}-{slug(rule.id)}.md"
