"""The sentence encoders that the word vectors imitate."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

# The ONNX export of sentence-transformers/all-MiniLM-L6-v2.
ENGLISH = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_DIMENSIONS, _BATCH = 384, 64


class Teacher:
    def __init__(self, model: str, cache: Path) -> None:
        """`model` is a name on Hugging Face, or a folder. Its outputs are kept in `cache`."""
        self._tokenizer, self._weights = (
            str(Path(model, name)) if Path(model).is_dir() else hf_hub_download(model, name)
            for name in _FILES
        )
        self._cache = cache

    def pieces(self) -> list[str]:
        """The tokenizer's vocabulary, roughly from the commonest piece to the rarest."""
        vocabulary = json.loads(Path(self._tokenizer).read_bytes())["model"]["vocab"]
        if isinstance(vocabulary, dict):
            return sorted(vocabulary, key=vocabulary.get)
        return [piece.lstrip("▁") for piece, _ in sorted(vocabulary, key=lambda entry: -entry[1])]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        file = self._cache / f"{sha256(json.dumps(texts).encode()).hexdigest()[:16]}.npy"
        if not file.exists():
            self._cache.mkdir(parents=True, exist_ok=True)
            np.save(file, _encode(texts, self._tokenizer, self._weights))
        return np.load(file)


def _encode(texts: Sequence[str], tokenizer_file: str, weights: str) -> np.ndarray:
    tokenizer = Tokenizer.from_file(tokenizer_file).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(weights, options)
    ids = [list(tokenizer.encode(text, padding=None).ids) for text in texts]
    vectors = np.zeros((len(texts), _DIMENSIONS), np.float32)
    # Texts of one length need no padding.
    by_length = sorted(range(len(texts)), key=lambda row: len(ids[row]))
    for _, group in groupby(by_length, key=lambda row: len(ids[row])):
        alike = list(group)
        for start in range(0, len(alike), _BATCH):
            rows = alike[start : start + _BATCH]
            batch = np.array([ids[row] for row in rows], np.int64)
            inputs = {
                "input_ids": batch,
                "attention_mask": np.ones_like(batch),
                "token_type_ids": np.zeros_like(batch),
            }
            vectors[rows] = model.run(None, inputs)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
