"""Front matter that is read without PyYAML means what it would mean to PyYAML."""

import json

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_recall_core.store import frontmatter

PIECES = [
    "a",
    "b c",
    "缓存",
    "no",
    "On",
    "2026-01-31",
    "-",
    "- ",
    ",",
    ", ",
    " ",
    "#",
    ": ",
    "[",
    "]",
    "'",
    "7",
    "*",
]
VALUES = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
FORMS = st.sampled_from(["title: {}", "tags: [{}]", "tags:", "- {}", "  - {}", "{}"])


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.builds(str.format, FORMS, VALUES), max_size=4))
def test_it_agrees_with_pyyaml(lines):
    header = "\n".join(["id: x", *lines])
    try:
        meta, body = frontmatter.parse(f"---\n{header}\n---\nText")
    except ValueError:
        return
    if body == "Text":
        assert meta == json.loads(json.dumps(yaml.safe_load(header), default=str))
