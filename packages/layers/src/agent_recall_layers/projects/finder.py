"""Follows a checkout by its history. Every write asks whether it has changed, so that much is cheap."""

import os

from agent_recall_core.projects import Project, ProjectFinder
from agent_recall_core.store import claims
from agent_recall_core.store.claims import Claims
from agent_recall_core.store.repository import Repository
from agent_recall_layers.projects import checkouts
from agent_recall_layers.projects.checkouts import checkout_of


class HistoryFinder(ProjectFinder):
    def owner(self, here: Repository, projects: dict[str, Claims]) -> str:
        from agent_recall_layers.projects import recognition

        return recognition.owner(self.root, here, projects)

    def has_changed(self, project: Project) -> bool:
        """If only by a commit."""
        if not (
            project.follows_folder and os.path.isdir(project.top) and claims.read(self.root, project.slug)
        ):
            return False
        here = checkout_of(project)
        return bool(project.claims) or checkouts.last_seen(self.root, here.id) != checkouts.seen_now(here)

    def record(self, project: Project) -> None:
        from agent_recall_layers.projects import recognition

        recognition.record(self.root, project.slug, checkout_of(project), project.claims)
