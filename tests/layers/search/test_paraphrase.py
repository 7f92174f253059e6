"""What recall finds by meaning, with the vectors that the wheel holds."""

import shutil
import subprocess
import sys

import pytest

from agent_recall_layers.search.word_vectors import table

NOTES = {
    "virus": "Attachments stay in a holding bucket until the antivirus has scanned them for malware",
    "photos": "Portrait photos from phones appeared sideways, since we dropped their orientation",
    "salary": "Salaries are paid on the last working day, and the payroll file goes to the bank before that",
    "lunch": "The canteen serves lunch at noon, with a vegetarian dish on the menu each day",
    "redis": "Redis holds the session cache, and evicts the oldest keys first",
    "doctor": "员工生病需要提交医院证明",
}


@pytest.fixture(autouse=True)
def notes(drop):
    for name, text in NOTES.items():
        drop(f"projects/shop/palace/rooms/knowledge/{name}.md", f"---\nid: {name}\n---\n{text}")


def ids(memory, query, **options):
    return [hit.id for hit in memory.recall(query, **options).results]


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("when do employees get their wages", "salary"),
        ("where can I eat a meal", "lunch"),
        ("camera snapshots look tilted", "photos"),
        ("sick staff at the hospital", "doctor"),
        ("工资", "salary"),
    ],
)
def test_a_question_that_shares_no_word_finds_its_answer(memory, query, answer):
    [first, *_] = memory.recall(query, explain=True).results
    assert first.id == answer
    assert first.explanation.ranks == {"vectors": 1}


@pytest.mark.parametrize(
    "query",
    ["zebra", "the moons of Jupiter", "How do I tune a violin?", "xqzvk", "wo ist der Bahnhof", "足球"],
)
def test_an_unrelated_question_finds_nothing(memory, query):
    assert ids(memory, query) == []


def test_words_that_are_found_as_typed_bring_in_nothing_else(memory, drop):
    drop("projects/shop/palace/rooms/knowledge/wages.md", "---\nid: wages\n---\nWages rose in spring")
    assert ids(memory, "salaries") == ["salary"]


def test_filters_hold_for_what_is_found_by_meaning(memory, drop):
    drop("projects/blog/palace/rooms/knowledge/piano.md", "---\nid: piano\n---\n" + NOTES["lunch"])
    assert "piano" not in ids(memory, "where can I eat a meal")
    assert ids(memory, "where can I eat a meal", kinds=["decision"]) == []


def test_other_words_given_with_a_memory_find_it(memory):
    saved = memory.remember("Call rotate() before strip()", tags=["wrong way up", "EXIF"])
    assert ids(memory, "exif")[0] == saved.id


def test_a_sum_is_exact_and_a_long_text_cannot_overflow_it():
    vectors = table.load()
    both = [cat + dog for cat, dog in zip(vectors.sum(["cat"]), vectors.sum(["dog"]), strict=True)]
    assert vectors.sum(["cat", "xqzvk", "dog", "cat"]) == both
    animals = [term for near in vectors.neighbours("dog") for term in vectors.neighbours(near)]
    assert len(set(animals)) > 256
    assert table.cosine(vectors.sum(animals), vectors.sum(["dog"])) > 0.4


def test_numpy_is_not_imported():
    program = "import sys, agent_recall_layers.search.word_vectors.ranker; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_rebuilt_index_chooses_the_same_among_more_equal_matches_than_it_reads(memory, root, drop):
    for numbers in (range(0, 120, 2), range(1, 120, 2)):
        for number in numbers:
            drop(
                f"projects/shop/journal/{number}.md", f"---\nid: n{number}\n---\n{NOTES['salary']} ({number})"
            )
        memory.doctor()  # Each half is indexed in its turn.
    live = ids(memory, "when do employees get their wages")
    shutil.rmtree(root / ".index")
    assert len(live) == 10
    assert ids(memory, "when do employees get their wages") == live
