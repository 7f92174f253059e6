import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from agent_recall_core import api
from agent_recall_semantic.embeddings import commands, vector_cache
from semantic.embeddings.tiny_models import write_cross_encoder, write_embedder


def texts(memory, query, **options):
    return [hit.text for hit in api.recall(memory, query, **options).results]


def stored_vectors(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT hash, vector FROM vectors").fetchall()


def test_a_question_finds_a_memory_that_shares_no_word_with_it(shop, model):
    for text in ("The sedan is parked outside", "Ask the physician"):
        api.remember(shop, text)
    assert texts(shop, "automobile") == []
    commands.setup(shop, str(model))
    assert texts(shop, "automobile") == ["The sedan is parked outside"]
    assert api.recall(shop, "automobile").semantic_leg == "ok"
    assert texts(shop, "violin") == []


def test_words_that_the_model_does_not_know_are_still_found(semantic):
    api.remember(semantic, "ERR_4417 means the cache is cold")
    api.remember(semantic, "Ask the physician")
    assert texts(semantic, "ERR_4417") == ["ERR_4417 means the cache is cold"]


def test_a_memory_that_both_rankers_find_comes_first(semantic):
    for text in ("Wash the sedan", "Wash the windows", "Park the sedan"):
        api.remember(semantic, text)
    assert texts(semantic, "wash automobile")[0] == "Wash the sedan"


def test_the_end_of_a_long_passage_is_found(semantic):
    api.remember(semantic, "It is so. " * 100 + "Ask the physician.")
    assert len(texts(semantic, "doctor")) == 1


def test_scope_holds(semantic, drop):
    drop("projects/other/journal/2026-01-05.md", "Their sedan")
    drop("projects/shop/journal/2020-01-05.md", "Our old sedan")
    semantic.store.index.refresh(force=True)
    assert texts(semantic, "automobile") == ["Our old sedan"]
    assert texts(semantic, "automobile", since="2021-01-01") == []
    assert len(texts(semantic, "automobile", all_projects=True)) == 2


@pytest.mark.parametrize("query", ["", "  ", "?!", "\ud800 car", "\0", "car " * 5000, "版本"])
def test_any_text_is_a_query(semantic, query):
    api.remember(semantic, "Park the sedan")
    assert api.recall(semantic, query).semantic_leg == "ok"


@pytest.mark.real_processes
def test_writes_of_another_process_are_seen(semantic, cli):
    assert texts(semantic, "doctor") == []
    cli("remember", "Ask the physician")
    assert texts(semantic, "doctor") == ["Ask the physician"]


def test_threads_share_one_store(semantic):
    def write_and_find(number):
        saved = api.remember(semantic, f"Physician number {number} is in room {number * 7}")
        return saved.id in [hit.id for hit in api.recall(semantic, "doctor", 20).results]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_find, range(4)))


def test_switched_off_the_results_are_those_of_keywords(shop, model, vectors, monkeypatch):
    for text in ("Wash the sedan", "Wash the windows", "Park the car"):
        api.remember(shop, text)
    by_keywords = api.recall(shop, "wash automobile")
    commands.setup(shop, str(model))
    assert api.recall(shop, "wash automobile").results != by_keywords.results
    with monkeypatch.context() as patched:
        patched.setenv("AGENT_RECALL_EMBEDDINGS", "0")
        assert api.recall(shop, "wash automobile") == by_keywords
    commands.off(shop)
    assert api.recall(shop, "wash automobile") == by_keywords
    assert not vectors.exists()


