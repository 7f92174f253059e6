"""Every extension point. An implementation names only the arguments that it needs."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

from agent_recall_core import NAMESPACE

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from pathlib import Path

    from agent_recall_core.layer import Layer
    from agent_recall_core.loop import Reply, Session
    from agent_recall_core.memory import Memory
    from agent_recall_core.projects import ProjectFinder
    from agent_recall_core.types.contracts import Client, Command, Storage, Tool
    from agent_recall_core.types.detection import Detection, PromptContext
    from agent_recall_core.types.search import Query, Ranking
    from agent_recall_core.types.sources import Finding, Scan
    from agent_recall_core.types.transcripts import TranscriptReader

hookspec = pluggy.HookspecMarker(NAMESPACE)


@hookspec(firstresult=True)
def open_storage(root: str, patience: float) -> Storage | None:
    """Storage: where records and events are kept. `patience` is how many seconds a write may wait."""


@hookspec(firstresult=True)
def project_finder(root: str) -> ProjectFinder | None:
    """What knows a repository again after it has moved or changed its remote."""


@hookspec(firstresult=True)
def classify_memory(text: str, hint: str) -> str | None:
    """Classifier: the kind of a text given to `remember`, or None to leave it to the next plugin."""


@hookspec(firstresult=True)
def detect_corrections(prompt: str, context: PromptContext) -> list[Detection] | None:
    """Classifier: the standing rules in a prompt; an empty list for none, or None for no opinion."""


@hookspec
def rank(memory: Memory, query: Query) -> Ranking | None:
    """Ranker: passages for a query, best first. The rankings of all plugins are fused."""


@hookspec
def forgotten(memory: Memory, ids: set[str]) -> None:
    """These memories are gone, and others may have lost their words. Drop any copy, such as in an index.

    A ranker without this hook is asked for a query with a `limit` of 0 instead.
    """


@hookspec
def find_imports(home: Path, folders: list[Path], scan: Scan) -> Iterable[Finding] | None:
    """Importer: what could be imported from the home folder and these project folders. Writes nothing."""


@hookspec
def handle_event(session: Session) -> Reply | None:
    """Handler: an answer to `session.event`, which comes from an agent's client. All answers are joined.

    With `@hookimpl(events=["prompt"])`, no other kind of event imports the plugin.
    """


@hookspec
def transcript_readers(client: str) -> Iterable[TranscriptReader] | None:
    """Readers of clients' transcripts. If a `client` is named, the others need not be imported."""


@hookspec
def vocabulary_files() -> Iterable[Path] | None:
    """TOML files of more words for the guard compiler."""


@hookspec
def layers() -> Iterable[Layer] | None:
    """Parts of the memory, each with its share in `remember`, the briefing, `forget` and the rest."""


@hookspec
def operations() -> Mapping[str, str] | None:
    """More names for `agent_recall_core.api`, each with the module that defines it."""


@hookspec
def commands() -> Iterable[Command] | None:
    """More commands for the CLI."""


@hookspec
def tools() -> Iterable[Tool] | None:
    """More tools for the MCP server, which offers them with `--full`."""


@hookspec
def clients() -> Iterable[Client] | None:
    """Adapters for coding agents: their hook payloads and their settings files."""
