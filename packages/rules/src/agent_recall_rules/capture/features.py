"""The features of the linear model. Training and the hook both take them from here."""

from binascii import crc32
from itertools import pairwise

import Stemmer

from agent_recall_rules.capture.lexicon import WORD_CLASS

BUCKETS = 1 << 18


def buckets(prompt: list[list[str]]) -> list[set[int]]:
    """The hashed features of each tokenized passage of a prompt."""
    stem = Stemmer.Stemmer("english", 0).stemWords
    classes = [{WORD_CLASS[token] for token in tokens if token in WORD_CLASS} for tokens in prompt]
    found = []
    for at, tokens in enumerate(prompt):
        names = _wording(tokens, stem(tokens)) + _spelling(tokens) + _surroundings(prompt, classes, at)
        found.append({crc32(name.encode()) % BUCKETS for name in names})
    return found


def feature_value(count: int) -> float:
    """What each of a passage's `count` features is worth, so that length alone adds no certainty."""
    return float((count + 20) ** -0.5)


def _wording(tokens: list[str], stems: list[str]) -> list[str]:
    words = ["^", *stems, "$"]
    kinds = ["^", *map(WORD_CLASS.get, tokens, stems), "$"]
    cues = [kind for kind in kinds if kind.startswith("<")]
    return [
        *words,
        *cues,
        *map(" ".join, pairwise(words)),
        *map(" ".join, pairwise(kinds)),
        *map(" ".join, zip(kinds, kinds[1:], kinds[2:], strict=False)),
        *[f"{cue} then {later}" for at, cue in enumerate(cues) for later in cues[at + 1 : at + 5]],
        *[f"opens {kinds[1]} with {cue}" for cue in cues],
        f"length {len(tokens).bit_length()}",
    ]


def _spelling(tokens: list[str]) -> list[str]:
    """Runs of four letters, which survive typos and the inflections of other languages."""
    words = [f"^{token}$" for token in tokens if len(token) > 3 and token[0] != "<"]
    return ["#" + word[at : at + 4] for word in words for at in range(len(word) - 3)]


def _surroundings(prompt: list[list[str]], classes: list[set[str]], at: int) -> list[str]:
    elsewhere = set[str]().union(*classes[:at], *classes[at + 1 :])
    names = [f"position {min(at, 2)} {min(len(prompt) - 1 - at, 2)}"]
    names += [f"elsewhere {kind}" for kind in elsewhere]
    for side, neighbour in (("before", at - 1), ("after", at + 1)):
        if 0 <= neighbour < len(prompt):
            names += [f"{side} {cue}" for cue in (*prompt[neighbour][:1], *classes[neighbour])]
    return names
