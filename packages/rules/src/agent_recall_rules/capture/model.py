"""Scores passages with a linear model and a small convolutional network, in pure Python.

Tool names, paths, flags and numbers become placeholders first. `training/capture/train.py` writes
`weights.bin`. Its word vectors derive from `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2`,
and part of its word list from `sentence-transformers/all-MiniLM-L6-v2`, both under the Apache License 2.0.
"""

import os
import struct
from binascii import crc32
from bisect import bisect_left
from functools import cache, cached_property
from mmap import ACCESS_READ, mmap
from operator import mul

from agent_recall_rules.capture.features import buckets, feature_value

WEIGHTS_PATH = os.path.join(os.path.dirname(__file__), "weights.bin")
# The linear model's step and intercept, then the size in bytes of each of the sections that follow.
HEADER = struct.Struct("<2f6I")

DIMENSIONS = 40
WINDOW = 3
FILTERS = 96
HIDDEN = 48
# The network runs in fixed point, with this many bits after the point.
VALUE_BITS = 8
WEIGHT_BITS = 12
START, END, UNKNOWN = "<start>", "<end>", "<unknown>"

_NETWORK_SHARE = 0.3
# The network is the slow half, so it only gives a second opinion on the likeliest passages.
_SECOND_OPINIONS = 4
_HOPELESS = -3.0


class Model:
    """The trained weights, read in place from the bytes of a weights file."""

    def __init__(self, weights: bytes | mmap) -> None:
        self._step, self._intercept, *sizes = HEADER.unpack_from(weights)
        rest = memoryview(weights)[HEADER.size :]
        sections = []
        for size in sizes:
            sections.append(rest[:size])
            rest = rest[size:]
        linear, keys, vectors, *self._layers = sections
        self._linear = linear.cast("b")
        self._keys = keys.cast("I")
        self._vectors = vectors.cast("b")

    @cached_property
    def _network(self) -> list["_Layer"]:
        return list(map(_Layer, self._layers, (FILTERS, HIDDEN, 1)))

    def score(self, prompt: list[list[str]]) -> list[float]:
        """For each tokenized passage of a prompt, the log-odds that it states a standing rule."""
        scores = [self._linear_score(features) for features in buckets(prompt)]
        likeliest = sorted(range(len(prompt)), key=lambda at: -scores[at])[:_SECOND_OPINIONS]
        for at in likeliest:
            if scores[at] > _HOPELESS:
                scores[at] += _NETWORK_SHARE * (self._network_score(prompt[at]) - scores[at])
        return scores

    def _linear_score(self, features: set[int]) -> float:
        total = sum(map(self._linear.__getitem__, features))
        return float(self._intercept + self._step * total * feature_value(len(features)))

    def _network_score(self, tokens: list[str]) -> float:
        convolution, hidden_layer, output_layer = self._network
        values: list[int] = []
        for token in (START, *tokens, END):
            values += self._vector(token) or self._vector(UNKNOWN)
        starts = range(0, len(tokens) * DIMENSIONS, DIMENSIONS)
        windows = [convolution(values[start : start + WINDOW * DIMENSIONS]) for start in starts]
        filters = list(zip(*windows, strict=True))
        peaks = [max(0, *responses) for responses in filters]
        means = [sum([value for value in responses if value > 0]) // len(windows) for responses in filters]
        hidden = hidden_layer([value >> WEIGHT_BITS for value in peaks + means])
        (output,) = output_layer([max(0, value) >> WEIGHT_BITS for value in hidden])
        return output / (1 << VALUE_BITS + WEIGHT_BITS)

    def _vector(self, token: str) -> list[int]:
        key = word_key(token)
        row = bisect_left(self._keys, key)
        if row == len(self._keys) or self._keys[row] != key:
            return []
        return self._vectors[row * DIMENSIONS : (row + 1) * DIMENSIONS].tolist()


class _Layer:
    """A dense layer: a row of 32-bit weights for each input, then a row of biases.

    Each row is held as one long integer with a lane per output, so that a single multiplication
    does the work of a Python loop over the row.
    """

    def __init__(self, weights: memoryview, outputs: int) -> None:
        self._lanes = struct.Struct(f"<{outputs}i")
        self._signs = int.from_bytes(b"\0\0\0\x80" * outputs, "little")
        width = self._lanes.size
        *self._rows, self._biases = [
            (int.from_bytes(weights[at : at + width], "little") ^ self._signs) - self._signs
            for at in range(0, len(weights), width)
        ]

    def __call__(self, inputs: list[int]) -> tuple[int, ...]:
        # Adding the sign bits keeps a negative lane from borrowing from its neighbour.
        total: int = sum(map(mul, inputs, self._rows), self._biases + self._signs)
        return self._lanes.unpack((total ^ self._signs).to_bytes(self._lanes.size, "little"))


def word_key(word: str) -> int:
    return crc32(word.encode())


@cache
def shipped_model() -> Model:
    with open(WEIGHTS_PATH, "rb") as file:
        return Model(mmap(file.fileno(), 0, access=ACCESS_READ))  # A prompt touches few of its pages.
