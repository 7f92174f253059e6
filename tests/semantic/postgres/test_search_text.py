"""The terms in the mirror are shared by machines on different releases, and so must never change."""

import pytest

from agent_recall_semantic.postgres import search_text


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Don't call getUser in a_b.py", "don t call getuser get user in a b py"),
        ("l’été naïve", "l ete naive"),
        ("C++ ⚠️", "x0632b2b"),
        ("用pnpm", "x0e794a8 pnpm"),
        ("数据库", "x0e695b0e68dae x0e68daee5ba93"),
        ("時々", "x0e69982 x0e38085"),
        ("שָׁלוֹם", "x0d7a9 x0d79cd795 x0d79d"),
    ],
)
def test_the_terms_of_a_query(text, terms):
    assert search_text.of_query(text) == terms
