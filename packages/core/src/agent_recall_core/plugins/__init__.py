"""What a plugin needs. Hooks import every installed plugin, so each should be quick to import."""

from agent_recall_core.capture.signals import Detection, PromptContext
from agent_recall_core.plugins.contracts import (
    Client,
    Command,
    Finding,
    Launch,
    SettingsFile,
    Storage,
    Tool,
    TranscriptReader,
    Turn,
)
from agent_recall_core.plugins.hookspecs import hookimpl

__all__ = [
    "Client",
    "Command",
    "Detection",
    "Finding",
    "Launch",
    "PromptContext",
    "SettingsFile",
    "Storage",
    "Tool",
    "TranscriptReader",
    "Turn",
    "hookimpl",
]
