"""From what `embeddings setup` was told to settings that have been seen to work."""

import os
from collections.abc import Sequence

import numpy as np

from agent_recall_core.api import InputError
from agent_recall_semantic.embeddings import download, remote
from agent_recall_semantic.embeddings.cross_encoder import CrossEncoder
from agent_recall_semantic.embeddings.providers import open_embedder
from agent_recall_semantic.embeddings.settings import LOCAL, Settings

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_LEAST_TEXTS, _LEAST_ENGLISH_SHARE, _SHORT_TEXT = 20, 0.9, 8
_ENGLISH_WORDS = frozenset({"the", "and", "to", "of", "with", "for", "is", "it", "on", "not", "from", "that"})

# Models differ widely in the cosine that means "unrelated": near 0 for some, over 0.7 for others.
_UNRELATED = (
    "The ferry leaves the north pier at seven.",
    "Knead the dough until it stops sticking.",
    "A violin has four strings tuned in fifths.",
    "The parser rejects a trailing comma.",
    "Her knee healed well after the operation.",
    "Rents rose faster than wages last year.",
    "Most owls hunt by sound.",
    "The login page needs a larger font.",
)


def model_for(texts: Sequence[str]) -> str:
    """The English model is smaller and better at English, but only a store can show that it will do."""
    english = sum(map(_is_english, texts))
    return ENGLISH_MODEL if english >= max(_LEAST_TEXTS, _LEAST_ENGLISH_SHARE * len(texts)) else MODEL


def _is_english(text: str) -> bool:
    found = text.lower().split()
    has_other_letters = any(char.isalpha() and not char.isascii() for char in text)
    return not has_other_letters and (len(found) < _SHORT_TEXT or not _ENGLISH_WORDS.isdisjoint(found))


def with_model(before: Settings, provider: str, model: str, base_url: str, *, default: str) -> Settings:
    """With none of the three given, the choice of `before` stays."""
    if not (provider or model or base_url):
        provider, model, base_url = before.provider, before.model, before.base_url
    if provider.lower() not in ("", LOCAL):
        return _measured(_remote(provider.lower(), model, base_url))
    if base_url:
        raise InputError("--base-url needs --provider openai or --provider voyage.")
    return download.fetch(model or default, lambda name, file: _measured(Settings(model=name, weights=file)))


def with_reranker(chosen: Settings, reranker: str) -> Settings:
    def checked(name: str, weights: str) -> Settings:
        CrossEncoder(weights).check()
        return chosen._replace(reranker=name, reranker_weights=weights)

    return download.fetch(reranker, checked) if reranker else chosen


def _measured(chosen: Settings) -> Settings:
    embedder = open_embedder(chosen, in_bulk=True)
    texts, questions = embedder.embed(_UNRELATED), embedder.embed(_UNRELATED, query=True)
    if texts.shape[1] < 2:
        raise InputError(f"{chosen.model} gives scores, not vectors. A cross-encoder goes after --reranker.")
    noise = float((texts @ questions.T)[~np.eye(len(texts), dtype=bool)].mean())
    if not noise < 0.99:
        raise InputError(f"{chosen.model} does not tell unrelated texts apart. Choose another model.")
    return chosen._replace(dimensions=texts.shape[1], noise=round(noise, 4))


def _remote(provider: str, model: str, base_url: str) -> Settings:
    service = remote.service(provider)
    base_url = base_url or os.environ.get(f"{provider.upper()}_BASE_URL", "")
    if base_url and not base_url.startswith(("https://", "http://")):
        raise InputError(f"The base URL must start with https:// or http://, and {base_url!r} does not.")
    return Settings(provider=provider, model=model or service.default_model, base_url=base_url)
