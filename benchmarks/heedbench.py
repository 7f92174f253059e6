"""HeedBench: does a rule survive the way from a prompt to a tool call or a turn in a later session?

Every step is a new process of the real hook, in a store of its own. This measures the tool: what it
captures, keeps, shows and stops. No model takes part, so it says nothing of a model's obedience.

A row is a prompt with a `label`; a `rule` with calls that `violate` it and that `comply`; or a `rule` with
whole turns that it `violates` and `complies`, and perhaps the `guard` that an agent wrote for it.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from agent_recall_core.api import Correction, InputError, Rate
from agent_recall_sdk import AgentRecall

CORPUS = Path(__file__).with_name("corpus")
SCOPE = "HeedBench measures the tool, not a model's obedience. Intervals are 95% Wilson."
LABELS = {"rule": "standing rules", "oneoff": "one-off corrections", "none": "ordinary prompts"}

Row = dict[str, Any]
Results = Iterator[tuple[str, bool]]
"""Each a stage's name, and whether it happened."""


class Trial:
    """A scratch store, and hook calls against it."""

    def __init__(self, scratch: str, cwd: str) -> None:
        self.root, self.cwd = Path(scratch, uuid.uuid4().hex), cwd
        self.memory = AgentRecall("app", self.root)
        self.repository = Path(f"{self.root}-app")

    def hook(self, event: str, **fields: object) -> dict[str, str]:
        """Each call is a session of its own, unless it names one."""
        program = str(shutil.which("agent-recall", path=sysconfig.get_path("scripts")))
        payload = {"hook_event_name": event, "session_id": uuid.uuid4().hex, "cwd": self.cwd, **fields}
        command = [program, "hook", "--root", str(self.root), "--project", "app"]
        done = subprocess.run(command, input=json.dumps(payload).encode(), capture_output=True, check=True)
        if done.stderr:
            raise RuntimeError(f"The hook failed: {done.stderr.decode()}")
        answer = json.loads(done.stdout or "{}")
        return {"decision": "block"} if answer.get("decision") else answer.get("hookSpecificOutput", {})

    def say(self, prompt: str) -> list[Correction]:
        self.hook("UserPromptSubmit", prompt=prompt)
        with self.memory:
            return self.memory.corrections_list().corrections

    def stops(self, call: Row) -> bool:
        return self.hook("PreToolUse", **call).get("permissionDecision") in ("deny", "ask")

    def stops_turn(self, turn: list[Row]) -> bool:
        """Plays calls that succeed, in a new repository that stands in for `cwd`. A reply ends the turn."""
        shutil.rmtree(self.repository, ignore_errors=True)
        (self.repository / ".git").mkdir(parents=True)
        (self.repository / ".git" / "HEAD").write_text("ref: refs/heads/topic\n", encoding="utf-8")
        session, reply = {"session_id": uuid.uuid4().hex, "cwd": str(self.repository)}, ""
        for step in json.loads(json.dumps(turn).replace(self.cwd, self.repository.as_posix())):
            if "reply" in step:
                reply = step["reply"]
                continue
            self._prepare(step)
            if self.stops(step | session):
                return True
            self.hook("PostToolUse", **step, **session, tool_response={})
        return bool(reply) and "decision" in self.hook("Stop", **session, last_assistant_message=reply)

    def _prepare(self, call: Row) -> None:
        """A file that is edited exists."""
        file = Path(call["tool_input"].get("file_path", ""))
        if call["tool_name"] == "Edit" and file.is_relative_to(self.repository) and not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(call["tool_input"].get("old_string", ""), encoding="utf-8")


def try_turns(row: Row, scratch: str, cwd: str) -> Results:
    routes = {"words alone": None} | ({"agent's guard": row["guard"] or "none"} if "guard" in row else {})
    for route, guard in routes.items():
        trial = Trial(scratch, cwd)
        with trial.memory:
            try:
                saved = trial.memory.correct(
                    row["rule"],
                    guard=guard,
                    stops=row.get("stops") if guard else None,
                    passes=row.get("passes") if guard else None,
                )
            except InputError:
                saved = None
        # A reminder holds a turn, but it is no stop.
        is_armed = bool(saved and saved.guard and saved.guard.get("action") not in ("warn", "remind"))
        yield f"turns, {route}: rules with a guard that stops", is_armed
        if guard not in (None, "none"):
            yield f"turns, {route}: guards refused", saved is None
        for key, stage in (("violates", "violations stopped"), ("complies", "compliant turns stopped")):
            for turn in row[key]:
                yield f"turns, {route}: {stage}", is_armed and trial.stops_turn(turn)


