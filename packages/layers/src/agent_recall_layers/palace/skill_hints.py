"""Tells the agent a skill when it touches a file that the skill is for."""

import os

from agent_recall_core.loop import Session
from agent_recall_layers.palace import paths
from agent_recall_rules.guards.call import ToolCall

_MAX_SKILLS = 2


def for_call(session: Session, call: ToolCall) -> str:
    """Context for the model, or "". Each agent is told a skill once in a session."""
    project = session.place.slug
    if not os.path.isdir(os.path.join(session.root, paths.skills(project))) or not call.files:
        return ""
    from agent_recall_core.text.fence import fence
    from agent_recall_layers.palace import skills
    from agent_recall_layers.sync.storage import MergingStorage

    # Read without `session.memory`, which would load the plugins on every tool call.
    known = skills.load(MergingStorage(session.root, patience=0), project)
    agent = session.event.agent
    due = [
        skill
        for skill in known
        if any(skill.covers(effect.location) for effect in call.files)
        and [agent, skill.id] not in session.notes.all("skill")
    ][:_MAX_SKILLS]
    for skill in due:
        session.note("skill", [agent, skill.id])
    return fence("\n".join(skill.line() for skill in due)) if due else ""
