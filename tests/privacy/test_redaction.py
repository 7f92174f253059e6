"""The redactor keeps what it has learned from the benchmark's sets."""

import tomllib

import pytest

import redaction
from agent_recall_core.api import redact


@pytest.mark.parametrize(("name", "misses"), [("first", 0), ("second", 10), ("third", 21)])
def test_a_fitted_set(name, misses):
    scores = redaction.measure(redaction.SETS / f"{name}.toml")
    assert scores["harmless"].failed == []
    assert len(scores["bare"].failed + scores["named"].failed) <= misses


def test_the_benchmark_can_fail():
    assert not redaction.is_removed("fixed in «<hex:40>»")
    assert not redaction.is_kept("password=<b62:20>")


def test_a_second_pass_changes_nothing():
    templates = tomllib.loads((redaction.SETS / "first.toml").read_text(encoding="utf-8"))
    texts = [next(redaction.samples(each))[0] for group in templates.values() for each in group.values()]
    once = [redact(text) for text in (*texts, "\n".join(texts))]
    assert [redact(text) for text in once] == once


def test_only_the_secret_goes():
    secret = "Hunter2" * 2
    text = "İstanbul: postgres://app:%s@db/shop, then `--password %s`."
    assert redact(text % (secret, secret)) == text % ("[REDACTED-SECRET]", "[REDACTED-SECRET]")
