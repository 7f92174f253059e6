"""Times the War Room over 10,000 memories against 100. The first view may cost at most twice as much.

Both stores have the same rules and verdicts, and take turns. Each figure is a median of CPU time, without
the browser's. Requests to a store come over a second apart, so any rescan of its files is in them.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from starlette.testclient import TestClient

from agent_recall_core import api
from agent_recall_dashboard.app import create_app
from agent_recall_dashboard.gate import Keys
from agent_recall_rules.ledger import stop_log

TARGET = 2.0
FOLDERS = ("journal", "palace/rooms/decisions", "palace/rooms/knowledge", "palace/rooms/architecture")
WORDS = "invoice cart session token cache queue worker index schema router webhook retry upload export"
RESCAN_AFTER = 1.05
Measure = Callable[[Path], float]


def fill(root: Path, memories: int, rules: int, verdicts: int) -> Path:
    chance = random.Random(1)

    def stamp() -> str:
        return (datetime.now(UTC) - timedelta(chance.uniform(0, 300))).strftime("%Y-%m-%dT%H:%M:%S.000Z")

    def write(number: int, folder: str, text: str) -> None:
        file = root / "projects" / f"project-{number % 5}" / folder / f"{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"---\nid: n{number}\ncreated: '{stamp()}'\n---\n\n{text}\n", encoding="utf-8")

    for number in range(rules):
        write(number, "corrections", f"never run `tool{number} purge`")
    for number in range(rules, memories):
        write(number, FOLDERS[number % len(FOLDERS)], " ".join(chance.choices(WORDS.split(), k=40)))
    with closing(api.Store(root)) as store:
        kinds = chance.choices(("heeded", "prevented", "recurred"), (16, 3, 1), k=verdicts)
        events = [api.Event.of(kind, f"n{chance.randrange(rules)}")._replace(at=stamp()) for kind in kinds]
        store.log(events)
        stop_log.append(store.root, [stop_of(event) for event in events if event.type == "prevented"])
        store.index.refresh()
    return root


def stop_of(event: api.Event) -> dict[str, str]:
    return {"stop": event.id, "rule": event.subject, "at": event.at, "call": "tool", "outcome": "prevented"}


def request(page: str) -> Measure:
    """One request to the application, which has the store open, in this process."""

    def measure(root: Path) -> float:
        client, token = application(root)
        started = time.process_time()
        client.get(f"/{page}", params={"token": token}).raise_for_status()
        return time.process_time() - started

    return measure


@cache
def application(root: Path) -> tuple[TestClient, str]:
    keys = Keys(7327)
    return TestClient(create_app(api.Memory(api.Store(root)), keys), keys.origin), keys.token


def launch(root: Path) -> float:
    """The whole command, from its start to the last byte of the first view."""
    program = shutil.which("agent-recall", path=sysconfig.get_path("scripts"))
    command = [program, "dashboard", "--json", "--no-open", "--port", "0", "--root", root]
    before = os.times()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            with build_opener(ProxyHandler({})).open(json.load(process.stdout)["url"]) as response:
                response.read()
        finally:
            process.kill()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def launch_without_index(root: Path) -> float:
    shutil.rmtree(root / ".index")
    return launch(root)


def compare(name: str, measure: Measure, small: Path, large: Path, rounds: int) -> float:
    times: dict[Path, list[float]] = {small: [], large: []}
    for _ in range(rounds):
        for root, taken in times.items():
            time.sleep(RESCAN_AFTER / 2)
            taken.append(measure(root))
    few, many = (statistics.median(taken) for taken in times.values())
    print(f"{name:<52}{few * 1000:>7.0f} ms{many * 1000:>7.0f} ms{many / few:>8.2f}x", flush=True)
    return many / few


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        small = fill(Path(scratch, "small"), 100, rules=20, verdicts=400)
        large = fill(Path(scratch, "large"), 10_000, rules=20, verdicts=400)
        busy = fill(Path(scratch, "busy"), 10_000, rules=200, verdicts=4000)
        print(f"{'CPU time, by memories':<52}{100:>10}{'10,000':>10}{'Ratio':>9}")
        ratios = [
            compare("First view, server running", request(""), small, large, rounds),
            compare("First view, from the command's start", launch, small, large, rounds),
        ]
        compare("No target: ten times the rules and verdicts too", request(""), small, busy, rounds)
        for name in ("stops", "projects", "palace", "memories"):
            compare(f"No target: {name}", request(name), small, large, rounds)
        ratios.append(
            compare("First view, from the start, with no index", launch_without_index, small, large, rounds)
        )
    if max(ratios) > TARGET:
        sys.exit(f"The first view is over {TARGET}x.")


if __name__ == "__main__":
    main()
