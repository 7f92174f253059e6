"""Whatever the layout of a JSON file, an edit gives the wanted value and loses no comment."""

import json
import re

import pytest
from hypothesis import given, strategies as st

from agent_recall_cli.setup import json_text
from support.properties import seeded

VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from(["", "a//b", "it's \\ 好"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=8,
)
OBJECTS = st.dictionaries(st.sampled_from("abc"), VALUES)
GAPS = st.sampled_from(["", " ", "\n  ", " // note\n", "/* note */"])


@seeded(300)
@given(OBJECTS, OBJECTS, st.booleans(), st.data())
def test_any_edit_of_any_layout(old, new, trailing_commas, data):
    plain = json.dumps(old)
    if trailing_commas:
        plain = re.sub(r"(?<![{\[])(?=[}\]])", ",", plain)
    text = re.sub(r"[{}\[\],:]", lambda mark: data.draw(GAPS) + mark[0] + data.draw(GAPS), plain)
    assert json_text.load(text) == old

    assert json_text.load(json_text.rewrite(text, new)) == new
    assert json.loads(json_text.rewrite(json.dumps(old), new)) == new
    assert json_text.comments(json_text.rewrite(text, {**old, "ours": new})) == json_text.comments(text)


def test_keys_without_quotes_and_a_key_that_stands_twice():
    text = "{\n  mcp: 1,\n  'it\\'s': 0x10, // sixteen\n  mcp: {servers: {}},\n}\n"
    wanted = {"mcp": {"servers": {"ours": 1}}, "it's": 16}

    rewritten = json_text.rewrite(text, wanted)

    assert json_text.load(rewritten) == wanted
    assert rewritten.startswith("{\n  mcp: 1,\n  'it\\'s': 0x10, // sixteen\n  mcp: {servers: {\n")


def test_a_mistake_is_named_by_its_line():
    with pytest.raises(ValueError, match=r"^line 2: "):
        json_text.load('{ // mine\n"a": 1 "b": 2}')
