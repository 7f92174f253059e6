"""The names that `agent_recall_core.plugins` offers."""

from agent_recall_core.errors import StoreError
from agent_recall_core.plugins.marker import hookimpl
from agent_recall_core.records import Event, Problem, Record
from agent_recall_core.store.files import decode as decode_text, write as write_atomically
from agent_recall_core.store.settings import section as read_config
from agent_recall_core.types.contracts import Client, Command, Launch, Mirrored, SettingsFile, Storage, Tool
from agent_recall_core.types.detection import Detection, PromptContext
from agent_recall_core.types.layer import Chore, Layer
from agent_recall_core.types.sources import Finding, Scan, TranscriptReader, Turn

__all__ = [
    "Chore",
    "Client",
    "Command",
    "Detection",
    "Event",
    "Finding",
    "Launch",
    "Layer",
    "Mirrored",
    "Problem",
    "PromptContext",
    "Record",
    "Scan",
    "SettingsFile",
    "Storage",
    "StoreError",
    "Tool",
    "TranscriptReader",
    "Turn",
    "decode_text",
    "hookimpl",
    "read_config",
    "write_atomically",
]
