"""What a plugin needs. Hooks import every installed plugin, so each should be quick to import."""

from agent_recall_core.capture.signals import Detection, PromptContext
from agent_recall_core.plugins.contracts import Client, Command, Launch, SettingsFile, Storage, Tool
from agent_recall_core.plugins.hookspecs import hookimpl
from agent_recall_core.plugins.sources import Finding, TranscriptReader, Turn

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
