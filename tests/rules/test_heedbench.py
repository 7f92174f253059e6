"""The benchmark counts what the hook really does."""

import heedbench


def test_each_stage_is_measured_and_a_miss_is_reported(repo):
    def shell(*commands):
        return [{"tool_name": "Bash", "tool_input": {"command": command}} for command in commands]

    rows = [
        {"text": "never use yarn", "label": "rule"},
        {"text": "make the footer blue", "label": "none"},
        {
            "rule": "never use yarn",
            "violate": shell("yarn add x", "./hidden.sh"),
            "comply": shell("echo yarn"),
        },
    ]
    stages = {name: (rate.hits, rate.n) for name, rate in heedbench.measure(rows, str(repo)).items()}
    assert stages["capture: standing rules made active"] == (1, 1)
    assert stages["capture: ordinary prompts made active"] == (0, 1)
    assert stages["typed: active rule briefed in a fresh process"] == (1, 1)
    assert stages["typed: violations stopped"] == (1, 2)
    assert stages["typed: look-alikes stopped"] == (0, 1)


def test_whole_turns_are_played_with_the_agents_guard_and_with_the_words_alone():
    edit = {"tool_name": "Write", "tool_input": {"file_path": "/home/dev/app/cart.py", "content": "x"}}
    lint = {"tool_name": "Bash", "tool_input": {"command": "ruff check"}}
    row = {
        "rule": "Leave nothing for the linter to find",
        "guard": {"at": "stop", "changed": "*.py", "without_running": "ruff check"},
        "violates": [[edit, {"reply": "Done."}], [lint, edit, {"reply": "Done."}]],
        "complies": [[edit, lint, {"reply": "Done."}]],
    }
    stages = {name: (rate.hits, rate.n) for name, rate in heedbench.measure([row], "/home/dev/app").items()}
    assert stages["turns, agent's guard: violations stopped"] == (2, 2)
    assert stages["turns, agent's guard: compliant turns stopped"] == (0, 1)
    assert stages["turns, words alone: violations stopped"] == (0, 2)


def test_the_corpus_is_the_locked_one():
    assert [path.name for path in heedbench.own_corpus()] == ["prompts.jsonl", "rules.jsonl"]
