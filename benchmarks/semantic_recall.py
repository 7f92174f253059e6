"""What embeddings add to recall: hit@5 with each stage switched on, or with `--speed` what they cost."""

import argparse
import random
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import numpy as np

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands, settings, setup
from agent_recall_semantic.embeddings.indexing import Backlog
from agent_recall_semantic.embeddings.providers import configured_embedder
from agent_recall_semantic.embeddings.vector_file import VectorFile
from recall_sets import PROJECT, Question, Trial, coding, locomo, rank_of

_CHINESE = re.compile("[\u4e00-\u9fff]")
_SECTIONS_PER_FILE = 20


def stages(memory: api.Memory, model: str, reranker: str) -> Iterator[str]:
    """Switch each configuration on in turn."""
    memory.store.configure(settings.SECTION, {})
    yield "default"
    commands.setup(memory, model)
    yield "hybrid"
    commands.setup(memory, model, hopfield=True)
    yield "Hopfield"
    if reranker:
        commands.setup(memory, model, reranker=reranker)
        yield "reranker"


def rows_of(trial: Trial, question: Question) -> list[str]:
    if not trial.name.startswith("coding"):
        return ["LoCoMo", f"LoCoMo, {trial.name}"]
    rows = [trial.name, f"{trial.name}, {question.group}"]
    if question.group != "chinese" and not question.group.startswith("cross"):
        rows.append(f"{trial.name}, English")
    if question.group.startswith("cross"):
        rows.append(f"{rows[-1]}, asked in {'Chinese' if _CHINESE.search(question.text) else 'English'}")
    return rows


def quality(options: argparse.Namespace, scratch: Path) -> None:
    found = defaultdict(lambda: defaultdict(list))
    for trial in (*coding(scratch), *(locomo(options.locomo, scratch) if options.locomo else ())):
        for stage in stages(trial.memory, options.model, options.reranker):
            for question in trial.questions:
                is_found = rank_of(trial, question) is not None
                for row in rows_of(trial, question):
                    found[row][stage].append(is_found)
    for row, by_stage in sorted(found.items()):
        figures = "  ".join(f"{stage} {mean(hits):.3f}" for stage, hits in by_stage.items())
        print(f"{row:<48}n={len(by_stage['default']):<5}{figures}")


def speed(options: argparse.Namespace, scratch: Path) -> None:
    """The stored vectors are random, which costs a query the same and spares the hours of embedding."""
    trial = next(coding(scratch))
    trial.memory.store.index.refresh()
    words = [word for each in trial.memory.store.index.passages(api.Query("")) for word in each.text.split()]
    questions = [question.text for question in trial.questions[::5]]
    for size in options.speed:
        memory = api.Memory(api.Store(scratch / str(size)), PROJECT)
        commands.setup(memory, options.model)
        chosen = settings.saved(memory.store)
        fill(memory.store, size, words)
        times = {}
        for name, change in {"default": {"enabled": False}, "hybrid": {}}.items():
            settings.save(memory.store, chosen._replace(**change))
            times[name] = median(milliseconds(memory, question) for question in questions)
        times["after a write"] = median(
            milliseconds(memory, question, write=True) for question in questions[:3]
        )
        shown = (f"{name} {cost:.0f} ms ({cost / times['default']:.1f}x)" for name, cost in times.items())
        print(f"{size:>7,} memories: {', '.join(shown)}")


def fill(store: api.Store, size: int, words: list[str]) -> None:
    chance, folder = random.Random(0), Path(store.root, "projects", PROJECT, "journal")
    folder.mkdir(parents=True)
    for file in range(size // _SECTIONS_PER_FILE):
        sections = (f"# {n}\n{' '.join(chance.choices(words, k=30))}\n" for n in range(_SECTIONS_PER_FILE))
        (folder / f"{file}.md").write_text("".join(sections), encoding="utf-8")
    store.index.refresh(force=True)
    embedder, hashes = configured_embedder(store), list(Backlog(store).missing)
    vectors = np.random.default_rng(0).standard_normal((len(hashes), embedder.dimensions), np.float32)
    VectorFile(store.root).add(embedder, hashes, vectors)


def milliseconds(memory: api.Memory, question: str, write: bool = False) -> float:
    if write:
        api.remember(memory, question)
    started = time.process_time()
    recalled = api.recall(memory, question)
    assert recalled.semantic_leg in ("", "ok"), recalled.semantic_leg
    return 1000 * (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=setup.MODEL, help="A name on Hugging Face, or a folder.")
    parser.add_argument("--reranker", default="", help="The same, for a cross-encoder.")
    parser.add_argument("--locomo", type=Path, metavar="FOLDER", help="Conversations, a JSON file each.")
    parser.add_argument("--speed", type=int, nargs="+", metavar="MEMORIES")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (speed if options.speed else quality)(options, Path(scratch))


if __name__ == "__main__":
    main()
