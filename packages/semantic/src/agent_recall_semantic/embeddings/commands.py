"""`agent-recall embeddings ...`. Listing commands imports this module, so numpy is imported only on use."""

from dataclasses import dataclass
from typing import Annotated

from agent_recall_core.api import Memory, Query, Result
from agent_recall_semantic.embeddings import settings


@dataclass(frozen=True)
class Status(Result):
    enabled: bool
    provider: str = ""
    model: str = ""
    dimensions: int = 0
    reranker: str = ""
    hopfield: bool = False
    vectors: int = 0
    missing: int = 0
    """How many texts have no vector yet."""
    problem: str = ""

    def card(self) -> str:
        if not self.enabled:
            remedy = f"{settings.SWITCH} says so" if settings.switch() is False else "see `embeddings setup`"
            return f"Embeddings are off ({remedy}). Recall uses no model."
        rows = {
            "Model": self.model and f"{self.model} ({self.provider}, {self.dimensions} dimensions)",
            "Sent": "" if self.provider in ("", "local") else "every project's memories, and each query",
            "Reranker": self.reranker,
            "Hopfield": "on" if self.hopfield else "",
            "Vectors": f"{self.vectors:,}" + (f", and {self.missing:,} to add" if self.missing else ""),
            "Problem": self.problem,
        }
        heading = "Embeddings are on, but not working" if self.problem else "Embeddings are on"
        return "\n".join([heading, *(f"  {label:<8}  {value}" for label, value in rows.items() if value)])


@dataclass(frozen=True)
class Rebuilt(Result):
    embedded: int
    kept: int
    removed: int

    def card(self) -> str:
        return f"Vectors: {self.embedded:,} new, {self.kept:,} unchanged, {self.removed:,} removed."


def setup(
    memory: Memory,
    model: Annotated[str, "A name on Hugging Face, or a folder."] = "",
    provider: Annotated[str, "`openai` or `voyage` sends the text of every memory and query there."] = "",
    base_url: Annotated[str, "Send those texts to this address instead."] = "",
    rerank: Annotated[bool, "Add an English cross-encoder."] = False,
    reranker: Annotated[str, "Add the cross-encoder of this name."] = "",
    hopfield: Annotated[bool, "Add the Hopfield rerank."] = False,
) -> Status:
    """Download a model, switch embeddings on, and index the store.

    Without `--model`, the model in use stays. The first is English if the store is, and else multilingual.
    Each rerank is off unless it is given.
    """
    from agent_recall_semantic.embeddings import indexing, setup as preparation

    memory.store.index.refresh()
    default = preparation.model_for([each.text for each in memory.store.index.passages(Query(""))])
    chosen = preparation.with_model(settings.saved(memory.store), provider, model, base_url, default=default)
    chosen = preparation.with_reranker(chosen, reranker or (preparation.RERANKER if rerank else ""))
    chosen = chosen._replace(enabled=True, hopfield=hopfield)
    settings.save(memory.store, chosen)
    indexing.update(memory.store, chosen, full=False)
    return status(memory)


def rebuild(memory: Memory, full: Annotated[bool, "Embed everything again."] = False) -> Rebuilt:
    """Embed what is new or changed, and drop the vectors of what is gone."""
    from agent_recall_semantic.embeddings import indexing

    return Rebuilt(*indexing.update(memory.store, settings.saved(memory.store), full=full))


def status(memory: Memory) -> Status:
    """Show the model, the state of the vector index, and what keeps them from working."""
    if not (chosen := settings.in_force(memory.store)):
        return Status(enabled=False)
    from agent_recall_semantic.embeddings import indexing

    shown = (chosen.provider, chosen.model, chosen.dimensions, chosen.reranker, chosen.hopfield)
    return Status(True, *shown, *indexing.inspect(memory.store, chosen))


def off(memory: Memory) -> Status:
    """Switch embeddings off and delete the vectors. The downloaded model stays."""
    from agent_recall_semantic.embeddings.vector_file import VectorFile

    if memory.store.config(settings.SECTION):
        memory.store.configure(settings.SECTION, {})
    VectorFile(memory.store.root).delete()
    return status(memory)
