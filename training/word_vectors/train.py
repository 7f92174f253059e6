"""Distils the word vectors that recall uses by default. It takes about five minutes on one core.

Each English term starts as MiniLM's vector for the word alone. It is then trained so that the sum over a
sentence's terms points where MiniLM's vector for the sentence does. A Chinese word takes the vectors of the
English words that a multilingual MiniLM finds closest to it.

    python scripts/export_onnx.py sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 FOLDER
    python training/word_vectors/train.py FOLDER --cache CACHE

It needs the `semantic` extra. `jargon.txt` has words of software that MiniLM's vocabulary lacks.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from teacher import ENGLISH, Teacher

import corpus
from agent_recall_core.text.tokens import STOP_WORDS, keywords, stems_of
from agent_recall_layers.search.word_vectors import table

_FIRST_WORD, _RANK_OF_UNLISTED = 1990, 15_000  # MiniLM's vocabulary opens with symbols.
_EPOCHS, _BATCH, _LEARNING_RATE = 4, 256, 0.2
_BRIDGE_WORDS, _TEMPERATURE = 8000, 0.05
_WHITENING = 0.15
_PREFERENCE_FOR_COMMON = 0.03


class Table(NamedTuple):
    terms: list[str]
    vectors: np.ndarray
    frequencies: np.ndarray
    """Estimated from the order of the teacher's vocabulary, by Zipf's law."""


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def from_single_words(teacher: Teacher, words: list[str]) -> Table:
    """The forms of a word share one term, and the commonest form counts most."""
    ranks = {piece: rank for rank, piece in enumerate(teacher.pieces())}
    shares = np.array([1 / max(ranks.get(word, _RANK_OF_UNLISTED) - _FIRST_WORD, 10) for word in words])
    terms, rows = np.unique(stems_of(words), return_inverse=True)
    frequencies, embedded = np.bincount(rows, shares), teacher.embed(words)
    vectors = np.zeros((len(terms), embedded.shape[1]))
    np.add.at(vectors, rows, embedded * (shares / frequencies[rows])[:, None])
    vectors = unit(vectors - vectors.mean(axis=0)) / np.sqrt(1 + 200 * frequencies[:, None])
    kept = ~np.isin(terms, stems_of(sorted(STOP_WORDS)))
    return Table(terms[kept].tolist(), vectors[kept].astype(np.float32), frequencies[kept])


def distilled(start: Table, teacher: Teacher, corpora: list[list[str]]) -> Table:
    """Raises the cosine between each sentence's sum and the teacher's vector, with Adagrad."""
    row_of = {term: row for row, term in enumerate(start.terms)}
    bags = [[row_of[term] for term in keywords(text) if term in row_of] for each in corpora for text in each]
    # What all sentences of a corpus have in common is its style.
    targets = unit(np.concatenate([each - each.mean(axis=0) for each in map(teacher.embed, corpora)]))
    usable = [number for number, bag in enumerate(bags) if bag]
    vectors, squares = start.vectors.copy(), np.full(len(start.terms), 0.02, np.float32)
    chance = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(usable), len(usable) // _BATCH):
            rows, columns = np.unique(np.concatenate([bags[each] for each in batch]), return_inverse=True)
            holds = np.zeros((len(batch), len(rows)), np.float32)
            holds[np.repeat(np.arange(len(batch)), [len(bags[each]) for each in batch]), columns] = 1
            sums = holds @ vectors[rows]
            lengths = np.linalg.norm(sums, axis=1, keepdims=True)
            cosines = (sums / lengths * targets[batch]).sum(axis=1, keepdims=True)
            gradient = holds.T @ ((targets[batch] - cosines * sums / lengths) / lengths)
            squares[rows] += (gradient**2).sum(axis=1)
            vectors[rows] += _LEARNING_RATE * gradient / np.sqrt(squares[rows])[:, None]
    return start._replace(vectors=vectors)


def reduced(full: Table) -> Table:
    variances, axes = np.linalg.eigh(full.vectors.T @ full.vectors)
    projection = (axes / variances.clip(1e-6) ** _WHITENING)[:, -table.DIMENSIONS :]
    return full._replace(vectors=full.vectors @ projection)


def with_chinese(english: Table, teacher: Teacher, common_words: list[str]) -> Table:
    """Adds the simplified Chinese words of two characters, which is how Chinese is indexed."""
    pairs = (piece for piece in teacher.pieces() if len(piece) == 2 and piece not in STOP_WORDS)
    words = list(dict.fromkeys(pair for pair in pairs if all(map(_is_simplified_chinese, pair))))
    row_of = {term: row for row, term in enumerate(english.terms)}
    bridge = {word: row_of[stem] for word, stem in _with_stems(common_words) if stem in row_of}
    ours, theirs = (unit(each - each.mean(axis=0)) for each in map(teacher.embed, (words, list(bridge))))
    shares = np.exp(ours @ theirs.T / _TEMPERATURE)
    vectors = shares / shares.sum(axis=1, keepdims=True) @ english.vectors[list(bridge.values())]
    frequencies = 1 / (500 + 4 * np.arange(len(words)))
    return Table(
        english.terms + words,
        np.concatenate([english.vectors, vectors]),
        np.concatenate([english.frequencies, frequencies]),
    )


def write(trained: Table, folder: Path) -> None:
    order = np.argsort(trained.terms)
    vectors, directions = trained.vectors[order], unit(trained.vectors[order])
    # A rare neighbour would take the place of one that a store is likely to hold.
    preference = (_PREFERENCE_FOR_COMMON * np.log(trained.frequencies[order])).astype(np.float32)
    scale = (table.ZERO - 1) / np.quantile(np.abs(vectors), 0.9999)
    quantised = (np.round(vectors * scale) + table.ZERO).clip(1, 255).astype(np.uint8)
    with (folder / "vectors.bin").open("wb") as file:
        for row, direction in enumerate(directions):
            distances = -(directions @ direction + preference)
            distances[row] = np.inf
            nearest = np.argpartition(distances, table.NEIGHBOURS)[: table.NEIGHBOURS]
            file.write(quantised[row].tobytes())
            file.write(table.NEIGHBOUR_ROWS.pack(*nearest[np.argsort(distances[nearest])]))
    (folder / "terms.txt").write_bytes("".join(f"{trained.terms[row]}\n" for row in order).encode())


def _with_stems(words: list[str]) -> list[tuple[str, str]]:
    return list(zip(words, stems_of(words), strict=True))


def _is_simplified_chinese(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff" and bool(character.encode("gb2312", errors="ignore"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("multilingual", metavar="FOLDER", help="the multilingual MiniLM, exported to ONNX")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the models' outputs")
    options = parser.parse_args()
    teacher, multilingual = Teacher(ENGLISH, options.cache), Teacher(options.multilingual, options.cache)
    prompts, docstrings = corpus.prompts(), corpus.docstrings()
    words = corpus.vocabulary(teacher.pieces(), prompts + docstrings)
    corpora = [prompts, docstrings, corpus.in_context(words, prompts)]
    english = reduced(distilled(from_single_words(teacher, words), teacher, corpora))
    common = [piece for piece in teacher.pieces() if piece.isascii() and piece.isalpha() and len(piece) > 2]
    write(with_chinese(english, multilingual, common[:_BRIDGE_WORDS]), Path(table.__file__).parent)


if __name__ == "__main__":
    main()
