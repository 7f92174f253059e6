"""How much of a TypeScript store recall finds: `python benchmarks/typescript_stores.py STORE...`.

Each store needs an `expected.json`: a list of `project`, `kind`, `query`, `needle`, and perhaps `retracted`
or a `note` that says stale or expired. The store itself is not touched, only a copy.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from agent_recall_sdk import AgentRecall

TOP = 5


def measure(store: Path) -> None:
    expected = json.loads((store / "expected.json").read_text(encoding="utf-8"))
    live, missed, revived, repeated = 0, [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(store, Path(scratch, "store"), copy_function=shutil.copyfile)
        for case in expected:
            with AgentRecall(case["project"] or "any", root) as memory:
                hits = memory.recall(case["query"], limit=TOP).results
            holders = [hit for hit in hits if case["needle"] in hit.text]
            if case.get("retracted") or any(word in case.get("note", "") for word in ("stale", "expired")):
                revived += [case["needle"]] * bool(holders)
                continue
            live += 1
            missed += [case["needle"]] * (not holders)
            if len(holders) > 1:
                repeated.append(f"{case['needle']}: {', '.join(Path(hit.path).name for hit in holders)}")
        with AgentRecall(root=root) as memory:
            problems = [problem.path for problem in memory.doctor().problems]
        theirs = [path.relative_to(store) for path in store.rglob("*") if path.is_file()]
        changed = [path for path in theirs if (store / path).read_bytes() != (root / path).read_bytes()]
    print(f"{store.name}: {live - len(missed)} of {live} needles in the top {TOP}")
    lists = {
        "missed": missed,
        "retracted or stale, yet found": revived,
        "in several results": repeated,
        "files changed": changed,
        "problems": problems,
    }
    for label, items in lists.items():
        print(f"  {label}: {len(items)}", *items, sep="\n    ")


if __name__ == "__main__":
    for argument in sys.argv[1:] or sys.exit(__doc__):
        measure(Path(argument))
