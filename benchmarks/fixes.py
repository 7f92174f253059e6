"""How often a saved fix comes back with its error, and how often one comes with an unrelated error.

The errors are real output, from `make_errors.py`. The fixes of every other fault are saved with `remember`,
among the memories of the coding corpus. Then each fault fails twice through the hook, with other paths, names
and numbers. A second store swaps the saved and the unsaved faults, so each is tried both ways.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from agent_recall_core.loop import HookEvent, respond
from agent_recall_sdk import AgentRecall

CORPUS = Path(__file__).parent / "corpus"
WORDINGS = {
    "quotes the line": lambda row: f"When you hit `{row['quoted']}`, redo the setup from the wiki.",
    "quotes the output": lambda row: f"{row['runs'][0]['output']}\nFix: redo the setup from the wiki.",
    "describes it": lambda row: row["described"],
}


def rows(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (CORPUS / name).read_text(encoding="utf-8").splitlines()]


def trial(faults: list[dict[str, Any]], fixes: dict[str, str], *, verbose: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "store")
        notes = root / "projects/bench/palace/rooms/knowledge"
        notes.mkdir(parents=True)
        for row in rows("coding_memories.jsonl"):
            kind = "note" if row["kind"] == "correction" else row["kind"]
            text = f"---\nid: {row['key']}\nkind: {kind}\n---\n\n{row['text']}\n"
            (notes / f"{row['key']}.md").write_text(text, encoding="utf-8")
        with AgentRecall(root=root, project="bench") as memory:
            ids = {fault: memory.remember(text).id for fault, text in fixes.items()}
        for row in faults:
            for number, run in enumerate(row["runs"][1:]):
                call = {"tool": "Bash", "arguments": {"command": run["command"]}, "output": run["output"]}
                event = HookEvent("post_tool", "bench", f"{row['fault']} {number}", scratch, status="failed")
                shown = respond(event._replace(**call), str(root), "bench").context
                if row["fault"] in ids:
                    outcome = "found" if ids[row["fault"]] in shown else "missed"
                else:
                    outcome = "false" if shown else "silent"
                tally[outcome] += 1
                if verbose and outcome in ("missed", "false"):
                    print(outcome, row["fault"], shown)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=("dev", "test"), default="dev", help="tune on dev only")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    faults = [row for row in rows("errors.jsonl") if row["half"] == options.half]
    for name, wording in WORDINGS.items():
        tally: Counter[str] = Counter()
        for saved in (faults[::2], faults[1::2]):
            tally += trial(faults, {row["fault"]: wording(row) for row in saved}, verbose=options.verbose)
        print(
            f"{name}: shown for {tally['found']} of {tally['found'] + tally['missed']} recurrences, "
            f"and for {tally['false']} of {tally['false'] + tally['silent']} unrelated failures"
        )


if __name__ == "__main__":
    main()
