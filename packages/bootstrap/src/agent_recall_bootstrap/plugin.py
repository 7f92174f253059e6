"""What this package registers. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_bootstrap.typescript import is_theirs
from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from pathlib import Path

    from agent_recall_core.plugins import Command, Finding, Layer, Scan, Storage, Tool, TranscriptReader

# Each is called apart, so that one that fails leaves the others their findings.
importer = hookimpl(specname="find_imports")


@hookimpl(wrapper=True)
def open_storage(root: str) -> Generator[None, Storage, Storage]:
    storage = yield
    # Another plugin's storage may keep its records anywhere but in these folders.
    if not (is_theirs(root) and storage.locate("projects") == os.path.join(root, "projects")):
        return storage
    from agent_recall_bootstrap.typescript.storage import TypeScriptStorage

    return TypeScriptStorage(root, storage)


@importer
def find_exports(home: Path, scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import exports

    return exports.find(str(home), scan)


@importer
def find_instructions(home: Path, scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import instructions

    return instructions.find(str(home), scan)


@importer
def find_memories(home: Path, scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import auto_memory

    return auto_memory.find(str(home), scan)


@importer
def find_past_corrections(home: Path, scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import past_sessions

    return past_sessions.find(str(home), scan)


@importer
def find_past_exchanges(home: Path, scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import past_exchanges

    return past_exchanges.find(str(home), scan)


@importer
def find_repositories(scan: Scan) -> Iterable[Finding]:
    from agent_recall_bootstrap.importers import repositories

    return repositories.find(scan)


@hookimpl
def transcript_readers() -> list[TranscriptReader]:
    from agent_recall_bootstrap.transcripts.claude_code import ClaudeTranscripts
    from agent_recall_bootstrap.transcripts.codex import CodexTranscripts
    from agent_recall_bootstrap.transcripts.copilot import CopilotTranscripts, VsCodeTranscripts
    from agent_recall_bootstrap.transcripts.cursor import CursorTranscripts
    from agent_recall_bootstrap.transcripts.gemini_cli import GeminiTranscripts
    from agent_recall_bootstrap.transcripts.hermes import HermesTranscripts
    from agent_recall_bootstrap.transcripts.opencode import OpenCodeTranscripts
    from agent_recall_bootstrap.transcripts.qwen_code import QwenTranscripts

    return [
        ClaudeTranscripts(),
        CodexTranscripts(),
        GeminiTranscripts(),
        CopilotTranscripts(),
        QwenTranscripts(),
        OpenCodeTranscripts(),
        HermesTranscripts(),
        CursorTranscripts(),
        VsCodeTranscripts(),
    ]


@hookimpl
def commands() -> list[Command]:
    from agent_recall_bootstrap.command import bootstrap_command
    from agent_recall_core.plugins import Command

    return [Command("bootstrap", bootstrap_command)]


@hookimpl
def tools() -> list[Tool]:
    from agent_recall_bootstrap.tools import Scanner
    from agent_recall_core.plugins import Tool

    scanner = Scanner()
    return [Tool("bootstrap_scan", scanner.scan, read_only=True), Tool("bootstrap_import", scanner.import_)]


@hookimpl
def operations() -> dict[str, str]:
    from agent_recall_bootstrap.api import NAMES

    return NAMES


@hookimpl
def layers() -> list[Layer]:
    from agent_recall_bootstrap.layer import Imports

    return [Imports()]
