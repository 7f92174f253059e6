"""How often a right answer is among recall's first five results, with no model.

`--locomo FOLDER` takes a JSON file for each conversation, with `memories` (`id`, `date`, `text`) and
`queries` (`query`, `category`, `relevant`). Each becomes a store, with a journal file for each day and a
section for each turn. A hit is a turn that LoCoMo's authors labelled as evidence, and sampling error is
about 4 points.

The coding set is 260 memories and 300 questions in `corpus/`, model-written and model-labelled. Weights
were tuned on its dev half.
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from recall_sets import coding, locomo, rank_of


def report(name: str, ranks: list[int | None]) -> None:
    first, five = mean(rank == 1 for rank in ranks), mean(rank is not None for rank in ranks)
    print(f"{name:<28}n={len(ranks):<5}hit@1 {first:.3f}   hit@5 {five:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--locomo", type=Path, metavar="FOLDER", help="Conversations, a JSON file each.")
    parser.add_argument("--tags", action="store_true", help="Save the coding memories with other words too.")
    options = parser.parse_args()
    ranks = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for trial in coding(Path(scratch), tagged=options.tags):
            for question in trial.questions:
                rank = rank_of(trial, question)
                ranks[trial.name].append(rank)
                ranks[f"{trial.name}, {question.group}"].append(rank)
        for trial in locomo(options.locomo, Path(scratch)) if options.locomo else ():
            ranks[f"LoCoMo, {trial.name}"] = [rank_of(trial, question) for question in trial.questions]
            ranks["LoCoMo"] += ranks[f"LoCoMo, {trial.name}"]
    for name in sorted(ranks):
        report(name, ranks[name])


if __name__ == "__main__":
    main()
