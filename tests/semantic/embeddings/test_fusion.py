import pytest

from agent_recall_core.api import Passage, Ranking
from agent_recall_core.retrieval.fusion import fuse


def ranking(scores, **options):
    hits = [(Passage(key, "note", "", "", "", key, "", ""), score) for key, score in scores.items()]
    return Ranking(hits, **options)


def scores(*rankings):
    return {passage.id: score for passage, score in fuse(rankings)[0]}


def test_a_single_ranking_keeps_its_scores():
    assert scores(ranking({"a": 8, "b": 2}, name="words"), ranking({}, adds_to="words")) == {"a": 8, "b": 2}
    assert scores(ranking({}, name="words"), ranking({"a": 0.3}, adds_to="words", weight=2)) == {"a": 0.3}


def test_scores_are_added_to_those_of_the_named_ranking():
    fused = scores(
        ranking({"b": 3.5, "c": 0.1}, adds_to="words", weight=2), ranking({"a": 8, "b": 2}, name="words")
    )
    assert list(fused.items()) == [("b", 9), ("a", 8), ("c", 0.2)]


def test_other_rankings_join_by_rank():
    fused = scores(
        ranking({"a": 8, "b": 2}, name="words"),
        ranking({"b": 7}, adds_to="words"),
        ranking({"c": 900, "a": 1}, weight=0.5),
    )
    assert fused == pytest.approx({"a": 1.5 / 62, "b": 1 / 61, "c": 0.5 / 61})
