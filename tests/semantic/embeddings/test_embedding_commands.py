import pytest

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands, setup
from semantic.embeddings.tiny_models import write_cross_encoder


def test_from_setup_to_off(cli, model):
    cli("remember", "Ask the physician")
    assert cli.json("embeddings", "status")["enabled"] is False
    assert "embeddings setup" in cli("embeddings", "rebuild", status=1).stderr
    assert cli.json("embeddings", "setup", "--model", model)["vectors"] == 1
    assert cli.json("recall", "doctor")["results"][0]["text"] == "Ask the physician"
    assert "1 unchanged" in cli("embeddings", "rebuild").stdout
    assert "are off" in cli("embeddings", "off").stdout


def test_setup_keeps_the_model_unless_told_another(semantic, model):
    status = commands.setup(semantic, hopfield=True)
    assert (status.model, status.hopfield) == (str(model), True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "./nowhere"}, "not a folder"),
        ({"model": "."}, "no model.onnx"),
        ({"model": "../judge"}, "--reranker"),
        ({"reranker": "../../../tiny"}, "no cross-encoder"),
        ({"provider": "acme"}, "no provider 'acme'"),
        ({"provider": "openai"}, "OPENAI_API_KEY"),
        ({"provider": "voyage", "base_url": "localhost"}, "https://"),
        ({"base_url": "http://127.0.0.1"}, "--provider"),
    ],
)
def test_a_failed_setup_names_the_cause_and_changes_nothing(semantic, repo, options, cause):
    write_cross_encoder(repo.parent / "judge", favourite="violin")
    before = commands.status(semantic)
    with pytest.raises(api.AgentRecallError, match=cause):
        commands.setup(semantic, **options)
    assert commands.status(semantic) == before


def test_the_environment_cannot_start_a_download(shop, monkeypatch):
    monkeypatch.setenv("AGENT_RECALL_EMBEDDINGS", "1")
    assert api.recall(shop, "car").semantic_leg.startswith("No model is set up")


def test_only_setup_loads_the_hub_client_and_no_hook_loads_a_model(semantic, cli, claude, monkeypatch):
    api.remember(semantic, "The physician signs off each sedan release")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = cli("recall", "doctor").stderr + cli("embeddings", "rebuild").stderr
    assert "onnxruntime" in imported
    assert "huggingface_hub" not in imported
    session = claude()
    answers = [
        session.start(),
        session.prompt("Do you remember who signs off each sedan release?"),
        session.prompt("Never use npm here, always use pnpm."),
        session.attempt("npm install"),
        session.ran(),
        session.stop(),
        session.end(),
    ]
    imported = "".join(answer.stderr for answer in answers)
    assert "agent_recall_core" in imported
    assert [name for name in ("numpy", "onnxruntime", "tokenizers") if f" {name}" in imported] == []


@pytest.mark.parametrize(
    ("flags", "answers", "is_on"),
    [
        ([], "y\ny\n", True),
        ([], "y\n\n", False),
        (["--no-embeddings"], "y\ny\n", False),
        (["--yes"], "y\n", False),
        (["--yes", "--embeddings", "--dry-run"], "", False),
        (["--yes", "--embeddings"], "", True),
    ],
)
def test_the_main_setup_offers_them(cli, shop, model, flags, answers, is_on):
    shop.store.configure("embeddings", {"model": str(model)})  # Off, and with nothing to download.
    cli("setup", "--client", "zed", "--no-import", *flags, stdin=answers)
    assert cli.json("embeddings", "status")["enabled"] is is_on


@pytest.mark.parametrize(
    ("texts", "is_english"),
    [
        (["The cache key must have the tenant in it, or totals leak"] * 30, True),
        (["The cache key must have the tenant in it, or totals leak"] * 3, False),
        (["Use pnpm"] * 30 + ["退款只能原路退回"] * 10, False),
        (["Wir speichern alle Zeiten immer als UTC in der Datenbank"] * 30, False),
    ],
)
def test_only_a_store_in_english_gets_the_english_model(texts, is_english):
    assert setup.model_for(texts) == (setup.ENGLISH_MODEL if is_english else setup.MODEL)
