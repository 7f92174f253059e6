"""Embeddings with a real model, downloaded from the Hugging Face hub."""

import pytest

pytestmark = pytest.mark.integration

MODEL = "Xenova/all-MiniLM-L6-v2"
RULE = "one version bump per release"


def test_a_real_model_from_download_to_repair(cli, home, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(home / "hub"))

    def best(query):
        recalled = cli.json("recall", query)
        assert recalled["semantic_leg"] == "ok"
        return recalled["results"][0]["text"]

    cli("correct", RULE)
    for text in ("We use GraphQL, not REST", "Refunds above 500 euros need a manager's approval"):
        cli("remember", text)
    assert cli.json("recall", "who signs off on giving money back")["results"] == []
    status = cli.json("embeddings", "setup", "--model", MODEL)
    assert (status["dimensions"], status["missing"], status["problem"]) == (384, 0, "")

    with monkeypatch.context() as offline:
        offline.setenv("HF_HUB_OFFLINE", "1")
        assert best("semver increment") == RULE
        assert best("who signs off on giving money back").startswith("Refunds")
        cli("embeddings", "setup", "--hopfield")

    [weights] = (home / "hub").glob("**/snapshots/*/onnx/*.onnx")
    weights.resolve().unlink()
    weights.resolve().write_bytes(b"junk")
    assert "embeddings setup" in cli.json("recall", "GraphQL")["semantic_leg"]
    cli("embeddings", "setup")
    assert best("semver increment") == RULE
