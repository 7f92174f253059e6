"""Rebuilds the detector's weights from the prompts in data/.

The prompts are model-written and model-labelled. Each line has `text`, `lang`, a `label` (`rule`, `oneoff`
or `none`) and, where the rule is only part of the text, that part as `rule`. Install `requirements.txt`
first. Training is seeded, and is needed after any change to the tokens, lexicon, passages or features.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import torch

import corpus
import export
import linear
import network
import vectors
from agent_recall_rules.capture.detector import detect_with
from agent_recall_rules.capture.model import WEIGHTS_PATH, Model

DATA = Path(__file__).parent / "data"
SEED = 0


def train(files: list[Path], cache: Path) -> bytes:
    examples = [example for file in files for example in corpus.load(file) if example.is_learnable]
    counts = Counter(word for example in examples for passage in example.passages for word in passage)
    coefficients, intercept = linear.fit(examples, SEED)
    trained = network.fit(examples, vectors.word_vectors(counts, cache), counts, SEED)
    return export.weights_file(coefficients, intercept, trained)


def report(model: Model, file: Path) -> None:
    examples = corpus.load(file)
    for label in ("rule", "oneoff", "none"):
        answers = [detect_with(model, example.text) for example in examples if example.label == label]
        if answers:
            caught = sum(map(bool, answers)) / len(answers)
            active = sum(any(found.clear for found in answer) for answer in answers) / len(answers)
            print(f"{file.name:24} {label:6} n={len(answers):<4} caught {caught:6.1%}  active {active:6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--hold-out", type=Path, nargs="+", default=[], help="score these files unseen, and write no weights"
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(tempfile.gettempdir()) / "agent-recall-word-vectors.npz",
        help="where encoded words are kept between runs",
    )
    arguments = parser.parse_args()
    # Sums depend on the number of threads.
    torch.set_num_threads(1)
    held_out = [file.resolve() for file in arguments.hold_out]
    files = [file for file in sorted(DATA.glob("*.jsonl")) if file.resolve() not in held_out]
    weights = train(files, arguments.cache)
    for file in held_out:
        report(Model(weights), file)
    if not held_out:
        Path(WEIGHTS_PATH).write_bytes(weights)
        print(f"Wrote {len(weights):,} bytes to {WEIGHTS_PATH}")


if __name__ == "__main__":
    main()
