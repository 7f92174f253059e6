import random

import pytest
import re2

from agent_recall_rules.guards import regex
from agent_recall_rules.guards.regex import may_match

PIECES = [
    *"abAk.^$|()[]?*+{}2,-",
    "(?i)",
    "(?:",
    "(?P<a>",
    "{0,2}",
    "[^a]",
    "[]a]",
    *[r"\b", r"\w", r"\.", r"\(", r"\]", r"\\", r"\x61"],
]


def test_no_text_that_matches_is_ruled_out():
    chance, matched = random.Random(1), 0
    for _ in range(6_000):
        pattern = "".join(chance.choices(PIECES, k=chance.randint(1, 7)))
        if regex.syntax_error(f"re:{pattern}"):
            continue
        for _ in range(6):
            text = "".join(chance.choices("aabAB\u212a.(]{}2,", k=chance.randint(0, 4)))
            if re2.search(pattern, text):
                matched += 1
                assert may_match(pattern, text), (pattern, text)
    assert matched > 1_000


@pytest.mark.parametrize("pattern", [r"\bprint\(", r"^\s*@(validator|field)\b", r"(?i)drop\s+table|truncate"])
def test_a_text_without_the_literal_is_ruled_out(pattern):
    assert not may_match(pattern, "@cache\ndef drop(): pprint.pp(a)")
