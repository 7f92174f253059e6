"""Finds a model's ONNX file, in a folder or on the Hugging Face hub. Only `embeddings setup` comes here."""

import os
import platform
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from agent_recall_semantic.embeddings import transformer
from agent_recall_semantic.embeddings.embedder import EmbeddingError

T = TypeVar("T")

_IS_ARM = platform.machine().lower() in ("arm64", "aarch64")
# The quantised files are a quarter of the size, and faster.
_PREFERRED = (
    "model_qint8_arm64.onnx" if _IS_ARM else "model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "model.onnx",
)
_BESIDE_THE_WEIGHTS = (transformer.TOKENIZER, transformer.POOLING, transformer.LENGTH, transformer.PROMPTS)


def fetch(model: str, try_out: Callable[[str, str], T]) -> T:
    """What `try_out` makes of the model's name, or its folder's absolute path, and of its ONNX file.

    A copy in the hub's cache needs no network. If `try_out` finds it broken, it is downloaded again.
    """
    folder = Path(os.path.abspath(os.path.expanduser(model)))
    if folder.is_dir():
        return try_out(str(folder), _weights_in(folder, model))
    if folder.exists() or model.startswith((".", "~")) or os.path.isabs(model):
        raise EmbeddingError(f"{model} is not a folder. Give a model's folder, or its name on Hugging Face.")
    if cached := _cached(model):
        with suppress(EmbeddingError):
            return try_out(model, cached)
    return try_out(model, _download(model, afresh=bool(cached)))


def _cached(model: str) -> str:
    import huggingface_hub as hub

    with suppress(EmbeddingError, ValueError):
        if isinstance(tokenizer := hub.try_to_load_from_cache(model, transformer.TOKENIZER), str):
            return _weights_in(Path(tokenizer).parent, model)
    return ""


def _download(model: str, afresh: bool) -> str:
    import huggingface_hub as hub

    try:
        files = hub.list_repo_files(model)
        weights = _weights_among(files, model)
        # The weights come last, so that they are never in the cache without the rest.
        wanted = [name for name in (*_BESIDE_THE_WEIGHTS, f"{weights}_data", weights) if name in files]
        return [hub.hf_hub_download(model, name, force_download=afresh) for name in wanted][-1]
    except EmbeddingError:
        raise
    except Exception as error:  # Which HTTP library's errors these are depends on the hub client's version.
        reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise EmbeddingError(
            f"{model} cannot be downloaded: {reason}. Check the name and the network, or give a folder."
        ) from error


def _weights_in(folder: Path, model: str) -> str:
    files = [file.relative_to(folder).as_posix() for file in (*folder.glob("*"), *folder.glob("onnx/*"))]
    return str(folder / _weights_among(files, model))


def _weights_among(files: Collection[str], model: str) -> str:
    for name in _PREFERRED:
        for path in (f"onnx/{name}", name):
            if path in files:
                return path
    raise EmbeddingError(
        f"{model} has no model.onnx. Choose another model, or export this one with "
        "AgentRecall's scripts/export_onnx.py and give the folder."
    )
