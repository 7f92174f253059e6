"""Are statements that conflict told from those that do not, and rewordings from near twins?

The pairs are in `data/statements.toml`, of which one half was not tuned on.
"""

import tomllib
from pathlib import Path

from agent_recall_core.api import Rate
from agent_recall_rules.comparison.compare import compare
from agent_recall_rules.comparison.wording import CLOSE


def main() -> None:
    labelled = tomllib.loads((Path(__file__).parent / "data" / "statements.toml").read_text(encoding="utf-8"))
    for start, half in enumerate(("tuned on", "held back")):
        for label, pairs in labelled.items():
            verdicts = [compare(old, new, close_above=CLOSE) for old, new in pairs[start::2]]
            if label in ("conflict", "compatible"):
                outcome, count = "warned of", sum(each.is_conflict for each in verdicts)
            else:
                outcome, count = "merged", sum(each.relation == "reworded" for each in verdicts)
            print(f"{f'{half}: {label} pairs {outcome}':<45}{Rate.of(count, len(verdicts))}")


if __name__ == "__main__":
    main()
