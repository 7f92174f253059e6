"""Puts the doubts about a repository into the briefing and into `doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer
from agent_recall_core.records import Problem
from agent_recall_core.store import layout

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent_recall_core.api import BriefingDraft, Memory


class ProjectDoubts(Layer):
    name = "projects"
    order = 100  # The briefing has room for one question, and this one decides whose memories it shows.

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.projects import doubts

        draft.health.questions += map(_in_full, doubts.questions(memory))

    def check(self, memory: Memory, *, fix: bool) -> list[Problem]:
        from agent_recall_layers.projects import doubts

        return [Problem(layout.project_folder(memory.project), each) for each in doubts.questions(memory)]


def _in_full(question: str) -> Callable[[int], str]:
    return lambda _length: question
