"""The five default tools as plain functions, for agent frameworks that read signatures and docstrings."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Literal, ParamSpec

from agent_recall_core import api
from agent_recall_layers import api as layers_api

P = ParamSpec("P")
Kind = Literal["auto", "correction", "decision", "bug_fix", "insight", "note"]


def tools_of(memory: api.Memory) -> list[Callable[..., str]]:
    @_answering
    def session_start(context: str = "") -> api.Result:
        """Load the user's rules, insights and last session. Call it when work begins.

        Args:
            context: The task at hand.
        """
        return api.session_start(memory, context)

    @_answering
    def remember(content: str, type: Kind = "auto") -> api.Result:
        """Save something for later sessions.

        Args:
            content: What to keep, with its reason.
            type: A correction is a standing rule, only for what the user said, in one line.
        """
        return api.remember(memory, content, None if type == "auto" else type)

    @_answering
    def recall(query: str, limit: int = 10, all_projects: bool = False) -> api.Result:
        """Search rules, decisions, fixes, insights and journals.

        Args:
            query: What to find, in plain words.
            limit: The most results to return.
            all_projects: Whether to search other projects too.
        """
        return api.recall(memory, query, limit, all_projects=all_projects)

    @_answering
    def check(
        goal: str, confidence: Literal["high", "medium", "low"] = "medium", human_correction: str = ""
    ) -> api.Result:
        """Before uncertain work, record the goal and get past corrections to watch for.

        Args:
            goal: The goal as you understand it.
            confidence: How sure you are of it.
            human_correction: The user's words, if they then corrected you.
        """
        return layers_api.check(memory, goal, confidence, human_correction=human_correction)

    @_answering
    def session_end(summary: str, trajectory: str = "", insight: str = "", blockers: str = "") -> api.Result:
        """Save the session. Call it when a piece of work is finished.

        Args:
            summary: What was done.
            trajectory: The next step.
            insight: A lesson that would hold in any project, in one sentence.
            blockers: What stands in the way.
        """
        return layers_api.session_end(
            memory, summary, [insight] if insight else [], trajectory, blockers=blockers
        )

    return [session_start, remember, recall, check, session_end]


def in_thread(tool: Callable[P, str]) -> Callable[P, Coroutine[Any, Any, str]]:
    @wraps(tool)
    async def threaded(*args: P.args, **kwargs: P.kwargs) -> str:
        return await asyncio.to_thread(tool, *args, **kwargs)

    return threaded


def _answering(run: Callable[P, api.Result]) -> Callable[P, str]:
    """The card as fenced text. A mistake that the model can mend is an answer too, so the run goes on."""

    @wraps(run)
    def tool(*args: P.args, **kwargs: P.kwargs) -> str:
        try:
            return api.fence(run(*args, **kwargs).card())
        except (api.InputError, api.NotFoundError) as error:
            return f"Error: {error}"

    # `inspect.signature` follows the wrapper to `run`, whose annotations are this very dictionary.
    run.__annotations__["return"] = str
    return tool