def shorten_a_vector(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE vectors SET vector = x'01'")


DAMAGE = {
    "no model": (lambda model, _: shutil.rmtree(model), "embeddings setup"),
    "no tokenizer": (lambda model, _: (model / "tokenizer.json").unlink(), "embeddings setup"),
    "broken model": (lambda model, _: (model / "onnx/model.onnx").write_bytes(b"junk"), "embeddings setup"),
    "other model": (lambda model, _: write_embedder(model, sign=-1), "embeddings rebuild"),
    "no index": (lambda _, index: index.unlink(), "embeddings rebuild"),
    "empty index": (lambda _, index: index.write_bytes(b""), "embeddings rebuild"),
    "broken index": (lambda _, index: index.write_bytes(b"junk" * 500), "embeddings rebuild"),
    "broken vector": (lambda _, index: shorten_a_vector(index), "embeddings rebuild"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_leaves_keyword_results_and_names_the_remedy(shop, model, vectors, name):
    damage, remedy = DAMAGE[name]
    api.remember(shop, "Wash the sedan")
    by_keywords = api.recall(shop, "wash").results
    commands.setup(shop, str(model))
    damage(model, vectors)
    recalled = api.recall(shop, "wash")
    assert recalled.results == by_keywords
    assert remedy in recalled.semantic_leg
    assert remedy in commands.status(shop).problem
    if remedy == "embeddings rebuild":
        commands.rebuild(shop)
        assert texts(shop, "automobile") == ["Wash the sedan"]


def test_a_setting_of_the_wrong_type_is_named(semantic):
    semantic.store.configure("embeddings", {"enabled": "yes"})
    assert "embeddings.enabled" in api.recall(semantic, "car").semantic_leg


def test_a_large_backlog_is_worked_off_over_several_recalls(semantic, drop, monkeypatch):
    monkeypatch.setattr(vector_cache, "_CATCH_UP_SECONDS", -1)
    drop("projects/shop/journal/2026-01-05.md", "".join(f"# {n}\nSedan {n}\n" for n in range(20)))
    semantic.store.index.refresh(force=True)
    assert api.recall(semantic, "automobile").semantic_leg.startswith("4 passages have no vector yet")
    assert texts(semantic, "automobile")


def test_only_what_changed_is_embedded_again(semantic, drop):
    drop("projects/shop/journal/2026-01-05.md", "# One\nA sedan\n# Two\nA violin")
    assert commands.rebuild(semantic) == commands.Rebuilt(embedded=2, kept=0, removed=0)
    drop("projects/shop/journal/2026-01-05.md", "# One\nA sedan\n# Two\nSome dough")
    assert commands.status(semantic).missing == 1
    assert commands.rebuild(semantic) == commands.Rebuilt(embedded=1, kept=1, removed=1)
    assert commands.rebuild(semantic, full=True).embedded == 2


@pytest.mark.parametrize("trouble", ["", "no model", "switched off", "damaged"])
def test_forget_overwrites_the_vector_at_once(semantic, model, vectors, monkeypatch, trouble):
    saved = api.remember(semantic, "The physician owns a sedan and a sedan and a violin")
    commands.rebuild(semantic)
    [(key, vector)] = stored_vectors(vectors)
    if trouble == "no model":
        shutil.rmtree(model)
    elif trouble == "switched off":
        monkeypatch.setenv("AGENT_RECALL_EMBEDDINGS", "off")
    elif trouble == "damaged":
        vectors.write_bytes(b"\0" * 16 + vectors.read_bytes()[16:])
    api.forget(semantic, saved.id)
    left = b"".join(file.read_bytes() for file in vectors.parent.glob("vectors*"))
    assert key not in left
    assert vector not in left


@pytest.mark.parametrize("model_is_gone", [False, True])
def test_the_index_holds_no_text_and_nothing_of_a_deleted_file(semantic, model, vectors, model_is_gone):
    saved = api.remember(semantic, "The physician owns a sedan and a sedan and a violin")
    commands.rebuild(semantic)
    [(key, vector)] = stored_vectors(vectors)
    assert b"physician" not in vectors.read_bytes()
    Path(saved.path).unlink()
    semantic.store.index.refresh(force=True)
    if model_is_gone:
        shutil.rmtree(model)
    assert texts(semantic, "doctor") == []
    left = b"".join(file.read_bytes() for file in vectors.parent.glob("vectors*"))
    assert key not in left
    assert vector not in left


def test_the_cross_encoder_reorders_and_is_dispensable(shop, model, tmp_path):
    for text in ("A sedan", "A sedan with a violin"):
        api.remember(shop, text)
    reranker = write_cross_encoder(tmp_path / "judge", favourite="violin")
    commands.setup(shop, str(model), reranker=str(reranker))
    assert texts(shop, "automobile") == ["A sedan with a violin", "A sedan"]
    shutil.rmtree(reranker)
    assert texts(shop, "automobile") == ["A sedan", "A sedan with a violin"]
    assert api.recall(shop, "automobile").semantic_leg.startswith("Not reranked")


def test_an_english_cross_encoder_leaves_other_scripts_in_their_place(shop, model, tmp_path):
    for text in ("版本", "Semver violin", "Semver owls knee"):
        api.remember(shop, text)
    commands.setup(shop, str(model), reranker=str(write_cross_encoder(tmp_path / "judge", favourite="owls")))
    assert texts(shop, "version")[-1] == "Semver violin"
    assert texts(shop, "版本")[-1] == "Semver owls knee"


def test_hopfield_favours_the_hits_that_agree_with_each_other(shop, model):
    for text in ("Sedan dough ferry", "Sedan violin owls", "Sedan violin knee", "Sedan violin rents"):
        api.remember(shop, text)

    def score_of_the_outlier(**options):
        commands.setup(shop, str(model), **options)
        return next(hit.score for hit in api.recall(shop, "automobile").results if "dough" in hit.text)

    assert score_of_the_outlier() == 1
    assert score_of_the_outlier(hopfield=True) < 0.95
