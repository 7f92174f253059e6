"""Scores capture on labelled prompts: how many are noticed, and how many become an active rule at once.

Each line of the file has `text`, `label` (`rule`, `oneoff` or `none`), `borderline`, `source`, and `sampled`,
which is `random` for the prompts that give true rates. The sources are dealt into two halves by size. Tune on
the first only, so that the second stays a fair test.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from agent_recall_rules.capture.detector import detect

Row = dict[str, Any]

GROUPS: dict[str, Callable[[Row], bool]] = {
    "clear rules": lambda row: row["label"] == "rule" and not row["borderline"],
    "borderline rules": lambda row: row["label"] == "rule" and row["borderline"],
    "one-off corrections": lambda row: row["label"] == "oneoff",
    "ordinary, drawn at random": lambda row: row["label"] == "none" and row["sampled"] == "random",
    "ordinary, picked as look-alikes": lambda row: row["label"] == "none" and row["sampled"] != "random",
}


def halves(rows: list[Row]) -> dict[str, list[Row]]:
    sizes = Counter(row["source"] for row in rows)
    tuning = set(sorted(sizes, key=lambda source: (-sizes[source], source))[::2])
    return {
        "tuning half": [row for row in rows if row["source"] in tuning],
        "held-out half": [row for row in rows if row["source"] not in tuning],
    }


def share(count: int, total: int) -> str:
    return f"{count:4} {count / total:6.1%}"


def report(title: str, rows: list[Row]) -> None:
    print(f"{title:34}{'n':>4} {'noticed':>12} {'active':>12}")
    for name, belongs in GROUPS.items():
        answers = [detect(row["text"]) for row in rows if belongs(row)]
        if answers:
            noticed = sum(map(bool, answers))
            active = sum(any(found.clear for found in answer) for answer in answers)
            print(
                f"  {name:32}{len(answers):4}  {share(noticed, len(answers))}  {share(active, len(answers))}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompts", type=Path, help="a JSON Lines file of labelled prompts")
    with parser.parse_args().prompts.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    for title, half in halves(rows).items():
        report(title, half)
    report("all", rows)


if __name__ == "__main__":
    main()
