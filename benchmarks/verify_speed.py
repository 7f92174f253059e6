"""Times `agent-recall verify` under 200 rules against the floor, for a diff and for ten times as much."""

import itertools
import json
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from hook_speed import TOPICS

TARGET, ROUNDS, LINES_IN_A_FILE = 10, 11, 100


def git(repo: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=repo, check=True, capture_output=True)


def make(repo: Path, lines: int) -> None:
    (repo / ".agent-rules").mkdir(parents=True)
    pairs = list(itertools.permutations(TOPICS.split(), 2))
    for number, (first, second) in enumerate(pairs[:200]):
        guard = [
            {"paths": "*.py", "code": rf"re:\b{first}_{second}\s*\("},
            {"paths": f"{first}_{second}/"},
            {"imports": f"{first}{second}"},
            {"command": f"{first}ctl purge-{second}"},
        ][number % 4]
        text = f"---\nguard: {json.dumps(guard)}\n---\n\nMind the {first} {second}.\n"
        (repo / ".agent-rules" / f"{number}.md").write_text(text, encoding="utf-8")
    git(repo, "init", "-q")
    git(repo, "add", "-A")
    git(repo, "commit", "-q", "-m", "Add the rules")
    for number in range(lines // LINES_IN_A_FILE):
        rows = [f"{a}{row} = load_{b}({number})" for row, (a, b) in enumerate(pairs[:LINES_IN_A_FILE])]
        (repo / f"part_{number}.py").write_text("\n".join(rows) + "\n", encoding="utf-8")
    (repo / "bad.py").write_text("{}_{}(1)\n".format(*pairs[0]), encoding="utf-8")
    git(repo, "add", "-A")


def timed(command: list[str], folder: Path, expected: bytes) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if expected not in done.stdout:
        sys.exit(f"Unexpected answer: {done.stdout!r} {done.stderr!r}")
    return time.perf_counter() - started


def main() -> None:
    verify = [str(shutil.which("agent-recall", path=sysconfig.get_path("scripts"))), "verify", "--staged"]
    with tempfile.TemporaryDirectory() as scratch:
        runs = {"floor": ([sys.executable, "-c", "import sqlite3, json, re"], Path(scratch), b"")}
        for lines in (10_000, 100_000):
            make(Path(scratch, str(lines)), lines)
            runs[f"{lines:,} lines"] = (verify, Path(scratch, str(lines)), b"bad.py:1")
        rounds = [{name: timed(*run) for name, run in runs.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in runs}
    for name, seconds in medians.items():
        print(f"{name:<16}{seconds * 1000:7.1f} ms {seconds / medians['floor']:6.2f}x")
    print(f"The target for 10,000 lines is {TARGET}x.")


if __name__ == "__main__":
    main()
