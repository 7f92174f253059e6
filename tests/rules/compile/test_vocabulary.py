"""The vocabulary's files: the package's, and a user's."""

import tomllib
from pathlib import Path

import pytest

from agent_recall_rules.compile import compile_guard
from agent_recall_rules.compile.vocabulary import built_in, loading

FILES = sorted(Path(loading.__file__).parent.glob("*.toml"))
HERON = "[actions]\n'flush|drain heron [queue]' = 'heronctl flush'\n"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_built_in_file_passes_the_checks_of_a_user_s(file):
    loading.validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(
    ("table", "opening"), [("actions", "never"), ("code", "no"), ("files", "never edit")]
)
def test_every_built_in_phrase_can_be_said(table, opening):
    for phrase, _ in built_in().entries(table):
        words = [slot.split("|")[0] for slot in phrase.split() if not slot.startswith("[")]
        assert compile_guard(f"{opening} {' '.join(words)}"), phrase


@pytest.mark.parametrize(
    ("toml", "rule", "breaks"),
    [
        (HERON, "don't drain the heron queue", "heronctl flush --all"),
        ("\ufeff" + HERON.replace("\n", "\r\n"), "stop flushing herons", "heronctl flush"),
        ("[names]\nprograms = 'egret heron'\n[rivals]\nbirds = 'egret heron'", "use egret", "heron run"),
        ("[files]\n'price list' = 'data/prices.*'", "never edit the price list", "rm data/prices.csv"),
        ("[synonyms]\nnever = 'nunca'\nuse = 'uses'", "nunca uses yarn", "yarn"),
        (HERON + "[chinese]\nflush = '冲洗'", "不要冲洗 heron", "heronctl flush"),
    ],
)
def test_a_user_adds_words(memory, drop, toml, rule, breaks):
    assert memory.check_action(breaks, rule=rule).decision == "pass"
    drop("vocabulary/mine.toml", toml)
    memory.correct(rule)
    assert memory.check_action(breaks).decision == "deny"


def test_a_hand_written_rule_follows_the_vocabulary(memory, drop):
    drop("corrections/heron.md", "---\nstatus: active\n---\nNever flush the heron.\n")
    assert memory.check_action("heronctl flush").decision == "pass"
    file = drop("vocabulary/mine.toml", HERON)
    assert memory.check_action("heronctl flush").decision == "deny"
    file.unlink()
    assert memory.check_action("heronctl flush").decision == "pass"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[actions\n", "cannot be read as TOML"),
        (b"\xff\xfe[\x00", "cannot be read as TOML"),
        ("[action]\na = 'b'", '"action" is not one of the tables'),
        ("actions = 1", '"actions" is not one of the tables'),
        ("[actions]\nflush = { comand = 'a' }", 'In [actions], "flush"'),
        ("[actions]\nflush = 3", 'In [actions], "flush"'),
        ("[actions]\nflush = []", 'In [actions], "flush"'),
        ("[names]\nprograms = ['a']", "a string of words"),
        ("[names]\nprogram = 'a'", "programs"),
    ],
)
def test_a_bad_file_is_reported_and_the_others_still_count(memory, drop, capsys, content, cause):
    drop("vocabulary/bad.toml", content)
    drop("vocabulary/good.toml", HERON)
    memory.correct("never flush the heron")
    assert memory.check_action("heronctl flush").decision == "deny"
    report = capsys.readouterr().err
    assert "bad.toml" in report
    assert cause in report
