"""Makes up writes, and checks a store against the list of those that were tried and acknowledged."""

import re
import shutil
from collections import Counter
from pathlib import Path

from agent_recall_sdk import AgentRecall
from durability.launch import drill
from durability.surfaces import GUARDED, REPEATED, RETYPED, ROOM, TOPIC

_COUNTED = {"repeat": REPEATED, "retype": RETYPED, "stop": GUARDED}
_WORD = r"zq[a-z]{10}"
_PLACES = {"rule": "/corrections/", "insight": "/insights/", "topic": f"/{ROOM}/{TOPIC}"}


def prepare():
    with AgentRecall() as memory:
        for rule in _COUNTED.values():
            memory.correct(rule)


def made_up(random, kind):
    """A write, as its kind and its text. No two texts are alike, but for the rules that are counted."""
    first, second = ("zq" + "".join(random.choices("bcdfghjkmnpqrtvwxz", k=10)) for _ in "ab")
    texts = {
        "rule": f"Never edit the file {first}.lock",
        "insight": f"{first} beats {second}",
        "topic": f"The service {first} calls {second} " + "over the bus " * random.randrange(40) + "at night",
    }
    return kind, (texts | _COUNTED)[kind]


def answers(memory):
    rules = memory.corrections_list().corrections
    # Texts of one length tie, and which of them comes first depends on the order of indexing.
    found = [hit for word in ("service", "beats", "lock") for hit in memory.recall(word, 10).results]
    return [(r.id, r.proof_count, r.prevented_count) for r in rules], [(h.kind, len(h.text)) for h in found]


def check(root, tried, acknowledged):
    """Each acknowledged write is there once and whole. One that was only tried is so too, or is absent."""
    files = {path.as_posix(): path.read_text(encoding="utf-8") for path in Path(root).rglob("*.md")}
    holders = {}
    for path, content in files.items():
        if not path.endswith("/awareness.md"):
            for word in set(re.findall(_WORD, content.partition("\n---\n")[2])):
                holders.setdefault(word, []).append(path)
    promised = {text for _, text in acknowledged}
    with AgentRecall(root=root) as memory:
        for kind, text in (write for write in tried if write[0] not in _COUNTED):
            word = re.search(_WORD, text)[0]
            if word in holders or text in promised:
                [path] = holders.get(word) or [f"lost: {text}"]
                assert _PLACES[kind] in path
                assert text in files[path]
                assert [Path(hit.path) for hit in memory.recall(word, 1).results] == [Path(path)]

        rules = {row.rule: row for row in memory.corrections_list().corrections}
        counted = {
            "repeat": rules[REPEATED].proof_count - 1,
            "retype": rules[RETYPED].recurrence_count,
            "stop": rules[GUARDED].prevented_count,
        }
        least, most = (Counter(kind for kind, _ in writes) for writes in (acknowledged, tried))
        for kind, count in counted.items():
            assert least[kind] <= count <= most[kind], kind
        assert memory.doctor(fix=True).problems == []
        assert [each.project for each in memory.projects().projects] == ["shop"]
        live = answers(memory)
    shutil.rmtree(Path(root, ".index"))
    with AgentRecall(root=root) as memory:
        assert answers(memory) == live


def check_crowd(root, each, cold=False):
    prepare()
    done = drill("crowd", 16, each, cold)
    print({name: len(listed) for name, listed in done.items()})
    check(root, done["tried"], done["acknowledged"])
    # On an overloaded machine a hook may give up waiting. It must then say so.
    assert [told for told in done["refused"] if "held the lock" not in told] == []
    assert len(done["acknowledged"]) >= 12 * each


def check_kills(root, times):
    prepare()
    done = drill("kills", times)
    print({name: len(listed) for name, listed in done.items()})
    check(root, done["tried"], done["acknowledged"])
    assert done["refused"] == []
    assert len(done["tried"]) - len(done["acknowledged"]) > times * 3 / 4  # The kills came in mid-write.
    assert len(done["acknowledged"]) > times / 10
