"""What this package registers. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_bootstrap.typescript import is_typescript_store
from agent_recall_core.exports import import_target
from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from pathlib import Path

    from agent_recall_core.plugins import Command, Finding, Layer, Scan, Storage, Tool, TranscriptReader

_READERS = {
    "claude-code": "claude_code:ClaudeTranscripts",
    "codex": "codex:CodexTranscripts",
    "gemini-cli": "gemini_cli:GeminiTranscripts",
    "copilot-cli": "copilot:CopilotTranscripts",
    "qwen-code": "qwen_code:QwenTranscripts",
    "opencode": "opencode:OpenCodeTranscripts",
    "hermes": "hermes:HermesTranscripts",
    "cursor": "cursor:CursorTranscripts",
    "vscode": "copilot:VsCodeTranscripts",
}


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
        found: Iterable[Finding] = import_target(f"agent_recall_bootstrap.importers.{module}:find")(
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
def transcript_readers(client: str) -> list[TranscriptReader]:
    wanted = (target for name, target in _READERS.items() if client in ("", name))
    return [import_target(f"agent_recall_bootstrap.transcripts.{target}")() for target in wanted]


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
