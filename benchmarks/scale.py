"""Times recall, writes, the pre-tool hook and an index build as the store grows, as ratios in one run.

The memories are invented: their words follow Zipf's law over English function words, developers' words and a
long tail of names. A query takes a few words from one memory and puts them in a question.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median

from agent_recall_core.api import Event, Store
from agent_recall_sdk import AgentRecall

FUNCTION_WORDS = "the to a of and in is for we it on with that when was after not from as by"
DEVELOPER_WORDS = """test build user error api file fix cache deploy config request database token queue
service release session retry timeout migration index schema worker branch login payment search upload email
log client server query update delete version package script route export invoice webhook cluster backup"""
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
FOLDERS = ("journal", "palace/rooms/decisions", "palace/rooms/knowledge", "palace/rooms/architecture")
QUESTIONS = ("what did we decide about the {}", "how is the {} set up", "why was {} changed", "{}")
PROGRAM = str(shutil.which("agent-recall", path=sysconfig.get_path("scripts")))
FLOOR = [sys.executable, "-c", "import sqlite3, json, re"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
# A process of its own, since a child's peak memory starts from its parent's.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def invented_texts(seed: int) -> Iterator[str]:
    names = ["".join(parts) for parts in itertools.product(SYLLABLES, repeat=3)]
    words = [*FUNCTION_WORDS.split(), *DEVELOPER_WORDS.split(), *random.Random(0).sample(names, 30_000)]
    weights = list(itertools.accumulate(1 / (rank + 2) for rank in range(len(words))))
    chance = random.Random(seed)
    while True:
        yield " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(15, 60))) + "."


class Site:
    """A store of some size, with the repository that it serves."""

    def __init__(self, folder: Path, size: int, events: int = 0) -> None:
        self.name = f"{size:,}" + (f" with {events:,} events" if events else "")
        self.root, self.repo = folder / "store", folder / "shop"
        (self.repo / ".git").mkdir(parents=True)
        self.memory = AgentRecall(root=self.root, cwd=self.repo)
        rule = self.memory.correct("no, use pnpm, not npm")
        self.texts = list(itertools.islice(invented_texts(1), size))
        for number, text in enumerate(self.texts):
            note = self.root / "projects/shop" / FOLDERS[number % len(FOLDERS)] / f"note-{number}.md"
            note.parent.mkdir(parents=True, exist_ok=True)
            day = f"202{number % 5}-{number % 12 + 1:02}-{number % 28 + 1:02}"
            note.write_text(f"---\nid: n{number}\ndate: {day}\n---\n\n{text}\n", encoding="utf-8")
        for _ in range(events // 1000):
            Store(self.root).log([Event.of("shown", rule.id, "shop", uuid.uuid4().hex) for _ in range(1000)])

    def command(self, *arguments: str) -> list[str]:
        return [PROGRAM, "--root", str(self.root), "--project", "shop", *arguments]

    def queries(self, count: int) -> list[str]:
        chance = random.Random(2)
        telling = (
            [word for word in text[:-1].split() if word not in FUNCTION_WORDS.split()] for text in self.texts
        )
        chosen = (chance.sample(words, 3) for words in telling if len(words) > 3)
        return [chance.choice(QUESTIONS).format(" ".join(words)) for words in itertools.islice(chosen, count)]


def run(command: list[str], expected: str = "", payload: object = None) -> None:
    data = json.dumps(payload).encode()
    done = subprocess.run(command, input=data, capture_output=True, env=ENVIRONMENT, check=True)
    if expected.encode() not in done.stdout:
        sys.exit(f"Unexpected answer from {command}: {done.stdout!r} {done.stderr!r}")


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(cases: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The median time of each case. They take turns, so that a busy moment slows them all."""
    times = [{name: seconds(work) for name, work in cases.items()} for _ in range(rounds + 1)][1:]
    return {name: median(each[name] for each in times) for name in cases}


