"""Short, seeded runs of every fuzz target. FUZZ_EXAMPLES=20000 makes them long and random."""

import copy
import json
import os
import shlex

import pytest
from hypothesis import given, settings, strategies as st

from agent_recall_bootstrap.transcripts.claude_code import ClaudeTranscripts
from agent_recall_bootstrap.transcripts.codex import CodexTranscripts
from agent_recall_bootstrap.transcripts.gemini_cli import GeminiTranscripts
from agent_recall_cli import clients
from agent_recall_core.api import Guard, InputError
from agent_recall_core.loop import respond
from agent_recall_core.store import failures
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.shell.syntax import split_script
from durability import parsers, samples
from support.properties import seeded

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
fuzzed = settings(seeded(60), max_examples=EXAMPLES, derandomize=False) if EXAMPLES else seeded(60)
ODD = ["", " ", "\0", "a\0b", "\ud800", "x" * 5000, "..", "!", "*", "|", "-", "{", "[" * 2000, 10**30, 1e999]
values = st.recursive(
    st.sampled_from([None, True, 0, -1, *ODD]) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
    max_leaves=3,
)


def spliced(words):
    piece = st.sampled_from(words)
    return st.lists(piece | piece.map("{} ".format) | st.text(max_size=2), max_size=25).map("".join)


def slots(node):
    """Every container in a JSON value with each of its keys."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    return [slot for key in keys for slot in [(node, key), *slots(node[key])]]


def damaged(data, sample):
    """A copy of a JSON value with a few parts replaced by anything, or by another of its parts."""
    sample = copy.deepcopy(sample)
    for _ in range(data.draw(st.integers(1, 3))):
        places = slots(sample)
        (node, key), (other, other_key) = (places[data.draw(st.integers(0, len(places) - 1))] for _ in "ab")
        node[key] = copy.deepcopy(data.draw(values | st.just(other[other_key])))
    return sample


@pytest.fixture
def scratch_store():
    yield
    parsers.forget_the_store()


@pytest.mark.parametrize("target", parsers.WORDS, ids=lambda target: target.__name__)
@fuzzed
@given(data=st.data())
def test_any_text(scratch_store, target, data):
    target(data.draw(spliced(parsers.WORDS[target])))


@fuzzed
@given(words=st.lists(spliced(parsers.WORDS[parsers.shell]), max_size=4))
def test_quoted_words_come_back_as_they_were(words):
    [stage], _ = split_script(shlex.join(["echo", *words]))
    assert stage.words == ["echo", *words]


@fuzzed
@given(data=st.data())
def test_a_guard_is_refused_or_works(data):
    sample = data.draw(st.sampled_from(parsers.GUARDS)).to_data()
    try:
        guard = Guard.parse(damaged(data, sample))
    except InputError:
        return
    parsers.exercise(guard)


@pytest.mark.parametrize("reader", [ClaudeTranscripts(), CodexTranscripts(), GeminiTranscripts()], ids=type)
@fuzzed
@given(data=st.data())
def test_damaged_rows_of_a_transcript_spoil_no_other(tmp_path, reader, data):
    first, *rows, last = samples.TRANSCRIPTS[reader.client]
    middle = "\n".join(map(json.dumps, damaged(data, rows))).encode()
    cut = data.draw(st.integers(0, len(middle)))
    middle = middle[:cut] + data.draw(st.binary(max_size=3)) + middle[cut:]
    file = tmp_path / "session.jsonl"
    file.write_bytes(b"\n".join([json.dumps(first).encode(), middle, json.dumps(last).encode()]))

    turns = list(reader.read(str(file)))
    assert turns[-1].text == samples.LAST_WORDS
    for turn in turns:
        f"{turn.id}{turn.text}{turn.cwd}".encode()
        if turn.call:
            assert turn.action is not None
            for guard in parsers.GUARDS:
                guard.violated_by(ToolCall(*turn.call))
    list(reader.read(str(file), cut))


@pytest.mark.hypothesis
@pytest.mark.parametrize("name", samples.PAYLOADS)
def test_no_payload_makes_a_hook_fail(memory, root, repo, name):
    for rule in ("never use npm", "never edit vendor/", "no console.log"):
        memory.correct(rule)
    client = clients.adapter(name)

    @fuzzed
    @given(data=st.data())
    def check(data):
        common = {"session_id": "s", "cwd": str(repo), "transcript_path": "missing.jsonl"}
        payload = damaged(data, common | data.draw(st.sampled_from(samples.PAYLOADS[name])))
        clients.sender_of(payload)
        failures.clear(str(root))
        if event := client.parse(payload):
            json.dumps(client.render(event, respond(event)))
        assert failures.recent(str(root)) == []

    check()
