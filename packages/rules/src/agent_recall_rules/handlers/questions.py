"""What the hooks ask the agent to settle. `docs/benchmarks.md` has how well models do with these words."""

from collections.abc import Sequence

from agent_recall_core.text.fence import fence
from agent_recall_core.text.lines import one_line
from agent_recall_core.types.events import Reply
from agent_recall_rules.ledger.notices import quote
from agent_recall_rules.ledger.rule import Rule

_MAX_LENGTH = 350
"""Of the question about something that was noticed, with its fence. A fifth of all prompts bring one."""
_REMEMBER = "agent-recall `remember`"


class Findings:
    """What came of some words of the user's."""

    def __init__(self) -> None:
        self.questions: list[str] = []
        """For the agent to settle."""
        self.facts: list[str] = []
        """For the agent to know."""
        self.notices: list[str] = []
        self.rule_ids: set[str] = set()
        """The rules that these lines name."""
        self.stated: set[str] = set()
        """Those that the words have just stated, and therefore do not lift."""
        self.is_a_correction = False

    def reply(self) -> Reply:
        return Reply(
            recalled="\n".join(self.facts), context=fenced(self.questions), notice="\n".join(self.notices)
        )


def fenced(questions: Sequence[str]) -> str:
    """The fence keeps them from being taken for the user's words, should a client send them back."""
    return fence("\n".join(questions), preface="") if questions else ""


def to_settle(rule: Rule, *, call: str, reply: str, times: int, others: int) -> str:
    """About a candidate that was noticed after this call or reply, and `others` in the same breath."""
    again = f" ({times} times now)" if times > 1 else ""
    likewise = " Likewise any others." if others else ""
    question = (
        f". If it is a rule for later sessions, not just this task, call {_REMEMBER}: confirms "
        f'"{rule.id}", the rule worded to stand alone.{likewise} Else do nothing.'
    )
    frames = [(f'The user said "{{}}"{again}', rule.text)]
    if call or reply:
        frames.append(("after `{}`", call) if call else ('to your "{}"', reply))
    room = _MAX_LENGTH - len(fenced([question + " ".join(frame.format("") for frame, _ in frames)]))
    pieces = _cut_to_fit(room, [text for _, text in frames])
    return " ".join(frame.format(piece) for (frame, _), piece in zip(frames, pieces, strict=True)) + question


def to_guard(rule: Rule) -> str:
    return (
        f"Saved as a standing rule, but nothing checks it: {quote(rule, 70)}. Call {_REMEMBER}: confirms "
        f'"{rule.id}", the rule worded to stand alone, and a guard; or guard "none" if none could check it.'
    )


def to_take_back(rules: Sequence[Rule]) -> str:
    named = "; ".join(f"{rule.id} {quote(rule, 120 // len(rules))}" for rule in rules)
    ways = []
    if not all(rule.in_repository for rule in rules):
        ways.append(f"call {_REMEMBER} with `retracts` its id, or `supersedes` it and the new rule")
    if teams := [rule.id for rule in rules if rule.in_repository]:
        ways.append(f"run `agent-recall corrections mute ID` for the team's {', '.join(teams)}")
    return (
        f"The user may be taking back a standing rule: {named}. If so, for good, {'; or '.join(ways)}. "
        "Else do nothing."
    )


def to_tighten(rule: Rule, step: str) -> str:
    after = f" after `{one_line(step, 45)}`" if step else ""
    return (
        f"The user may be repeating their rule {quote(rule, 50)}{after}. If you broke it, call {_REMEMBER}: "
        f'confirms "{rule.id}", a guard that stops that step, and the step in `stops`; or a guard with '
        'action "remind" if no check can decide it.'
    )


def to_narrow(rule: Rule, call: str) -> str:
    stops = one_line(rule.guard.describe(), 120) if rule.guard else ""
    return (
        f"The user let `{one_line(call, 45)}` through the guard of {quote(rule, 50)}, which {stops}. "
        "If the rule never meant such calls, call "
        f'{_REMEMBER}: confirms "{rule.id}", a narrower guard, and the call in `passes`. Else do nothing.'
    )


def _cut_to_fit(room: int, texts: list[str]) -> list[str]:
    """Each text on one line, cut so that all fit. What a short one leaves goes to the others."""
    cut = {}
    for position, text in enumerate(sorted(texts, key=len)):
        cut[text] = one_line(text, max(room // (len(texts) - position), 2))
        room -= len(cut[text])
    return [cut[text] for text in texts]
