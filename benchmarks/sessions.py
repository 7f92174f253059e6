"""Plays conversations through the hooks, with no call of a memory tool, and then asks `recall` about them.

A question is answered if one of the first five results is from a turn or a session that its set names.
`--locomo` takes a folder of LoCoMo conversations, and `--devmembench` the folder with DevMemBench's
`sessions.json` and `questions.json`. `--sessions N` measures the disk, and times a store of that many.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, zip_longest
from pathlib import Path

from agent_recall_core import api
from agent_recall_core.loop import HookEvent, respond
from agent_recall_layers.exchanges import folder
from agent_recall_layers.exchanges.exchange import Exchange, render
from hook_speed import make_repository, processor_time, timed

PROJECT = "bench"
TURNS = 8


def play(root: Path, session: str, asked: str, replied: str) -> set[str]:
    """Returns the ids of the memories that the turn made."""
    before = ids_in(root)
    event = HookEvent("prompt", "bench", session, str(root.parent))
    respond(event._replace(prompt=asked), str(root), PROJECT)
    respond(event._replace(kind="stop", reply=replied), str(root), PROJECT)
    return ids_in(root) - before


def ids_in(root: Path) -> set[str]:
    store = api.Store(root)
    store.index.refresh()
    found = {passage.id for passage in store.index.passages_where()}
    store.close()
    return found


def answered(root: Path, questions: list[tuple[str, list[str]]], made: dict[str, set[str]]) -> Iterator[bool]:
    memory = api.Memory(api.Store(root), PROJECT)
    for question, sources in questions:
        right = {memory_id for source in sources for memory_id in made.get(source, ())}
        yield any(hit.id in right for hit in api.recall(memory, question, 5).results)


def locomo(file: Path, root: Path) -> Iterator[bool]:
    """One speaker is the user and the other the agent. Every session gets today's date."""
    conversation, made = json.loads(file.read_text(encoding="utf-8")), {}
    for session, group in groupby(conversation["memories"], key=lambda turn: turn["session"]):
        turns = list(group)
        for asked, replied in zip_longest(turns[::2], turns[1::2], fillvalue={"id": "", "text": ""}):
            made[asked["id"]] = made[replied["id"]] = play(root, str(session), asked["text"], replied["text"])
    return answered(root, [(row["query"], row["relevant"]) for row in conversation["queries"]], made)


def devmembench(source: Path, root: Path) -> Iterator[bool]:
    sessions, questions = (
        json.loads((source / name).read_text(encoding="utf-8"))
        for name in ("sessions.json", "questions.json")
    )
    made: dict[str, set[str]] = {}
    for session in sorted(sessions, key=lambda session: session["metadata"]["date"]):
        name, texts = session["sessionId"], [message["content"] for message in session["messages"]]
        made[name] = set().union(
            *(play(root, name, *pair) for pair in zip(texts[::2], texts[1::2], strict=True))
        )
    answerable = [row for row in questions if row["questionType"] != "abstention"]
    return answered(root, [(row["question"], row["haystackSessionIds"]) for row in answerable], made)


def fill(root: Path, project: str, sessions: int) -> None:
    """Each turn has a prompt of one memory of the coding corpus, and a reply of four."""
    corpus = (Path(__file__).parent / "corpus/coding_memories.jsonl").read_text(encoding="utf-8")
    texts, chance = [json.loads(line)["text"] for line in corpus.splitlines()], random.Random(1)
    for number in range(sessions):
        day = str(datetime.now(UTC).date() - timedelta(days=1 + number * 730 // sessions))
        exchanges = [
            Exchange(
                at=f"{day}T09:{turn:02d}:00.000Z",
                asked=chance.choice(texts),
                replied=" ".join(chance.sample(texts, 4)),
                branch="main",
                changed=(f"src/part_{chance.randrange(300)}.py",),
                ran=("pytest -q",),
            )
            for turn in range(TURNS)
        ]
        file = root / folder.path_for(project, str(number), day)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n\n".join(map(render, exchanges)) + "\n", encoding="utf-8")


def measure(scratch: Path, sessions: int, rounds: int, clock: Callable[[], float]) -> None:
    root, repo = scratch / "store", scratch / "shop"
    make_repository(repo)
    memory = api.Memory(api.Store(root), cwd=repo)
    api.remember(memory, "Fixed `No module named 'yaml'` with uv sync")
    fill(root, memory.project, sessions)
    memory.store.index.refresh(force=True)
    memory.store.close()
    for name in ("projects", ".index"):
        size = sum(file.stat().st_size for file in (root / name).rglob("*") if file.is_file())
        print(f"{name}: {size / sessions / 1000:.1f} MB for each 1,000 sessions of {TURNS} turns")
    program = [str(shutil.which("agent-recall", path=sysconfig.get_path("scripts"))), "--root", str(root)]
    hook, where = [program[0], "hook", *program[1:]], {"cwd": str(repo)}
    failure = {
        "hook_event_name": "PostToolUseFailure",
        "tool_name": "Bash",
        "tool_input": {"command": "python app.py"},
        "error": "Exit code 1\nModuleNotFoundError: No module named 'yaml'",
    }
    turn = where | {"session_id": "timed", "last_assistant_message": "The total is rounded now. " * 20}
    runs = {
        "floor": ([sys.executable, "-c", "import sqlite3, json, re"], {}, ""),
        "prompt": (hook, turn | {"hook_event_name": "UserPromptSubmit", "prompt": "Round the total"}, ""),
        "a failed call": (hook, where | failure, "uv sync"),
        "stop": (hook, turn | {"hook_event_name": "Stop"}, ""),
        "session start": (hook, where | {"hook_event_name": "SessionStart"}, "rounded now"),
        "recall": (
            [*program, "--project", memory.project, "recall", "refresh token rotation"],
            {},
            "said in",
        ),
    }
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = [
        {name: timed(*run, env=env, clock=clock) for name, run in runs.items()} for _ in range(rounds + 1)
    ][1:]
    medians = {name: statistics.median(each[name] for each in times) for name in runs}
    for name, seconds in medians.items():
        print(f"{name:<16}{seconds * 1000:7.1f} ms {seconds / medians['floor']:6.2f}x")


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name}: {sum(outcomes)} of {len(outcomes)} in the top five ({statistics.mean(outcomes):.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--locomo", type=Path)
    parser.add_argument("--devmembench", type=Path)
    parser.add_argument("--sessions", type=int)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--cpu", action="store_true", help="time the processor, for a busy machine")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.locomo:
            files = sorted(options.locomo.glob("*.json"))
            report("LoCoMo", [hit for file in files for hit in locomo(file, Path(scratch, file.stem))])
        if options.devmembench:
            report("DevMemBench", list(devmembench(options.devmembench, Path(scratch, "devmembench"))))
        if options.sessions:
            clock = processor_time if options.cpu else time.perf_counter
            measure(Path(scratch), options.sessions, options.rounds, clock)


if __name__ == "__main__":
    main()
