"""What `agent-recall-rules` registers. Each part is imported on first use, to keep hooks quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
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


@hookimpl(trylast=True)
def classify_memory(text: str, hint: str) -> str | None:
    from agent_recall_rules.integration.classifying import is_directive

    return "correction" if is_directive(text, hint) else None


@hookimpl(trylast=True)
def detect_corrections(prompt: str, context: PromptContext) -> list[Detection]:
    from agent_recall_rules.capture.detector import detect

    return detect(prompt, context)
