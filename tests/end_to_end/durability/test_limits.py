"""Past a stated limit comes a refusal that says so. `benchmarks/scaling.py` measures the time below them."""

import json

import pytest

from agent_recall_bootstrap.transcripts.claude_code import ClaudeTranscripts
from agent_recall_bootstrap.transcripts.codex import CodexTranscripts
from agent_recall_cli import clients
from agent_recall_core.loop import HookEvent, respond
from durability import samples


def before(repo, command, **fields):
    event = HookEvent("pre_tool", "claude-code", "s", str(repo), tool="Bash", arguments={"command": command})
    return respond(event._replace(**fields))


@pytest.mark.parametrize(
    ("within", "past", "told"),
    [
        ("echo " + "a " * 63_999, "echo " + "a " * 64_000, "more than 64,000 words"),
        ("echo $(" * 16 + "ls" + ")" * 16, "echo $(" * 17 + "ls" + ")" * 17, "nested too deeply"),
        ("sudo " * 16 + "ls", "sudo " * 17 + "ls", "nested too deeply"),
        *[
            [
                *(f"echo {'a' * 10_000} | tee " + " ".join(map(str, range(files))) for files in (50, 52)),
                "writes more than 500,000 characters",
            ]
        ],
    ],
    ids=["length", "substitutions", "wrappers", "writes"],
)
def test_the_user_is_told_of_a_command_that_was_checked_only_in_part(memory, repo, within, past, told):
    assert before(repo, past).notice == ""  # No guard, so nothing went unchecked.
    memory.correct("never use yarn")
    memory.correct("no console.log")
    assert before(repo, within).notice == ""
    reply = before(repo, past)
    assert (reply.decision, told in reply.notice) == ("", True)
    assert before(repo, f"yarn; {past}").decision == "deny"


@pytest.mark.parametrize(
    ("start", "unit", "times", "told"),
    [('{"prompt": "', "a", 32 << 20, "larger than 32 MB"), ('{"a":', "[", 10**6, "nested too deeply")],
)
def test_a_payload_past_a_limit_is_refused_by_name(cli, memory, start, unit, times, told):
    done = cli("hook", stdin=start + unit * times)
    assert (done.stdout, told in done.stderr) == ("", True)
    assert told in memory.doctor().problems[0].message


@pytest.mark.parametrize("folder", ["a\0b", "\ud800", "a/" * 100_000], ids=["nul", "surrogate", "long"])
def test_guards_hold_though_the_payload_names_an_impossible_folder(memory, repo, folder):
    memory.correct("never use yarn")
    assert before(repo, "yarn", cwd=folder, workspace=folder).decision == "deny"


def test_half_a_character_in_a_session_id_does_not_spoil_the_index(memory, repo):
    memory.correct("never use yarn")
    assert before(repo, "yarn", session="\ud800").decision == "deny"
    assert memory.corrections_list().corrections[0].prevented_count == 1


def test_cursor_arguments_nested_too_deeply_count_as_none():
    payload = {"hook_event_name": "preToolUse", "tool_name": "MCP:a", "tool_input": "[" * 10**6}
    assert clients.adapter("cursor").parse(payload).arguments == {}


def test_a_transcript_line_past_a_limit_is_skipped_alone(tmp_path):
    first, *_, last = map(json.dumps, samples.TRANSCRIPTS["claude-code"])
    file = tmp_path / "session.jsonl"
    huge, deep = first.replace("login", "a" * (8 << 20)), '{"user":' + "[" * 10**6
    file.write_text("\n".join([first, huge, deep, last]), encoding="utf-8")
    turns = list(ClaudeTranscripts().read(str(file)))
    assert [turn.text for turn in turns] == ["Add the login page", samples.LAST_WORDS]
    assert turns[1].offset == file.stat().st_size - len(last)


def test_a_compressed_transcript_that_was_cut_short_is_read_as_far_as_it_goes(tmp_path):
    zstd = pytest.importorskip("backports.zstd")
    whole = zstd.compress("".join(json.dumps(row) + "\n" for row in samples.TRANSCRIPTS["codex"]).encode())
    file = tmp_path / "rollout.jsonl.zst"
    file.write_bytes(whole + whole[:-20])
    assert [turn.text for turn in CodexTranscripts().read(str(file))][-1] == samples.LAST_WORDS
