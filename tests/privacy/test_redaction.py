"""The redactor keeps what it has learned from the benchmark's sets."""

import tomllib

import pytest

import redaction
from agent_recall_core.api import redact

# Too short to tell from an id, shaped like a hash, or with nothing beside them to name them.
MISSED = {"fireworks", "together", "firecrawl", "circleci", "crates", "airtable", "aws-csv", "prose-login"}
MISTAKEN = {"test-output"}


@pytest.mark.parametrize("name", ["first", "second"])
def test_a_fitted_set(name):
    scores = redaction.measure(redaction.SETS / f"{name}.toml").values()
    assert {each for score in scores for each in score.failed} <= MISSED | MISTAKEN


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
