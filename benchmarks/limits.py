"""Measures how time and memory grow on awkward text, and what a pasted prompt of 5 MB costs a hook.

Each figure is a ratio within one run, in CPU time. Four times the text should cost about four times as much.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from agent_recall_sdk import AgentRecall

SHAPES = {
    "prose": "We deploy the service on Fridays, after a review. ",
    "log": "2026-01-05 10:00:00 ERROR auth token=expired for key 7 at https://example.com/a\n",
    "one word": "a",
    "spaces": " ",
    "blank lines": "\n",
    "base64": "aB3dE5gH7jK9/N1pQ+",
    "names of secrets": "key=",
    "links": "[[a]] ",
    "open links": "[[a|",
    "brackets": "[",
    "headings": "# a\n",
    "rules": "---\n",
    "list": "- never use a\n",
    "wrapped lines": "a\n ",
    "code marks": "`",
    "tags": "<a-b>",
    "Chinese": "不要用这个。",
}


def remembered(memory: AgentRecall, text: str) -> None:
    memory.remember(text, "decision")


def session(memory: AgentRecall, text: str) -> None:
    memory.session_end(text, [text], text)
    memory.session_start(text)


def dropped_in(memory: AgentRecall, text: str) -> None:
    note = Path.home() / ".agent-recall/projects/shop/palace/rooms/notes/a.md"
    note.parent.mkdir(parents=True)
    note.write_text(text, encoding="utf-8")
    memory.recall(text)
    memory.lint()


def imported(memory: AgentRecall, text: str) -> None:
    for name in ("CLAUDE.md", "README.md"):
        Path(name).write_text(text, encoding="utf-8")
    memory.bootstrap(save=True)


def in_scratch_home(work: Callable[[], float]) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(HOME=home, USERPROFILE=home)
        (Path(home) / "shop" / ".git").mkdir(parents=True)
        os.chdir(Path(home) / "shop")
        try:
            return work()
        finally:
            os.chdir(tempfile.gettempdir())


def cost(route: Callable[[AgentRecall, str], None], unit: str, size: int, of_memory: bool) -> float:
    def work() -> float:
        text = f"a {unit * (size // len(unit))} z"
        with AgentRecall() as memory:
            start = time.process_time()
            if of_memory:
                tracemalloc.start()
            route(memory, text)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            return peak if of_memory else time.process_time() - start

    return in_scratch_home(work)


def hook_cost(prompt: str) -> float:
    def work() -> float:
        with AgentRecall() as memory:
            memory.correct("never edit migrations/")
        payload = {
            "hook_event_name": "UserPromptSubmit",
            "session_id": "s",
            "cwd": os.getcwd(),
            "prompt": prompt,
        }
        data, start = json.dumps(payload, ensure_ascii=False).encode(), sum(os.times()[2:4])
        command = [sys.executable, "-m", "agent_recall_cli", "hook"]
        subprocess.run(command, input=data, check=True, stdout=subprocess.DEVNULL)
        return sum(os.times()[2:4]) - start

    return min(in_scratch_home(work) for _ in range(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=25_000, help="of the smaller text (default: %(default)s)")
    parser.add_argument("--memory", action="store_true", help="compare peak memory instead of time")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("AGENT_RECALL_", "CLAUDE", "CODEX"))]:
        del os.environ[name]
    routes = (remembered, session, dropped_in, imported)
    for route in routes:  # The imports are paid here.
        cost(route, SHAPES["log"], 200, False)
    short = hook_cost("never use yarn")
    print(f"| Text | {' | '.join(route.__name__.replace('_', ' ') for route in routes)} | 5 MB prompt |")
    print("|---|" + "--:|" * (len(routes) + 1))
    for name, unit in SHAPES.items():
        ratios = [
            cost(route, unit, 4 * options.size, options.memory)
            / cost(route, unit, options.size, options.memory)
            for route in routes
        ]
        ratios.append(hook_cost(f"never use yarn\n{unit * (5_000_000 // len(unit.encode()))}") / short)
        print(f"| {name} | {' | '.join(f'{ratio:.1f}' for ratio in ratios)} |", flush=True)


if __name__ == "__main__":
    main()
