"""Embeddings from OpenAI or Voyage, within their limits."""

import os
import random
import ssl
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import httpx2
import numpy as np

from agent_recall_core.api import redact
from agent_recall_semantic.embeddings.arrays import unit
from agent_recall_semantic.embeddings.embedder import EmbeddingError, Floats
from agent_recall_semantic.embeddings.settings import Settings


class Service(NamedTuple):
    title: str
    base_url: str
    key_variable: str
    default_model: str
    most_texts: int
    # A token is at least a byte, so the limits in tokens hold without the provider's tokenizer.
    most_bytes: int
    most_bytes_per_text: int
    takes_input_type: bool


SERVICES = {
    "openai": Service(
        "OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY", "text-embedding-3-small",
        most_texts=2048, most_bytes=300_000, most_bytes_per_text=8192, takes_input_type=False,
    ),
    "voyage": Service(
        "Voyage", "https://api.voyageai.com/v1", "VOYAGE_API_KEY", "voyage-4-lite",
        most_texts=1000, most_bytes=120_000, most_bytes_per_text=32_000, takes_input_type=True,
    ),
}  # fmt: skip
_ATLAS_KEY, _ATLAS_URL = "al-", "https://ai.mongodb.com/v1"


class _RetryBudget(NamedTuple):
    """In seconds, but for the attempts."""

    attempts: int
    timeout: float
    longest_wait: float


_BATCH_RETRIES, _QUERY_RETRIES = _RetryBudget(7, 60, 60), _RetryBudget(2, 3, 1)
_FIRST_WAIT, _RATE_LIMIT_FACTOR = 0.5, 4
_ALWAYS_FITS = 10_000
"""In bytes. Voyage's free tier allows that many tokens a minute."""


class RemoteEmbedder:
    def __init__(self, settings: Settings, *, in_bulk: bool) -> None:
        self._service = service(settings.provider)
        self._key = _key_for(self._service)
        is_atlas = settings.provider == "voyage" and self._key.startswith(_ATLAS_KEY)
        base_url = settings.base_url or (_ATLAS_URL if is_atlas else self._service.base_url)
        self._url = f"{base_url.rstrip('/')}/embeddings"
        self._retries = _BATCH_RETRIES if in_bulk else _QUERY_RETRIES
        self._most_bytes = self._service.most_bytes
        self.name = settings.model
        self.dimensions = settings.dimensions
        self.version = f"{settings.model} {settings.provider} {settings.base_url}"

    def embed(self, texts: Sequence[str], *, query: bool = False) -> Floats:
        body: dict[str, object] = {"model": self.name}
        if self._service.takes_input_type:
            body["input_type"] = "query" if query else "document"
        pending = deque(self._as_sent(text) for text in texts)
        parts = []
        while pending:
            batch = self._next_batch(pending)
            size = sum(map(len, batch))
            may_split = len(batch) > 1 and size > _ALWAYS_FITS
            response = self._post({**body, "input": [data.decode() for data in batch]}, may_split=may_split)
            if response:
                parts.append(self._vectors(response, len(batch)))
            else:
                self._most_bytes = max(size // 2, _ALWAYS_FITS)
                pending.extendleft(reversed(batch))
        return np.concatenate(parts) if parts else unit([]).reshape(0, self.dimensions)

    def _as_sent(self, text: str) -> bytes:
        data = redact(text).encode(errors="replace")[: self._service.most_bytes_per_text]
        return data.decode(errors="ignore").encode() or b" "

    def _next_batch(self, pending: deque[bytes]) -> list[bytes]:
        batch = [pending.popleft()]
        room = self._most_bytes - len(batch[0])
        while pending and len(batch) < self._service.most_texts and len(pending[0]) <= room:
            room -= len(pending[0])
            batch.append(pending.popleft())
        return batch

    def _post(self, body: dict[str, object], *, may_split: bool) -> httpx2.Response | None:
        """None if a smaller batch may pass. One above the account's limit for a minute never does."""
        headers = {"Authorization": f"Bearer {self._key}"}
        for attempt in range(1, self._retries.attempts + 1):
            wait = _FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(0.75, 1)
            try:
                response = httpx2.post(
                    self._url, json=body, headers=headers, timeout=self._retries.timeout, verify=_tls()
                )
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                trouble = f"cannot be reached at {self._url}: {error}"
            else:
                if response.is_success:
                    return response
                trouble = f"answered {response.status_code}: {_error_message(response)}"
                if may_split and _may_be_too_large(response):
                    return None
                if response.status_code == 429:  # The waits have to outlast a limit's minute.
                    wait = min(wait * _RATE_LIMIT_FACTOR, self._retries.longest_wait)
                wait = _asked_wait(response, wait)
                if not _is_transient(response):
                    break
            if attempt == self._retries.attempts or wait > self._retries.longest_wait:
                break
            time.sleep(wait)
        raise EmbeddingError(f"{self._service.title} {trouble.replace(self._key, '[key]')[:300]}")

    def _vectors(self, response: httpx2.Response, expected: int) -> Floats:
        with suppress(ValueError, TypeError, KeyError):
            by_index = {item["index"]: item["embedding"] for item in response.json()["data"]}
            vectors = np.array([by_index[index] for index in range(expected)], np.float32)
            fits = vectors.ndim == 2 and vectors.size and self.dimensions in (0, vectors.shape[1])
            if fits and np.isfinite(vectors).all():
                return unit(vectors)
        raise EmbeddingError(f"{self._url} did not answer with a vector of this model for each text.")


def service(provider: str) -> Service:
    if provider not in SERVICES:
        raise EmbeddingError(f"There is no provider {provider!r}. Choose local, {' or '.join(SERVICES)}.")
    return SERVICES[provider]


def _key_for(service: Service) -> str:
    """Our own variable serves where a client keeps the usual one to itself, as Copilot CLI does OpenAI's."""
    usual, ours = service.key_variable, f"AGENT_RECALL_{service.key_variable}"
    for variable in (ours, usual):
        key = os.environ.get(variable, "").strip()
        is_reference = key.startswith("$")  # A client passes on one that it could not fill in.
        if key and key.isascii() and key.isprintable() and not is_reference:
            return key
    raise EmbeddingError(
        f"{service.title} needs a key. Set {usual}. If it is set, the agent's client has kept it back: "
        f"run `agent-recall setup` again, or for Copilot CLI export the key as {ours}."
    )


def _is_transient(response: httpx2.Response) -> bool:
    may_pass = response.status_code in (408, 409, 429) or response.is_server_error
    return may_pass and "insufficient_quota" not in response.text


def _may_be_too_large(response: httpx2.Response) -> bool:
    if response.status_code == 400:
        return "token" in _error_message(response).lower()
    return response.status_code == 413 or (response.status_code == 429 and _is_transient(response))


def _asked_wait(response: httpx2.Response, otherwise: float) -> float:
    for header, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0, float(response.headers[header]) * seconds)
    return otherwise


def _error_message(response: httpx2.Response) -> str:
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        answer = response.json()
        return " ".join(str(answer.get("detail") or answer["error"]["message"]).split())
    return response.reason_phrase


@cache
def _tls() -> ssl.SSLContext:
    """Reading the system's certificates takes longer than a local service does to answer."""
    return httpx2.create_ssl_context()
