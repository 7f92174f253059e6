"""Derives word vectors from a multilingual encoder, so that unseen words resemble seen ones."""

import json
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer

from agent_recall_core.text.tokens import is_unspaced

# Both are under the Apache License 2.0. Only the word list of the second is used.
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
_COMMON_WORDS = 14_000
_COMMON_CHARACTERS = 3_500
_COMPONENTS = 128
_BATCH = 256


def word_vectors(counts: Counter[str], cache: Path) -> dict[str, np.ndarray]:
    """A vector for each common word and each word of the corpus."""
    words = sorted({*_common_words(), *(word for word in counts if not word.startswith("<"))})
    known: dict[str, np.ndarray] = {}
    if cache.exists():
        with np.load(cache) as stored:
            known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        known |= _encode(missing)
        np.savez(cache, words=list(known), vectors=list(known.values()))
    importance = np.array([counts[word] ** 0.5 + 0.05 for word in words])
    reduced = _principal_components(np.stack([known[word] for word in words]), importance / importance.sum())
    return dict(zip(words, reduced, strict=True))


def _common_words() -> list[str]:
    english = Path(hf_hub_download(ENGLISH, "vocab.txt")).read_text(encoding="utf-8").split()
    tokenizer = json.loads(Path(hf_hub_download(ENCODER, "tokenizer.json")).read_text(encoding="utf-8"))
    pieces = [piece for piece, _ in sorted(tokenizer["model"]["vocab"], key=lambda entry: -entry[1])]
    starts = dict.fromkeys(piece[1:].lower() for piece in pieces if piece[0] == "▁" and len(piece) > 2)
    return [
        *[word for word in english if word.isascii() and word.isalpha()][:_COMMON_WORDS],
        # Latin, Greek and Cyrillic come before U+0530.
        *[word for word in starts if word.isalpha() and word < "\u0530"][:_COMMON_WORDS],
        *[piece for piece in pieces if len(piece) == 1 and is_unspaced(piece)][:_COMMON_CHARACTERS],
    ]


@torch.inference_mode()
def _encode(words: list[str]) -> dict[str, np.ndarray]:
    encoder = AutoModel.from_pretrained(ENCODER).eval()
    ids = dict(zip(words, AutoTokenizer.from_pretrained(ENCODER)(words)["input_ids"], strict=True))
    vectors: dict[str, np.ndarray] = {}
    # Words of one length need no padding.
    for _, group in groupby(sorted(words, key=lambda word: len(ids[word])), lambda word: len(ids[word])):
        alike = list(group)
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            states = encoder(torch.tensor([ids[word] for word in batch])).last_hidden_state
            vectors.update(zip(batch, states.mean(1).numpy(), strict=True))
    return vectors


def _principal_components(vectors: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """Half whitened, so that the leading components do not drown the others."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = unit - importance @ unit
    variances, axes = np.linalg.eigh((centred * importance[:, None]).T @ centred)
    reduced = centred @ axes[:, -_COMPONENTS:] / variances[-_COMPONENTS:] ** 0.25
    return (reduced / reduced.std()).astype(np.float32)