def show(what: str, ours: float, other: float, against: str) -> None:
    print(f"  {what:<44}{ours * 1000:9.1f} ms {ours / other:6.2f}x {against}", flush=True)


def build(site: Site) -> None:
    shutil.rmtree(site.root / ".index")
    # A recall would stop indexing after three seconds.
    program = "import sys, agent_recall_core.api as api; api.Store(sys.argv[1]).index.refresh()"
    command = [sys.executable, "-c", PEAK, sys.executable, "-c", program, str(site.root)]
    started = time.perf_counter()
    peak = int(subprocess.check_output(command, env=ENVIRONMENT)) >> (20 if sys.platform == "darwin" else 10)
    each = (time.perf_counter() - started) / len(site.texts)
    print(
        f"  index build: {each * len(site.texts):.1f} s, {each * 1e6:.0f} µs a memory, {peak} MB at most",
        flush=True,
    )


def warm_recall(site: Site) -> None:
    """No query is asked twice."""
    with closing(sqlite3.connect(":memory:")) as bare:
        bare.execute("CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize = porter)")
        bare.executemany("INSERT INTO texts VALUES (?)", zip(site.texts))

        def pair(query: str) -> tuple[float, float]:
            sql = "SELECT text FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 10"
            match = " OR ".join(f'"{word}"' for word in query.split())
            return seconds(partial(site.memory.recall, query)), seconds(
                lambda: bare.execute(sql, [match]).fetchall()
            )

        queries = iter(site.queries(200))
        for _ in range(2):
            pair(next(queries))
            time.sleep(1.1)
        ours, theirs = zip(*map(pair, itertools.islice(queries, 150)), strict=True)
        show("warm recall, median", median(ours), median(theirs), "a bare FTS5 query")
        show("warm recall, mean", mean(ours), mean(theirs), "a bare FTS5 query")
        interludes = {
            "a pause": partial(time.sleep, 1.1),
            "a write": partial(site.memory.remember, "Seen", "note"),
        }
        for name, interlude in interludes.items():
            ours, theirs = zip(*((interlude(), pair(next(queries)))[1] for _ in range(11)), strict=True)
            show(f"warm recall after {name}, mean", mean(ours), mean(theirs), "a bare FTS5 query")


def command_line_recall(site: Site, rounds: int) -> None:
    queries = iter(site.queries(rounds + 1))
    cases = {"floor": partial(run, FLOOR), "ours": lambda: run(site.command("recall", next(queries)), "1. [")}
    times = in_turns(cases, rounds)
    show("command-line recall", times["ours"], times["floor"], "the floor")


def growth(sites: list[Site], rounds: int) -> None:
    texts = invented_texts(3)
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "npm install"}}

    def hook(site: Site) -> None:
        run(site.command("hook"), '"deny"', {**call, "session_id": uuid.uuid4().hex, "cwd": str(site.repo)})

    actions: dict[str, Callable[[Site], object]] = {
        "pre-tool hook": hook,
        "command-line write": lambda site: run(site.command("remember", next(texts)), "Remembered"),
    }
    for kind in ("note", "decision", "bug_fix", "insight"):
        actions[f"SDK write, {kind}"] = lambda site, kind=kind: site.memory.remember(next(texts), kind)
    for name, action in actions.items():
        print(name)
        times = in_turns({site.name: partial(action, site) for site in sites}, rounds)
        for site in sites:
            show(site.name, times[site.name], times[sites[0].name], f"that at {sites[0].name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--events", type=int, default=1_000_000, help="Added to a store of the first size.")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sites = [Site(Path(scratch, str(size)), size) for size in options.sizes]
        for site in sites:
            print(f"{site.name} memories")
            build(site)
            warm_recall(site)
            command_line_recall(site, options.rounds)
        sites.append(Site(Path(scratch, "events"), options.sizes[0], options.events))
        while sites[-1].memory.recall("cache").indexing:
            pass
        growth(sites, options.rounds)


if __name__ == "__main__":
    main()
