"""The default tools. Each translates its arguments and calls core; the server adds `project` to all.

Their docstrings are in every request that the agent makes, so they are short.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, AliasChoices, Field

from agent_recall_core import api
from agent_recall_core.plugins import Tool
from agent_recall_layers import api as layers_api
from agent_recall_mcp.arguments import (
    ClosePhase,
    Confidence,
    Evidence,
    Examples,
    Feedback,
    Insights,
    Kind,
    Mode,
    OpenPhase,
    Scope,
    Text,
    Texts,
)
from agent_recall_rules import api as rules_api

# A model that has no guard to give often sends an empty object.
Guard = Annotated[
    Text,
    AfterValidator(lambda text: "" if "".join(text.split()) == "{}" else text),
    Field(description=rules_api.GUARD_SYNTAX),
]
ALIASES = {"understanding": "goal", "next": "trajectory"}
Goal = Annotated[Text, Field(validation_alias=AliasChoices("goal", "understanding"))]
Trajectory = Annotated[Text, Field(validation_alias=AliasChoices("trajectory", "next"))]


@dataclass(frozen=True)
class _Several(api.Result):
    results: list[api.Result]

    def card(self) -> str:
        return "\n".join(result.card() for result in self.results)


def session_start(memory: api.Memory, context: Text = "", mode: Mode = "full") -> api.Result:
    """Load the user's rules, insights and last session. `context` is the task at hand."""
    return api.session_start(memory, context, mode=mode or "full")


def remember(
    memory: api.Memory,
    content: Text,
    type: Kind = "auto",
    tags: Texts = (),
    guard: Guard = "",
    stops: Examples = (),
    passes: Examples = (),
    scope: Scope = "",
    confirms: Text = "",
    supersedes: Text = "",
    retracts: Text = "",
    context: Text = "",
) -> api.Result:
    """Save something for later sessions.

    In `tags`, give other words that someone might ask for it by. Type `correction` makes a standing rule:
    only what the user said, in one line. `stops` and `passes` are example commands for its guard.
    `confirms` and `retracts` take a rule's id, `supersedes` a rule's or a decision's.
    """
    kind = None if type == "auto" else type
    return api.remember(
        memory,
        content,
        kind,
        context=context,
        tags=tags,
        guard=guard,
        confirms=confirms,
        supersedes=supersedes,
        stops=stops,
        passes=passes,
        scope=scope,
        retracts=retracts,
    )


def recall(
    memory: api.Memory,
    query: Text,
    limit: int = 10,
    all_projects: bool = False,
    since: Text = "",
    feedback: Feedback = (),
) -> api.Result:
    """Search rules, decisions, fixes, insights and journals, in plain words. `since` is YYYY-MM-DD.

    `feedback` rates earlier results for this query.
    """
    return api.recall(memory, query, limit, all_projects=all_projects, since=since, feedback=feedback)


def check(
    memory: api.Memory,
    goal: Goal = "",
    confidence: Confidence = "medium",
    assumptions: Texts = (),
    human_correction: Text = "",
    delta: Text = "",
    action_description: Text = "",
    prior: float | None = None,
    evidence: Evidence = (),
    posterior: float | None = None,
    outcome: Text = "",
    decision_id: Text = "",
) -> api.Result:
    """Before uncertain work, record the goal as you see it and get past corrections to watch for.

    If the user corrects you, pass their words as `human_correction`.
    """
    results: list[api.Result] = []
    if action_description:
        results.append(rules_api.check_action(memory, action_description))
    if goal or human_correction or decision_id or not results:
        checked = layers_api.check(
            memory,
            goal,
            confidence or "medium",
            assumptions,
            human_correction=human_correction,
            delta=delta,
            prior=prior,
            evidence=evidence,
            posterior=posterior,
            outcome=outcome,
            decision_id=decision_id,
        )
        results.append(checked)
    return _Several(results)


def session_end(
    memory: api.Memory,
    summary: Text,
    insights: Insights = (),
    trajectory: Trajectory = "",
    blockers: Text = "",
    close_phase: ClosePhase = None,
    open_phase: OpenPhase = None,
) -> api.Result:
    """Save the session: what was done, lessons for any project, and the next step as `trajectory`."""
    return layers_api.session_end(
        memory,
        summary,
        insights,
        trajectory,
        blockers=blockers,
        close_phase=close_phase or None,
        open_phase=open_phase or None,
    )


DEFAULT = (
    Tool("session_start", session_start, read_only=True),
    Tool("remember", remember),
    Tool("recall", recall, read_only=True),
    Tool("check", check),
    Tool("session_end", session_end),
)


class FullOnly(NamedTuple):
    """Arguments that a default tool always accepts, but lists and describes only with `--full`."""

    arguments: tuple[str, ...] = ()
    description: str = ""


FULL_ONLY = {
    "remember": FullOnly(("context",)),
    "check": FullOnly(
        ("delta", "prior", "evidence", "posterior", "outcome", "decision_id"),
        "`prior`, `evidence` and `posterior` (0-1) keep a decision trail.",
    ),
    "session_end": FullOnly(("close_phase", "open_phase")),
}
