"""The project in the briefing and in `doctor`: doubts about a repository, or the choice where none is."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from agent_recall_core import projects
from agent_recall_core.errors import StoreError
from agent_recall_core.layer import Layer
from agent_recall_core.records import Problem
from agent_recall_core.store import layout

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent_recall_core.api import BriefingDraft, Memory


class Projects(Layer):
    name = "projects"
    order = 100  # The briefing has room for one question, and this one decides whose memories it shows.

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.projects import doubts

        _note_checkout(memory)
        if not memory.place.found:
            from agent_recall_layers.projects.listing import known_projects

            draft.add_list("projects", known_projects(memory.store), characters=200, most=12)
        draft.health.questions += map(_in_full, doubts.questions(memory))

    def check(self, memory: Memory, *, fix: bool) -> list[Problem]:
        from agent_recall_layers.projects import doubts

        return [Problem(layout.project_folder(memory.project), each) for each in doubts.questions(memory)]


def _note_checkout(memory: Memory) -> None:
    """Writing notes where the checkout is now, so that a session that saves nothing counts too."""
    with suppress(StoreError), memory.store.reporting("finding the project"):
        if projects.finder(memory.store.plugins).has_changed(memory.place):
            with memory.writing():
                pass


def _in_full(question: str) -> Callable[[int], str]:
    return lambda _length: question
