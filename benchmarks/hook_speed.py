"""Times each hook against the floor, `python -c "import sqlite3, json, re"`, in a large store.

Cases take turns, so that a busy moment slows them all, and each figure is a ratio of medians.
On a machine that is busy throughout, `--cpu` compares the least processor time instead.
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
from collections.abc import Callable
from functools import partial
from pathlib import Path

from agent_recall_core.loop import HookEvent, respond
from agent_recall_sdk import AgentRecall

TARGETS = {
    "pre-tool": 1.5,
    "stop": 2.0,
    "post-tool": 2.5,
    "prompt": 2.5,
    "saving prompt": 3.5,
    "session start": 3.5,
    "recall": 6.0,
}
TOPICS = """invoice cart checkout session token cache queue worker index schema migration router webhook retry
timeout upload export search filter billing tenant report email locale deploy cluster backup metric"""
VERBS = "fixed moved renamed measured cached validated split merged logged documented"
RULE_FORMS = (
    "never edit {0}_{1}/",
    "never run `{0}ctl purge-{1}`",
    "no calls of {0}_{1}",
    "keep the {0} notes for {1} short and plain",
)

QUERY = "why did the invoice export time out"
LONG_SESSION = "long"


def guard_for(number: int, first: str, second: str) -> dict[str, object] | None:
    """Every fourth rule has a pattern: most in code, and some in replies and commit messages."""
    if number % len(RULE_FORMS) != 2:
        return None
    if number % 40 == 2:
        return {"reply": rf"re:(?i)\b{first}\W+{second}\b"}
    if number % 40 == 6:
        return {"command": "git commit", "message": rf"re:(?i)\A{first}\W+{second}\b"}
    return {"paths": "*.py", "code": rf"re:\b{first}_{second}\s*\("}


def make_repository(repo: Path) -> None:
    author = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    subprocess.run(["git", "init", "-q", str(repo)], check=True)
    subprocess.run(["git", *author, "commit", "-q", "--allow-empty", "-m", "Begin"], cwd=repo, check=True)


def fill(root: Path, repo: Path, memories: int, rules: int) -> None:
    chance, topics = random.Random(1), TOPICS.split()
    with AgentRecall(root=root, cwd=repo) as memory:
        memory.correct("no, use pnpm, not npm")
        memory.correct(
            "test first", guard={"command": "git commit", "changed": "*.py", "without_running": "pytest"}
        )
        memory.correct("lint last", guard={"at": "stop", "changed": "*.ts", "without_running": "eslint"})
        pairs = chance.sample(list(itertools.permutations(topics, 2)), rules - 3)
        for number, (form, pair) in enumerate(zip(itertools.cycle(RULE_FORMS), pairs)):
            memory.correct(form.format(*pair), guard=guard_for(number, *pair))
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
        while memory.recall("invoice").indexing:
            pass
        active = memory.corrections_list().corrections
    print(
        f"{memories:,} memories, {len(active)} rules, {sum(bool(row.guard) for row in active)} with a guard"
    )


def play_long_session(root: Path, repo: Path, calls: int) -> None:
    """Through the hooks' own code, in this process."""
    event = HookEvent("post_tool", "claude-code", LONG_SESSION, str(repo), status="ok")
    for number in range(calls):
        if number % 20 == 0:
            respond(event._replace(kind="stop", reply="Done."), str(root))
            respond(event._replace(kind="prompt", prompt="go on", turn=str(number)), str(root))
        if number % 2:
            call = event._replace(tool="Bash", arguments={"command": f"pytest tests/test_{number}.py"})
        else:
            call = event._replace(
                tool="Edit", arguments={"file_path": f"src/part_{number}.py", "new_string": "x"}
            )
        respond(call._replace(call_id=str(number)), str(root))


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
    commit = {**shell, "tool_input": {"command": "git commit -am 'Round the total'"}}
    stop = {"hook_event_name": "Stop", "last_assistant_message": "The total is rounded now. " * 20}
    long = {"session_id": LONG_SESSION}
    return {
        "pre-tool, a command that passes": ({**shell, "tool_input": {"command": "git status && ls -la"}}, ""),
        "pre-tool, an edit that passes": ({**shell, "tool_name": "Edit", "tool_input": edit}, ""),
        "pre-tool, denied": ({**shell, "tool_input": {"command": "cd web && npm install"}}, '"deny"'),
        "pre-tool, a commit": (commit, ""),
        "pre-tool, a commit, long session": (commit | long, ""),
        "stop": (stop, ""),
        "stop, long session": (stop | long, ""),
        "post-tool, heeded": (
            {**shell, "hook_event_name": "PostToolUse", "tool_input": {"command": "pnpm i"}},
            "",
        ),
        "post-tool, a failed call": (
            {
                **shell,
                "hook_event_name": "PostToolUseFailure",
                "tool_input": {"command": "pytest tests/test_invoice.py"},
                "error": "Exit code 1\nTimeoutError: the invoice export worker did not answer",
            },
            "",
        ),
        "prompt, ordinary": (
            {**prompt, "prompt": "Add a discount field to the order form, with a test."},
            "",
        ),
        "prompt, with a rule to show": (
            {**prompt, "prompt": "Install a library that formats the dates on invoices."},
            "pnpm",
        ),
        "saving prompt, noticed": ({**prompt, "prompt": "don't edit the tests, fix the code"}, "confirms"),
        "saving prompt, a new rule": ({**prompt, "prompt": "never edit UNIQUE/"}, "saved a rule"),
        "saving prompt, a repeat": ({**prompt, "prompt": "no, use pnpm, not npm"}, "counted the repeat"),
        "session start": ({"hook_event_name": "SessionStart", "source": "startup"}, "Time the hooks"),
    }


