"""Times each hook against the floor, `python -c "import sqlite3, json, re"`, in a large store.

Cases take turns, so that a busy moment slows them all, and each figure is a ratio of medians.
"""

import argparse
import itertools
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
import uuid
from pathlib import Path

from agent_recall_sdk import AgentRecall

TARGETS = {"pre-tool": 1.5, "prompt": 2.5, "session start": 4.0}
TOPICS = """invoice cart checkout session token cache queue worker index schema migration router webhook retry
timeout upload export search filter billing tenant report email locale deploy cluster backup metric"""
VERBS = "fixed moved renamed measured cached validated split merged logged documented"
RULE_FORMS = (
    "never edit {0}_{1}/",
    "never run `{0}ctl purge-{1}`",
    "don't add `{0}_{1}(` calls",
    "keep the {0} notes for {1} short and plain",
)


def fill(root: Path, repo: Path, memories: int, rules: int) -> None:
    chance, topics = random.Random(1), TOPICS.split()
    with AgentRecall(root=root, cwd=repo) as memory:
        memory.correct("no, use pnpm, not npm")
        pairs = chance.sample(list(itertools.permutations(topics, 2)), rules - 1)
        for form, pair in zip(itertools.cycle(RULE_FORMS), pairs):
            memory.correct(form.format(*pair))
        folders = [
            "journal",
            *(f"palace/rooms/{room}" for room in ("decisions", "knowledge", "architecture")),
        ]
        for number in range(memories):
            words = [
                f"{chance.choice(VERBS.split())} the {' '.join(chance.sample(topics, 2))}" for _ in range(8)
            ]
            note = root / "projects" / memory.project / folders[number % len(folders)] / f"note-{number}.md"
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(f"---\nid: n{number}\n---\n\nWe {', '.join(words)}.\n", encoding="utf-8")
        memory.session_end("Filled the store", ["Measure before tuning"], "Time the hooks")
        memory.recall("invoice")
        active = memory.corrections_list().corrections
    print(
        f"{memories:,} memories, {len(active)} rules, {sum(bool(row.guard) for row in active)} with a guard"
    )


def write_transcript(path: Path) -> None:
    """A session of some length, since the prompt hook reads its end."""
    call = {"type": "tool_use", "id": "call", "name": "Bash", "input": {"command": "git diff"}}
    result = {"type": "tool_result", "tool_use_id": "call", "content": "a line of output\n" * 200}
    rows = [
        {"type": role, "message": {"content": [block]}}
        for role, block in (("assistant", call), ("user", result))
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows * 200), encoding="utf-8")


def cases() -> dict[str, tuple[dict[str, object], str]]:
    """Each case's payload, and a text that its answer must hold: a hook that fails early is quick too."""
    shell = {"hook_event_name": "PreToolUse", "tool_name": "Bash"}
    edit = {"file_path": "src/cart.py", "old_string": "a = 1", "new_string": "a = 2"}
    prompt = {"hook_event_name": "UserPromptSubmit"}
    return {
        "pre-tool, a command that passes": ({**shell, "tool_input": {"command": "git status && ls -la"}}, ""),
        "pre-tool, an edit that passes": ({**shell, "tool_name": "Edit", "tool_input": edit}, ""),
        "pre-tool, denied": ({**shell, "tool_input": {"command": "cd web && npm install"}}, '"deny"'),
        "post-tool, heeded": (
            {**shell, "hook_event_name": "PostToolUse", "tool_input": {"command": "pnpm i"}},
            "",
        ),
        "prompt, ordinary": (
            {**prompt, "prompt": "Add a discount field to the order form, with a test."},
            "",
        ),
        "prompt, with a rule to show": (
            {**prompt, "prompt": "Why is pnpm so slow on the invoice build?"},
            "pnpm",
        ),
        "a prompt that repeats a rule": ({**prompt, "prompt": "no, use pnpm, not npm"}, "counted the repeat"),
        "session start": ({"hook_event_name": "SessionStart", "source": "startup"}, "Time the hooks"),
    }


def timed(command: list[str], payload: dict[str, object], expected: str, env: dict[str, str]) -> float:
    data = json.dumps({"session_id": uuid.uuid4().hex, "tool_use_id": uuid.uuid4().hex, **payload}).encode()
    started = time.perf_counter()
    done = subprocess.run(command, input=data, capture_output=True, env=env, check=True)
    elapsed = time.perf_counter() - started
    if done.stderr or expected.encode() not in done.stdout:
        sys.exit(f"Unexpected answer to {payload}: {done.stdout!r} {done.stderr!r}")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=10_000)
    parser.add_argument("--rules", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=41)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, repo = Path(scratch, "store"), Path(scratch, "shop")
        (repo / ".git").mkdir(parents=True)
        fill(root, repo, options.memories, options.rules)
        write_transcript(transcript := Path(scratch, "session.jsonl"))
        where = {"cwd": str(repo), "transcript_path": str(transcript)}
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        hook = [
            str(shutil.which("agent-recall", path=sysconfig.get_path("scripts"))),
            "hook",
            "--root",
            str(root),
        ]
        runs = {"floor": ([sys.executable, "-c", "import sqlite3, json, re"], {}, "")}
        runs |= {name: (hook, payload | where, text) for name, (payload, text) in cases().items()}
        rounds = [{name: timed(*run, env) for name, run in runs.items()} for _ in range(options.rounds + 1)][
            1:
        ]
    medians = {name: statistics.median(times[name] for times in rounds) for name in runs}
    for name, seconds in medians.items():
        ratio, target = seconds / medians["floor"], TARGETS.get(name.partition(",")[0])
        verdict = f"  target {target}: {'met' if ratio <= target else 'MISSED'}" if target else ""
        print(f"{name:<34}{seconds * 1000:7.1f} ms {ratio:6.2f}x{verdict}")


if __name__ == "__main__":
    main()
