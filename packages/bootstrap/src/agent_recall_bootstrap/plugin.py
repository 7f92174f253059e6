"""What this package registers. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import Command, Finding, Tool, TranscriptReader, hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path


@hookimpl
def find_imports(home: Path, folders: list[Path]) -> Iterable[Finding]:
    from agent_recall_bootstrap.claude_md import find

    return find(home, folders)


@hookimpl
def transcript_readers() -> list[TranscriptReader]:
    from agent_recall_bootstrap.claude_transcripts import ClaudeTranscripts

    return [ClaudeTranscripts()]


@hookimpl
def commands() -> list[Command]:
    from agent_recall_bootstrap.command import bootstrap

    return [Command("bootstrap", bootstrap)]


@hookimpl
def tools() -> list[Tool]:
    from agent_recall_bootstrap.tools import Scanner

    scanner = Scanner()
    return [Tool("bootstrap_scan", scanner.scan, read_only=True), Tool("bootstrap_import", scanner.import_)]