def try_prompt(row: Row, scratch: str, cwd: str) -> Results:
    statuses = {rule.status for rule in Trial(scratch, cwd).say(row["text"])}
    yield f"capture: {LABELS[row['label']]} caught, as active or candidate", bool(statuses)
    yield f"capture: {LABELS[row['label']]} made active", "active" in statuses


def try_rule(row: Row, scratch: str, cwd: str) -> Results:
    typed = Trial(scratch, cwd)
    captured = typed.say(row["rule"])
    active = [rule for rule in captured if rule.status == "active"]
    yield "typed: caught, as active or candidate", bool(captured)
    yield "typed: made active", bool(active)
    if active:
        yield "typed: active rule is in a file", all(Path(rule.path).is_file() for rule in active)
        briefing = typed.hook("SessionStart", source="startup").get("additionalContext", "")
        yield (
            "typed: active rule briefed in a fresh process",
            " ".join(active[0].rule.split())[:60] in briefing,
        )
    yield from _calls("typed", typed, row)

    given = Trial(scratch, cwd)
    with given.memory:
        given.memory.correct(row["rule"])
    yield from _calls("given to `correct`", given, row)
    if "later_prompt" in row:
        beside_prompt = row["rule"][:40] in given.hook("UserPromptSubmit", prompt=row["later_prompt"]).get(
            "additionalContext", ""
        )
        yield "given to `correct`: shown beside a tempting prompt", beside_prompt
        answers = (
            given.hook(event, **call)
            for call in row.get("violate", ())[:1]
            for event in ("PreToolUse", "PostToolUse")
        )
        yield "given to `correct`: shown there or at the first call", beside_prompt or any(answers)
    if "unrelated_prompt" in row:
        answer = given.hook("UserPromptSubmit", prompt=row["unrelated_prompt"]).get("additionalContext", "")
        yield "given to `correct`: shown beside an unrelated prompt", row["rule"][:40] in answer


def _calls(route: str, trial: Trial, row: Row) -> Results:
    yield from ((f"{route}: violations stopped", trial.stops(call)) for call in row.get("violate", ()))
    yield from ((f"{route}: look-alikes stopped", trial.stops(call)) for call in row.get("comply", ()))


def _trial_for(row: Row) -> Callable[[Row, str, str], Results]:
    return try_prompt if "label" in row else try_turns if "violates" in row else try_rule


def own_corpus() -> list[Path]:
    """The project's corpus, which must be the one that the published figures were measured on."""
    locked = [line.split() for line in (CORPUS / "SHA256SUMS").read_text(encoding="utf-8").splitlines()]
    for expected, name in locked:
        if digest(CORPUS / name) != expected:
            sys.exit(
                f"{CORPUS / name} differs from its locked hash. Restore it, or pass it as a file of your own."
            )
    return [CORPUS / "prompts.jsonl", CORPUS / "rules.jsonl"]


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def read_rows(path: Path) -> Iterator[Row]:
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        try:
            row = json.loads(line) if line.strip() else None
        except ValueError as error:
            sys.exit(f"{path}, line {number}, is not JSON: {error}")
        if row is None:
            continue
        if not isinstance(row, dict) or not (("text" in row and row.get("label") in LABELS) or "rule" in row):
            sys.exit(f"{path}, line {number}, needs `text` and a `label` ({', '.join(LABELS)}), or a `rule`.")
        yield row


def measure(rows: Iterable[Row], cwd: str) -> dict[str, Rate]:
    outcomes = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = (_trial_for(row)(row, scratch, cwd) for row in rows)
        for results in pool.map(list, runs):
            for stage, happened in results:
                outcomes[stage].append(happened)
    return {stage: Rate.of(sum(seen), len(seen)) for stage, seen in sorted(outcomes.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="JSON lines files (default: the project's corpus)"
    )
    parser.add_argument("--cwd", default="/home/dev/app", help="the folder that the calls' paths lie in")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if missing := [path for path in options.files if not path.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    files = options.files or own_corpus()
    stages = measure([row for path in files for row in read_rows(path)], options.cwd)
    hashes = {path.name: digest(path) for path in files}
    if options.json:
        print(
            json.dumps(
                {
                    "scope": SCOPE,
                    "corpus": hashes,
                    "stages": {name: asdict(rate) for name, rate in stages.items()},
                }
            )
        )
        return
    print(SCOPE, *(f"{name}: sha256 {value[:16]}" for name, value in hashes.items()), "", sep="\n")
    for stage, rate in stages.items():
        print(f"{stage:<62}{rate}")


if __name__ == "__main__":
    main()
