"""What the user hears of a repository's rules when a session starts. The agent hears none of it."""

from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.team import rule_files, trust

_MOST_NAMED = 3


def lines(root: str, project: str, top: str) -> list[str]:
    """About the files that wait for trust, and once about each change on the default branch."""
    found = []
    given = trust.read(root, project)
    if given.is_given and (news := _news(root, project, top, given)):
        found.append(
            f"AgentRecall: the team's rules have changed: {news}. See: agent-recall corrections trust"
        )
    checkout = trust.of_checkout(root, project, top)
    if removed := len(checkout.removed):
        found.append(
            f"AgentRecall: this checkout deletes {count(removed, 'rule')} of the team's, which has no "
            "effect until you trust it. See: agent-recall corrections trust"
        )
    if waiting := len(checkout.waiting):
        found.append(
            f"AgentRecall: this repository has {count(waiting, 'rule')} that you have not trusted. "
            "To see them: agent-recall corrections trust"
        )
    return found


def _news(root: str, project: str, top: str, given: trust.Trust) -> str:
    current, seen = trust.on_default_branch(top), given.seen
    digests = rule_files.digests(current)
    if digests == seen:
        return ""
    given.seen = digests
    trust.save(root, project, given)
    changes = [
        f'{"changed" if name in seen else "new"} "{one_line(rule_files.parse(name, current[name]).text, 80)}"'
        for name, digest in digests.items()
        if digest != seen.get(name) and digest not in given.digests
    ]
    changes += [f"removed {one_line(name, 60)}" for name in seen if name not in digests]
    more = [f"and {len(changes) - _MOST_NAMED} more"] if len(changes) > _MOST_NAMED else []
    return ", ".join([*changes[:_MOST_NAMED], *more])
