"""Lists what `bootstrap` makes of real instruction files, for a reader to judge.

    python benchmarks/instruction_files.py FOLDER

Each folder in FOLDER is one project, with its files where the client expects them. Nothing is written to it.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from agent_recall_sdk import AgentRecall


def report(project: Path, root: str) -> Counter[str]:
    with AgentRecall(root=root, cwd=project) as memory:
        found = memory.bootstrap()
    rules = [item for item in found.items if item.kind == "rule"]
    print(f"## {project.name}")
    for item in rules:
        print(f"- {item.title}")
    for item in found.items:
        if item.problem:
            print(f"  skipped {item.source}: {item.problem}")
    for rule in found.enforceable:
        print(f"  {rule.state}: {rule.rule} => {rule.guard_summary} {rule.reason}")
    return Counter(projects=1, candidates=len(rules)) + Counter(rule.state for rule in found.enforceable)


def main(folder: str) -> None:
    projects = sorted(path for path in Path(folder).resolve().iterdir() if path.is_dir())
    with tempfile.TemporaryDirectory() as home:
        for name in ("HOME", "USERPROFILE", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
            os.environ[name] = home
        totals = sum((report(project, os.path.join(home, "store")) for project in projects), Counter[str]())
    print(", ".join(f"{total} {name}" for name, total in totals.items()))


if __name__ == "__main__":
    main(sys.argv[1])