def processor_time() -> float:
    import resource

    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(
    command: list[str],
    payload: dict[str, object],
    expected: str,
    *,
    env: dict[str, str],
    clock: Callable[[], float],
) -> float:
    data = json.dumps({"session_id": uuid.uuid4().hex, "tool_use_id": uuid.uuid4().hex, **payload}).encode()
    data = data.replace(b"UNIQUE", b"f" + uuid.uuid4().hex[:8].encode())
    started = clock()
    done = subprocess.run(command, input=data, capture_output=True, env=env, check=True)
    elapsed = clock() - started
    if done.stderr or expected.encode() not in done.stdout:
        sys.exit(f"Unexpected answer to {payload}: {done.stdout!r} {done.stderr!r}")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=10_000)
    parser.add_argument("--rules", type=int, default=200)
    parser.add_argument("--calls", type=int, default=5_000, help="in the long session")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--cpu", action="store_true", help="compare the least processor times")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, repo = Path(scratch, "store"), Path(scratch, "shop")
        make_repository(repo)
        fill(root, repo, options.memories, options.rules)
        play_long_session(root, repo, options.calls)
        write_transcript(transcript := Path(scratch, "session.jsonl"))
        where = {"cwd": str(repo), "transcript_path": str(transcript)}
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        measure = partial(timed, env=env, clock=processor_time if options.cpu else time.perf_counter)
        program = str(shutil.which("agent-recall", path=sysconfig.get_path("scripts")))
        hook = [program, "hook", "--root", str(root)]
        runs = {"floor": ([sys.executable, "-c", "import sqlite3, json, re"], {}, "")}
        runs |= {name: (hook, payload | where, text) for name, (payload, text) in cases().items()}
        runs["recall"] = ([program, "--root", str(root), "--project", repo.name, "recall", QUERY], {}, "1. [")
        kept = set(root.glob("projects/*/corrections/*"))
        rounds = []
        for _ in range(options.rounds + 1):
            rounds.append({})
            for name, run in runs.items():
                rounds[-1][name] = measure(*run)
                if name.startswith("saving"):  # The next case finds as many rules, and a current snapshot.
                    for file in set(root.glob("projects/*/corrections/*")) - kept:
                        file.unlink()
                    measure(*runs["pre-tool, denied"])
        del rounds[0]
    typical = min if options.cpu else statistics.median
    figures = {name: typical(times[name] for times in rounds) for name in runs}
    for name, seconds in figures.items():
        ratio, target = seconds / figures["floor"], TARGETS.get(name.partition(",")[0])
        verdict = f"  target {target}: {'met' if ratio <= target else 'MISSED'}" if target else ""
        print(f"{name:<34}{seconds * 1000:7.1f} ms {ratio:6.2f}x{verdict}")


if __name__ == "__main__":
    main()
