"""Reads the word vectors that `training/word_vectors` writes.

`terms.txt` lists the terms in order. `vectors.bin` has a record for each: a byte for each dimension, and
then the row numbers of its nearest neighbours. A vector's length says how much its word tells.

They are distilled from two MiniLM models of the Sentence Transformers project, under the Apache License
2.0.
"""

import math
import mmap
import os
import struct
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from operator import mul

DIMENSIONS, NEIGHBOURS = 160, 40
ZERO = 128
"""The byte that stands for 0."""
NEIGHBOUR_ROWS = struct.Struct(f"<{NEIGHBOURS}H")

_RECORD_SIZE = DIMENSIONS + NEIGHBOUR_ROWS.size
_SUMS = struct.Struct(f"<{DIMENSIONS}H")
_MOST_SUMMED = 256  # The sum of more bytes could overflow 16 bits.

Vector = Sequence[float]


class WordVectors:
    def __init__(self, folder: str) -> None:
        with open(os.path.join(folder, "terms.txt"), encoding="utf-8") as file:
            self._terms = file.read().split()
        with open(os.path.join(folder, "vectors.bin"), "rb") as file:
            self._records = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._packed: dict[str, int] = {}

    def __contains__(self, term: str) -> bool:
        return self._offset(term) is not None

    def neighbours(self, term: str) -> list[str]:
        """The terms that are closest in meaning, the closest first."""
        offset = self._offset(term)
        if offset is None:
            return []
        return [self._terms[row] for row in NEIGHBOUR_ROWS.unpack_from(self._records, offset + DIMENSIONS)]

    def sum(self, terms: Iterable[str]) -> Vector:
        """The vector of a text: the sum over those of its distinct terms that have one."""
        packed = [vector for vector in map(self._pack, dict.fromkeys(terms)) if vector][:_MOST_SUMMED]
        zero = ZERO * len(packed)
        return [total - zero for total in _SUMS.unpack(sum(packed).to_bytes(_SUMS.size, "little"))]

    def _pack(self, term: str) -> int:
        """A vector as one integer with 16 bits for each dimension, or 0 if the term has none.

        One addition then adds two vectors. Importing numpy would take longer than the whole recall.
        """
        if term not in self._packed:
            offset = self._offset(term)
            if offset is None:
                return 0
            widened = bytearray(_SUMS.size)
            widened[::2] = self._records[offset : offset + DIMENSIONS]
            self._packed[term] = int.from_bytes(widened, "little")
        return self._packed[term]

    def _offset(self, term: str) -> int | None:
        row = bisect_left(self._terms, term)
        return row * _RECORD_SIZE if row < len(self._terms) and self._terms[row] == term else None


@cache
def load() -> WordVectors:
    return WordVectors(os.path.dirname(__file__))


def cosine(first: Vector, second: Vector) -> float:
    lengths = math.hypot(*first) * math.hypot(*second)
    return sum(map(mul, first, second)) / lengths if lengths else 0.0
