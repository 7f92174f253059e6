"""What this package registers. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING

from agent_recall_bootstrap.typescript import is_typescript_store
from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from pathlib import Path

    from agent_recall_core.plugins import Command, Finding, Layer, Scan, Storage, Tool, TranscriptReader


@hookimpl(wrapper=True)
def open_storage(root: str) -> Generator[None, Storage, Storage]:
    storage = yield
    # Another plugin's storage may keep its records anywhere but in these folders.
    if not (is_typescript_store(root) and storage.locate("projects") == os.path.join(root, "projects")):
        return storage
    from agent_recall_bootstrap.typescript.storage import TypeScriptStorage

    return TypeScriptStorage(root, storage)


def _importer(module: str) -> Callable[..., Iterable[Finding]]:
    @hookimpl(specname="find_imports")
    def find(home: Path, scan: Scan) -> Iterable[Finding]:
        found: Iterable[Finding] = import_module(f"agent_recall_bootstrap.importers.{module}").find(
            str(home), scan
        )
        return found

    return find


# Each is an implementation of its own, so that one that fails leaves the others their findings.
find_exports = _importer("exports")
find_instructions = _importer("instructions")
find_memories = _importer("auto_memory")
find_past_corrections = _importer("past_corrections")
find_past_exchanges = _importer("past_exchanges")
find_repositories = _importer("repositories")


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
    from agent_recall_bootstrap.forgetting import Imports

    return [Imports()]
