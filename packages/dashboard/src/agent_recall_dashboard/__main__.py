"""`python -m agent_recall_dashboard`, for an installation without the command line."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from agent_recall_core.api import AgentRecallError, Memory, Result, Store
from agent_recall_dashboard.command import dashboard


def main() -> None:
    parser = argparse.ArgumentParser("python -m agent_recall_dashboard", description="Open the War Room.")
    parser.add_argument("--root", metavar="DIR", help="the store")
    parser.add_argument("--project", metavar="NAME", help="start with this project alone")
    parser.add_argument("--export", metavar="FILE", type=Path, help="write one read-only page instead")
    parser.add_argument("--all-projects", action="store_true", help="export every project")
    parser.add_argument("--port", type=int, help="0 takes any free one")
    parser.add_argument("--no-open", action="store_true", help="only print the link")
    options = vars(parser.parse_args())
    try:
        with closing(Store(options.pop("root"))) as store:
            memory = Memory(store, options.pop("project"))
            if result := dashboard(memory, _show, **options):
                _show(result)
    except AgentRecallError as error:
        sys.exit(f"agent-recall: {error}")


def _show(result: Result) -> None:
    print(result.card(), flush=True)


if __name__ == "__main__":
    main()
