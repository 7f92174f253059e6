"""What people write in front matter is read as they typed it, and stays as they wrote it."""

import json

import pytest
from hypothesis import given, strategies as st

from agent_recall_core.api import Store
from agent_recall_core.store import frontmatter
from support.properties import seeded

BY_HAND = """---
# 我们的规则
ticket: 01234   # the tracker's number
version: 1.10
status: active  # for now
at: 12:30
'odd key': "no"
reviewers:
    - Ada   # first
    - 'Bo'

guard:
  # Only this one
  command: yarn
note: |
  Two
  lines

# The end
---


never use yarn  

"""  # noqa: W291
TEXTS = st.text(st.sampled_from(list("a1 \n\t\\\"':#-{[!缓😀\u200d\x85\xa0")) | st.characters(codec="utf-8"))
SCALARS = TEXTS | st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(-1e20, 1e20)
NAMES = TEXTS.filter(lambda text: len(json.dumps(text)) <= 1024)  # YAML allows no longer key.
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner), max_leaves=6)


def read(header):
    return frontmatter.parse(f"---\n{header}\n---\nText")[0]


@pytest.mark.parametrize(
    "typed",
    [
        "01234",
        "1.10",
        "12:30",
        "no",
        "Yes",
        "2026-01-31",
        "2026-01-31 10:00:00",
        "0x1F",
        "1e3",
        "1_000",
        "NaN",
    ],
)
def test_no_type_is_guessed(typed):
    assert read(f"value: {typed}") == {"value": typed}
    assert read(f"value: [{typed}]") == {"value": [typed]}


@seeded(200)
@given(VALUES)
def test_our_values_read_the_same_beside_a_persons_comment(value):
    header = frontmatter.render({"stops": value})
    for text in (header, header.replace("---\n", "---\n# mine\n", 1)):
        assert json.dumps(frontmatter.parse(text)[0]) == json.dumps({"stops": value})


@pytest.mark.parametrize(
    "written",
    [
        r"{message: '!re:\A\bFIX-\d+'}",
        r'{message: "!re:\\A\\bFIX-\\d+"}',
        r'{message: "!re:\A\bFIX-\d+"}',
        "\n  message: " + r"!re:\A\bFIX-\d+  # a ticket",
        "\n  message: >-\n    " + r"!re:\A\bFIX-\d+",
    ],
)
def test_a_pattern_in_any_quoting(written):
    header = f"---\nguard: {written}\nstatus: active\n---\n"
    meta = {"guard": {"message": r"!re:\A\bFIX-\d+"}, "status": "active"}
    assert frontmatter.parse(header)[0] == meta
    assert frontmatter.update(header, meta | {"status": "ended"}) == header.replace("active", "ended")
    assert "FIX" not in frontmatter.update(header, meta | {"guard": None})


@pytest.mark.parametrize("value", ["*.tsx", "!legacy/**", "Fix: the build"])
def test_what_yaml_cannot_read_gets_its_line_and_the_remedy(value):
    with pytest.raises(ValueError, match=r"line 3.*single quotes"):
        read(f"id: a\npaths: {value}")


@pytest.mark.parametrize(
    ("newline", "encoding"),
    [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r", "utf-8")],
    ids=str,
)
def test_a_retraction_changes_only_our_fields(memory, drop, newline, encoding):
    file = drop("corrections/yarn.md", BY_HAND.replace("\n", newline).encode(encoding))
    [rule] = memory.corrections_list().corrections
    memory.corrections_retract(rule.id)
    lines = file.read_bytes().decode(encoding).split(newline)
    kept = [line for line in lines if not line.startswith(("id:", "created:", "history:"))]
    assert "\n".join(kept) == BY_HAND.replace("status: active", "status: retracted")
    assert file.read_bytes().startswith("".encode(encoding))


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("tags:\n  - a\n# end", {"tags": ["a", "b"]}, "tags:\n  - a\n  - b\n# end"),
        ("a:\nb: 007", {"a": "x"}, "a: x\nb: 007"),
        ("a: |\n  text\n\n# on b\nb: 007", {"a": "x"}, "a: x\n\n# on b\nb: 007"),
        ("  a: 007", {"b": 1}, "  a: 007\n  b: 1"),
        ("a: &n 007\nb: *n\nc: 1", {"b": 2}, "a: &n 007\nb: 2\nc: 1"),
        ("{a: 007}", {"b": 1}, 'a: "007"\nb: 1'),
        ("# only a comment", {"b": 1}, "# only a comment\nb: 1"),
    ],
)
def test_a_change_in_place(before, changes, after):
    assert frontmatter.update(f"---\n{before}\n---\n", read(before) | changes) == f"---\n{after}\n---\n"


@pytest.mark.parametrize("text", ["Plain", "\n\nPlain\r\nmixed\n\n", "---\nProse, not fields\n---\nMore\n"])
def test_a_note_that_gains_front_matter_keeps_its_bytes(root, drop, text):
    file = drop("note.md", text)
    storage = Store(root).storage
    storage.write(storage.read("note.md").with_meta(pinned=True))
    assert file.read_bytes().endswith(text.encode())
    assert storage.read("note.md").meta == {"pinned": True}


@pytest.mark.parametrize("word", ["true", "True", "yes"])
def test_our_own_switches_still_take_any_yes(memory, drop, word):
    drop("projects/shop/palace/rooms/goals/README.md", f"---\npinned: {word}\n---\n")
    assert memory.palace.get_room("goals").pinned


def test_a_record_that_moves_keeps_its_comments(root, drop):
    drop("note.md", BY_HAND)
    store = Store(root)
    store.save_as(store.storage.read("note.md"), "archive/note.md")
    store.close()
    assert (root / "archive/note.md").read_text(encoding="utf-8") == BY_HAND
