"""How well and how quickly one machine recalls what another sent to the Postgres mirror.

Give it an empty database with pgvector that you can throw away.

It asks the coding set's `test` questions. The weight of meaning was chosen on the `dev` questions, after
two other settings had been scored on these.
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands as embeddings
from agent_recall_semantic.postgres.command import setup
from recall_sets import PROJECT, Trial, coding, rank_of


def report(name: str, trial: Trial) -> None:
    ranks = [rank_of(trial, question) for question in trial.questions]
    first, five = statistics.mean(rank == 1 for rank in ranks), statistics.mean(map(bool, ranks))
    print(f"{name:<34}n={len(ranks):<5}hit@1 {first:.3f}   hit@5 {five:.3f}")


def machine(root: Path, notes: list[Path], source: Path, model: str) -> api.Memory:
    for note in notes:
        copy = root / note.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(note, copy)
    memory = api.Memory(api.Store(root), PROJECT)
    if model:
        embeddings.setup(memory, model)
    return memory


def leave(memory: api.Memory) -> None:
    [own] = (row.id for row in setup(memory, status=True).machines if row.is_this)
    setup(memory, drop=own, off=True)


def quality(scratch: Path, url: str, model: str) -> None:
    *_, trial = coding(scratch)
    source = Path(trial.memory.store.root)
    notes = sorted(source.glob("projects/**/*.md"))
    random.Random(1).shuffle(notes)
    for name, share in (
        ("all local", 1),
        ("half on the other machine", 0.5),
        ("all on the other machine", 0),
    ):
        cut = int(len(notes) * share)
        here = machine(scratch / f"here {share}", notes[:cut], source, model)
        there = machine(scratch / f"there {share}", notes[cut:], source, model)
        for memory in (here, there):
            setup(memory, url, migrate=True, backfill=True)
        report(name, trial._replace(memory=here))
        for memory in (here, there):
            leave(memory)


def speed(scratch: Path, url: str, size: int) -> None:
    *_, trial = coding(scratch)
    passages = trial.memory.store.index
    passages.refresh()
    texts = [passage.text for passage in passages.passages(api.Query(""))]
    journal = scratch / "large" / "projects" / PROJECT / "journal"
    journal.mkdir(parents=True)
    chance = random.Random(1)
    for number in range(size):
        (journal / f"{number}.md").write_text(" ".join(chance.sample(texts, 2)), encoding="utf-8")
    there, here = (api.Memory(api.Store(scratch / name), PROJECT) for name in ("large", "empty"))
    indexing = seconds(there.store.index.refresh)
    backfill = seconds(lambda: setup(there, url, migrate=True, backfill=True))
    print(f"{size:,} memories: backfill {backfill:.1f} s, {backfill / indexing:.1f} times an index build")
    setup(here, url, backfill=True)
    times = [seconds(api.recall, here, question.text) for question in trial.questions[:50]]
    print(f"recall from the other machine: median {statistics.median(times) * 1000:.0f} ms")
    for memory in (here, there):
        leave(memory)


def seconds(work, *arguments) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--model", default="", help="Turn embeddings on, with this model.")
    parser.add_argument("--size", type=int, help="Time a mirror of this many memories instead.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.size:
            speed(Path(scratch), options.url, options.size)
        else:
            quality(Path(scratch), options.url, options.model)


if __name__ == "__main__":
    main()
