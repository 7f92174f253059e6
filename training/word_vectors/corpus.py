"""The words that get a vector, and the sentences that they are trained on. None comes from a benchmark."""

import ast
import json
import random
import re
import sysconfig
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

_PROMPTS = Path(__file__).parent.parent / "capture" / "data"
_JARGON = Path(__file__).parent / "jargon.txt"
_WORD = re.compile(r"\b[a-z][a-z0-9]{1,19}\b")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n\s*\n")
_HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_SHORTEST, _LONGEST, _LONGEST_FRAME = 4, 30, 9
_LEAST_USES = 3
_FRAMES_PER_WORD = 2


def prompts() -> list[str]:
    """The sentences of the model-written prompts that the capture model learns from."""
    lines = (line for file in sorted(_PROMPTS.glob("*.jsonl")) for line in file.read_bytes().splitlines())
    return _sentences(row["text"] for row in map(json.loads, lines) if row["lang"] == "en")


def docstrings() -> list[str]:
    """The sentences of the docstrings in Python's standard library."""
    return _sentences(_library_docstrings())


def vocabulary(teachers_words: Iterable[str], sentences: list[str]) -> list[str]:
    uses = Counter(word for sentence in sentences for word in _WORD.findall(sentence.lower()))
    words = {word for word, count in uses.items() if count >= _LEAST_USES}
    words.update(word for word in teachers_words if _WORD.fullmatch(word))
    words.update(_JARGON.read_text(encoding="utf-8").split())
    return sorted(words)


def in_context(words: list[str], sentences: list[str]) -> list[str]:
    """Short sentences with one word swapped for each of these, so that rare words are trained too."""
    chance = random.Random(0)
    frames = [sentence.split() for sentence in sentences if len(sentence.split()) <= _LONGEST_FRAME]
    made = []
    for word in words * _FRAMES_PER_WORD:
        frame = list(chance.choice(frames))
        frame[chance.randrange(1, len(frame))] = word
        made.append(" ".join(frame))
    return made


def _library_docstrings() -> Iterator[str]:
    for file in sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py")):
        if {"site-packages", "test", "tests"}.isdisjoint(file.parts):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, _HAS_DOCSTRING):
                    yield ast.get_docstring(node) or ""


def _sentences(texts: Iterable[str]) -> list[str]:
    split = (part.split() for text in texts for part in _SENTENCE_END.split(text) if part.isascii())
    return sorted({" ".join(words) for words in split if _SHORTEST <= len(words) <= _LONGEST})
