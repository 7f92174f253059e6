"""The `embeddings` section of `config.json`, which `embeddings setup` writes."""

import os
from typing import Any, NamedTuple

from agent_recall_core.api import Store
from agent_recall_semantic.embeddings.embedder import EmbeddingError

SECTION = "embeddings"
SWITCH = "AGENT_RECALL_EMBEDDINGS"
SET_UP_AGAIN = "Run `agent-recall embeddings setup`."

LOCAL = "local"
LEAST_SIMILARITY = 0.05
"""Below it, a passage is no match."""
_WORDS = {"1": True, "on": True, "true": True, "0": False, "off": False, "false": False}


class Settings(NamedTuple):
    enabled: bool = False
    provider: str = LOCAL
    model: str = ""
    """As it was given: a name, or a folder."""
    weights: str = ""
    """The ONNX file of a local model."""
    base_url: str = ""
    dimensions: int = 0
    noise: float = 0.0
    """The cosine that this model gives to texts that have nothing in common."""
    reranker: str = ""
    reranker_weights: str = ""
    hopfield: bool = False

    def similarity(self, cosine: Any) -> Any:
        """From 0, for texts that have nothing in common, to 1. It takes a number or an array."""
        return (cosine - self.noise) / (1 - self.noise)


def saved(store: Store) -> Settings:
    section = store.config(SECTION)
    for name, default in Settings._field_defaults.items():
        if type(section.get(name, default)) is not type(default):
            raise EmbeddingError(f"{SECTION}.{name} in config.json cannot be {section[name]!r}. Mend it.")
    return Settings(**{name: section[name] for name in Settings._fields if name in section})


def switch() -> bool | None:
    """What the environment says, which overrules the file."""
    return _WORDS.get(os.environ.get(SWITCH, "").strip().lower())


def in_force(store: Store) -> Settings | None:
    """None while embeddings are off."""
    if switch() is False:
        return None
    settings = saved(store)
    return settings if settings.enabled or switch() else None


def save(store: Store, settings: Settings) -> None:
    store.configure(SECTION, {name: value for name, value in settings._asdict().items() if value})
