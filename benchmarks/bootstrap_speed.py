"""What a scan costs: `python benchmarks/bootstrap_speed.py [MEGABYTES]`.

Without an argument, it compares a scan of 100 repositories with `git log -1` in each. With one, it measures
the time and memory that so many megabytes of transcripts take. Both run in a scratch home folder.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from agent_recall_sdk import AgentRecall

REPOSITORIES = 100
ROUNDS = 9
GIT = ("git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com")
INSTRUCTIONS = """# Service {0}

It takes orders from the shop and hands them to warehouse {0}. The code is in `src/`.

- Never push to main.
- Use pnpm, not npm.
- Run the tests of service {0} before you commit.
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def repositories(home: Path) -> None:
    folders = [home / "code" / f"service-{number}" for number in range(REPOSITORIES)]
    for number, folder in enumerate(folders):
        folder.mkdir(parents=True)
        (folder / "CLAUDE.md").write_text(INSTRUCTIONS.format(number), encoding="utf-8")
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run([*GIT, *arguments], cwd=folder, check=True)

    def git_log() -> None:
        for folder in folders:
            subprocess.run(["git", "log", "-1"], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    with AgentRecall(cwd=home) as memory:
        for label in ("empty store", "after an import"):
            memory.bootstrap()  # Start-up: loads the importers.
            rounds = [(seconds(memory.bootstrap), seconds(git_log)) for _ in range(ROUNDS)]
            scan, git = map(statistics.median, zip(*rounds, strict=True))
            print(f"{label}: scan {scan * 1000:.0f} ms, git log {git * 1000:.0f} ms, ratio {scan / git:.2f}")
            memory.bootstrap(save=True)


def transcripts(home: Path, megabytes: int) -> None:
    import resource  # Not on Windows.

    file = home / ".claude/projects/any/session.jsonl"
    file.parent.mkdir(parents=True)
    call = [{"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "npm test"}}]
    output = [{"type": "tool_result", "tool_use_id": "a", "content": "ok 1 adds the tax\n" * 500}]
    prompts = 0
    with file.open("w", encoding="utf-8") as lines:
        while lines.tell() < megabytes * 1_000_000:
            prompts += 1
            typed = f"Add a test for case {prompts}" if prompts % 10 else f"Never edit gen{prompts % 3000}/"
            for kind, content in [("user", typed), *[("assistant", call), ("user", output)] * 10]:
                row = {"type": kind, "uuid": str(prompts), "cwd": str(home / "shop")}
                print(json.dumps({**row, "message": {"content": content}}), file=lines)
    command = [sys.executable, "-m", "agent_recall_cli", "bootstrap", "--import"]
    took = seconds(lambda: subprocess.run(command, cwd=home, check=True, stdout=subprocess.DEVNULL))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{megabytes} MB with {prompts} prompts: {took:.0f} s, {peak:.0f} MB of memory at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("AGENT_RECALL_ROOT", "AGENT_RECALL_PROJECT", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
            os.environ.pop(name, None)
        os.environ.update(HOME=scratch, USERPROFILE=scratch)
        if sys.argv[1:]:
            transcripts(Path(scratch), int(sys.argv[1]))
        else:
            repositories(Path(scratch))
