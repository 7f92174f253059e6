"""The one way in which text is split, from the tokenizer's words up to clauses."""

import pytest
from hypothesis import given, strategies as st

from agent_recall_core.text.tokens import word_spans
from agent_recall_rules.language.clauses import clauses, written_words
from agent_recall_rules.language.tokens import token_spans
from support.properties import seeded


def cut(text, spans):
    return [text[start:end] for start, end in spans]


def test_words_keep_their_places_in_any_script():
    text = "Don't use C++ ⚠️ 用pnpm, naïve a_b"
    assert cut(text, word_spans(text)) == ["Don't", "use", "C++", "用", "pnpm", "naïve", "a", "b"]


def test_a_name_is_one_token():
    text = "run `a b` --no-verify (./x_y.sh)不要"
    assert cut(text, token_spans(text)) == ["run", "`a b`", "--no-verify", "(", "./x_y.sh", ")", "不要"]


@seeded(300)
@given(st.text(" \n`\"'-._/#+é用，a1", max_size=30) | st.text(max_size=30))
def test_tokens_hold_all_that_is_not_space(text):
    assert "".join("".join(cut(text, token_spans(text))).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("no print(), ever.", ["no", "print()", ",", "ever", "."]),
        ("**never** edit src/{a,b}/ (yet)", ["never", "edit", "src/{a,b}/", "(", "yet", ")"]),
        ("run go test ./...", ["run", "go", "test", "./..."]),
        ("say 'a, b' - twice", ["say", '"a, b"', ",", "twice"]),
        ("用uv，别用pip", ["用", "uv", ",", "别用", "pip"]),
    ],
)
def test_words_as_they_were_written(sentence, expected):
    assert written_words(sentence) == expected


def test_clauses_end_at_marks_and_joiners_but_not_at_brackets():
    assert clauses("push (now), but don't tag", {"but"}) == [["push", "now"], ["don't", "tag"]]
