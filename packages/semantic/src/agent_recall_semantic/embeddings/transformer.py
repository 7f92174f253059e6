"""Runs a transformer from a model folder, in the layout that Hugging Face uses."""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats
from agent_recall_semantic.embeddings.settings import SET_UP_AGAIN

Input = str | tuple[str, str]
Description = dict[str, Any]

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
LENGTH = "sentence_bert_config.json"
PROMPTS = "config_sentence_transformers.json"

_MOST_TOKENS = 512
_MOST_THREADS = 8
_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class Transformer:
    def __init__(self, weights: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]

        folder = _folder_of(weights)
        self.pooling = _description(folder / POOLING)
        self.prompts = _description(folder / PROMPTS).get("prompts", {})
        most_tokens = _description(folder / LENGTH).get("max_seq_length") or _MOST_TOKENS
        self._encode, self.vocabulary_size = _tokenizer(folder / TOKENIZER, min(most_tokens, _MOST_TOKENS))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._weights = weights

    def run(self, inputs: Sequence[Input], reduce: Callable[[Floats], Any]) -> list[Any]:
        """What `reduce` makes of the model's first output, for each text or pair.

        Each runs alone: a quantised model scales a batch as a whole, so a text's vector would depend on
        the texts beside it. Threads use the cores instead, and no time goes to padding.
        """
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return list(pool.map(lambda each: reduce(self._output(each)), inputs))

    def _output(self, text: Input) -> Floats:
        try:
            tokens = self._encode(text)
            feed = {name: np.array([getattr(tokens, _FIELDS[name])], np.int64) for name in self._inputs}
            output: Floats = self._session.run(None, feed)[0][0]
        except Exception as error:  # The errors of both libraries have no narrower base.
            raise _unusable(self._weights, error) from error
        return output


def load(weights: str) -> Transformer:
    """A process loads a model once, and again if its files change."""
    files = (Path(weights), _folder_of(Path(weights)) / TOKENIZER)
    try:
        return _load(files[0], tuple(file.stat().st_mtime_ns for file in files))
    except Exception as error:
        raise _unusable(getattr(error, "filename", None) or weights, error) from error


@lru_cache(maxsize=2)
def _load(weights: Path, _modified: tuple[int, ...]) -> Transformer:
    return Transformer(weights)


def _folder_of(weights: Path) -> Path:
    return weights.parent.parent if weights.parent.name == "onnx" else weights.parent


def _unusable(file: str | Path, error: Exception) -> EmbeddingError:
    reason = " ".join(str(getattr(error, "strerror", None) or error).split())[-120:].rstrip(".")
    return EmbeddingError(f"The model file {file} cannot be used: {reason}. {SET_UP_AGAIN}")


def _description(file: Path) -> Description:
    return json.loads(file.read_bytes()) if file.exists() else {}


def _tokenizer(file: Path, most_tokens: int) -> tuple[Callable[[Input], Any], int]:
    """The function that encodes, and the size of its vocabulary."""
    import tokenizers

    tokenizer: Any = tokenizers.Tokenizer.from_file(str(file))
    if hasattr(tokenizer, "compile"):
        compiled, truncation = tokenizer.compile(), tokenizers.Truncation(most_tokens)
        return partial(compiled.encode, padding=None, truncation=truncation), compiled.get_vocab_size()
    # Before 1.0, which other packages in the same environment may hold it to.
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_tokens)
    return lambda text: tokenizer.encode_batch([text])[0], tokenizer.get_vocab_size()
