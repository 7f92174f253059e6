import socket
import time

import pytest

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands
from agent_recall_semantic.embeddings.embedder import EmbeddingError
from agent_recall_semantic.embeddings.providers import configured_embedder


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


@pytest.fixture
def openai(shop, provider):
    commands.setup(shop, provider="openai")
    provider.requests.clear()
    return configured_embedder(shop.store, in_bulk=True)


def test_a_key_in_the_environment_turns_nothing_on(shop, provider, model):
    api.remember(shop, "Ask the physician")
    assert api.recall(shop, "physician").semantic_leg == ""
    assert configured_embedder(shop.store) is None
    commands.setup(shop, str(model))
    assert api.recall(shop, "doctor").results
    assert provider.requests == []


@pytest.mark.parametrize(
    ("name", "model", "input_types"),
    [("openai", "text-embedding-3-small", [None, None]), ("voyage", "voyage-4-lite", ["query", "document"])],
)
def test_recall_through_a_provider(shop, root, provider, name, model, input_types):
    commands.setup(shop, provider=name)
    for text in ("Ask the physician", "Park the sedan"):
        api.remember(shop, text)
    provider.requests.clear()
    assert [hit.text for hit in api.recall(shop, "doctor").results] == ["Ask the physician"]
    assert [request.get("input_type") for request in provider.requests] == input_types
    sent = {(request["path"], request["key"], request["model"]) for request in provider.requests}
    assert sent == {("/v1/embeddings", f"Bearer {name}-test-key", model)}
    assert "test-key" not in (root / "config.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "texts", "sizes"),
    [
        ("openai", ["car"] * 2049, [2048, 1]),
        ("voyage", ["car"] * 1001, [1000, 1]),
        ("openai", ["版本 " * 9000] * 37, [36, 1]),
        ("voyage", ["版本 " * 9000] * 4, [3, 1]),
    ],
)
def test_requests_stay_within_the_limits(shop, provider, name, texts, sizes):
    commands.setup(shop, provider=name)
    provider.requests.clear()
    assert len(configured_embedder(shop.store).embed(texts)) == len(texts)
    assert [len(request["input"]) for request in provider.requests] == sizes


def test_exchanges_are_sent_only_once_they_are_shared(shop, openai, provider, drop):
    drop(
        "projects/shop/exchanges/2026-01/2026-01-05--0.md", "## 2026-01-05T10:00:00.000Z\n\n> Park the sedan"
    )
    commands.rebuild(shop)
    assert api.recall(shop, "park").results
    assert "sedan" not in str(provider.requests)
    api.config(shop, "exchanges", "shared")
    commands.rebuild(shop)
    assert "sedan" in str(provider.requests)


def test_no_secret_and_no_empty_text_is_sent(openai, provider):
    token = "ghp_" + "a1B2" * 9
    openai.embed([f"the token is {token}", ""])
    assert token not in str(provider.requests)
    assert all(provider.requests[0]["input"])


def test_passing_failures_are_retried_after_the_wait_that_was_asked_for(openai, provider, waits):
    provider.script += [(429, {}, {"Retry-After": 7}), (503, {}, {"retry-after-ms": 250}), (500, {}, {})]
    assert len(openai.embed(["car"])) == 1
    assert waits == [7, 0.25, pytest.approx(1.75, abs=0.25)]


def test_a_batch_above_the_accounts_limit_is_split_and_the_minute_is_waited_out(shop, provider, waits):
    commands.setup(shop, provider="voyage")
    provider.requests.clear()
    provider.script += [(429, {"detail": "10K TPM"}, {})] * 2 + [None] + [(429, {}, {})] * 6
    texts = ["car " * 1000, "doctor " * 500] * 4

    vectors = configured_embedder(shop.store, in_bulk=True).embed(texts)

    assert [len(request["input"]) for request in provider.requests][:3] == [8, 4, 2]
    assert sum(waits) > 60
    assert (vectors == configured_embedder(shop.store).embed(texts)).all()


@pytest.mark.parametrize("key", ["", "${OPENAI_API_KEY}"])
def test_a_server_without_the_key_says_that_it_fell_back(shop, openai, provider, monkeypatch, key):
    api.remember(shop, "Ask the physician")
    provider.requests.clear()
    monkeypatch.setenv("OPENAI_API_KEY", key)
    assert "needs a key. Set OPENAI_API_KEY" in api.recall(shop, "physician").card()
    assert provider.requests == []


def test_retries_end(openai, provider, waits):
    provider.script += [(502, {}, {})] * 20
    with pytest.raises(EmbeddingError, match="502"):
        openai.embed(["car"])
    assert len(provider.requests) == len(waits) + 1 == 7


@pytest.mark.parametrize(
    ("status", "answer", "cause"),
    [
        (401, {"error": {"message": "Wrong key openai-test-key"}}, r"401: Wrong key \[key\]"),
        (400, {"detail": "No such model"}, "400: No such model"),
        (429, {"error": {"message": "No credit", "code": "insufficient_quota"}}, "No credit"),
        (200, {"data": []}, "a vector of this model for each text"),
        (200, {"data": [{"index": 0, "embedding": [1, 2]}]}, "a vector of this model for each text"),
        (200, "<html>", "a vector of this model for each text"),
    ],
)
def test_a_final_failure_is_not_retried(openai, provider, status, answer, cause):
    provider.script.append((status, answer, {}))
    with pytest.raises(EmbeddingError, match=cause):
        openai.embed(["car"])
    assert len(provider.requests) == 1


def test_a_recall_does_not_wait_for_a_provider(shop, openai, provider, waits):
    api.remember(shop, "Ask the physician")
    provider.script.append((429, {}, {"Retry-After": 20}))
    recalled = api.recall(shop, "physician")
    assert (len(recalled.results), waits) == (1, [])
    assert "429" in recalled.semantic_leg
    provider.shutdown()
    provider.server_close()
    assert "cannot be reached" in api.recall(shop, "physician").semantic_leg


def test_an_interrupted_rebuild_goes_on_where_it_stopped(shop, openai, provider, drop):
    drop("projects/shop/journal/2026-01-05.md", "".join(f"# {n}\nSedan {n}\n" for n in range(600)))
    provider.script += [None, None, (401, {}, {})]
    with pytest.raises(EmbeddingError):
        commands.rebuild(shop)
    assert commands.rebuild(shop) == commands.Rebuilt(embedded=88, kept=512, removed=0)


def test_a_recall_asks_for_one_vector_though_the_mirror_needs_it_too(shop, provider, monkeypatch):
    monkeypatch.setattr("agent_recall_semantic.postgres.trigger._start_sender", lambda root: None)
    commands.setup(shop, provider="openai")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        shop.store.configure("postgres", {"url": f"postgresql://me@127.0.0.1:{closed.getsockname()[1]}/app"})
        provider.requests.clear()
        for _ in range(2):
            assert api.recall(shop, "invoices").rankers.keys() >= {"semantic", "postgres"}
    assert [request["input"] for request in provider.requests] == [["invoices"], ["invoices"]]
