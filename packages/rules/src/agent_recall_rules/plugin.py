"""What `agent-recall-rules` registers. Each part is imported on first use, to keep hooks quick."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
    from agent_recall_core.api import Memory, Query, Ranking
    from agent_recall_core.loop import Reply, Session
    from agent_recall_core.plugins import Detection, Layer, PromptContext


@hookimpl
def handle_event(session: Session) -> Reply:
    from agent_recall_rules import handlers

    return handlers.handle(session)


@hookimpl
def operations() -> dict[str, str]:
    from agent_recall_rules.api import NAMES

    return NAMES


@hookimpl
def layers() -> list[Layer]:
    from agent_recall_rules.integration.layer import Evidence, Rules

    return [Rules(), Evidence()]


@hookimpl
def rank(memory: Memory, query: Query) -> Ranking | None:
    from agent_recall_rules.team import trust_file

    if not os.path.exists(trust_file(memory.store.root, memory.project)):
        return None
    from agent_recall_rules.integration.ranking import rank_team_rules

    return rank_team_rules(memory, query)


@hookimpl(trylast=True)
def classify_memory(text: str, hint: str) -> str | None:
    from agent_recall_rules.integration.classifying import is_directive

    return "correction" if is_directive(text, hint) else None


@hookimpl(trylast=True)
def detect_corrections(prompt: str, context: PromptContext) -> list[Detection]:
    from agent_recall_rules.capture.detector import detect

    return detect(prompt, context)
