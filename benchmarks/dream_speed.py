"""The first dream on a large store, against that on a tenth of it, in CPU time within one run.

Both stores are invented. Sessions span two years, and leave events, decisions and insights. Rules are made
from a few patterns, so they share most of their words; some repeat or oppose another. No index exists yet.
"""

import argparse
import json
import random
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from agent_recall_core import api
from scale import DEVELOPER_WORDS, invented_texts

PATTERNS = (
    "never edit {name}/{word}/",
    "don't run `{name} {word}`",
    "use {name} for the {word} {other}",
    "always check the {word} {other} in {name} before a release",
    "never mock the {name} {word} in tests",
    "keep {word} {other} messages of {name} short",
)


class Inventor:
    def __init__(self, root: Path, projects: int) -> None:
        self.root, self.projects = root, [f"project{number}" for number in range(projects)]
        self.chance, self.texts, self.written = random.Random(1), invented_texts(1), 0

    def write(self, folder: str, at: str, body: str, **meta: str) -> str:
        self.written += 1
        meta = {"id": f"m{self.written:010x}", "created": at, **meta}
        file = self.root / folder / f"{at[:10]}--{self.written}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        header = "".join(f"{name}: {json.dumps(value)}\n" for name, value in meta.items())
        file.write_text(f"---\n{header}---\n\n{body}\n", encoding="utf-8")
        return meta["id"]

    def moment(self) -> str:
        return f"{datetime.now(UTC) - timedelta(self.chance.uniform(0, 730)):%Y-%m-%dT%H:%M:%S}.000Z"

    def rule(self, earlier: list[str]) -> str:
        """One in twenty repeats an earlier rule, and as many turn one round."""
        luck = self.chance.random()
        if earlier and luck < 0.1:
            text = self.chance.choice(earlier)
            return text if luck < 0.05 else text.replace("never", "always")
        word, other = self.chance.sample(DEVELOPER_WORDS.split(), 2)
        name = max(next(self.texts).rstrip(".").split(), key=lambda each: (len(each) == 6, each[::-1]))
        return self.chance.choice(PATTERNS).format(name=name, word=word, other=other)

    def fill(self, sessions: int, rules: int) -> None:
        texts, ids = [], []
        for _ in range(rules):
            texts.append(self.rule(texts))
            folder = f"projects/{self.chance.choice(self.projects)}/corrections"
            ids.append(self.write(folder, self.moment(), texts[-1], status="active"))
        events = []
        for number in range(sessions):
            project, at, text = self.chance.choice(self.projects), self.moment(), next(self.texts)
            self.write(f"projects/{project}/journal", at, f"## Brief\n\n{text}", title=text[:80])
            if number % 2:
                title = " ".join(next(self.texts).split()[:9])
                self.write("insights", at, title, title=title, project=project, status="active")
            if not number % 5:
                decision = f"We chose to {self.rule([])}."
                self.write(f"projects/{project}/palace/rooms/decisions", at, decision, kind="decision")
            events += [
                api.Event.of("shown", shown, project, f"s{number}") for shown in self.chance.sample(ids, 5)
            ]
        with closing(api.Store(self.root)) as store:
            store.log(events)


def first_dream(sessions: int, rules: int, projects: int) -> tuple[float, int]:
    """Its CPU seconds, and how many things it reported."""
    with tempfile.TemporaryDirectory() as folder, closing(api.Store(folder)) as store:
        Inventor(Path(folder), projects).fill(sessions, rules)
        began = time.process_time()
        dreamt = api.dream(api.Memory(store, "project0"))
        spent = time.process_time() - began
    if dreamt.failures:
        raise SystemExit(f"The dream failed: {dreamt.failures}")
    return spent, len([*dreamt.learned, *dreamt.decayed, *dreamt.crystallized, *dreamt.contradictions])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=5000)
    parser.add_argument("--rules", type=int, default=2000)
    parser.add_argument("--projects", type=int, nargs="+", default=[1, 10])
    options = parser.parse_args()
    first_dream(20, 20, 2)  # So that neither size pays for the imports.
    print(f"{'projects':>8}{'sessions':>10}{'rules':>8}{'reported':>10}{'CPU s':>8}{'ratio':>7}")
    for projects in options.projects:
        times = []
        for share in (10, 1):
            sessions, rules = options.sessions // share, options.rules // share
            spent, reported = first_dream(sessions, rules, projects)
            times.append(spent)
            print(
                f"{projects:>8}{sessions:>10,}{rules:>8,}{reported:>10,}{spent:>8.1f}{spent / times[0]:>7.1f}"
            )


if __name__ == "__main__":
    main()
