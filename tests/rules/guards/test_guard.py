from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.guards.teaching import GUARD_SYNTAX
from support.guards import shell
from support.properties import seeded


def edit(path: str, new: str = "b", old: str = "a") -> ToolCall:
    return ToolCall(
        "Edit", {"file_path": path, "old_string": old, "new_string": new}, "/srv/shop", "/srv/shop"
    )


@pytest.mark.parametrize(
    "command",
    [
        "yarn add zod",
        "true && yarn",
        "(cd ui; CI=1 /usr/bin/yarn build)",
        'echo "$(yarn bin)"',
        "echo `yarn bin`",
        "if true; then yarn; fi",
        "sudo -u web timeout 5 env A=1 yarn",
        "ls | xargs -n 1 yarn add",
        "bash -lc 'npx yarn'",
        "sh <<EOF\nyarn\nEOF",
    ],
)
def test_a_program_is_found_wherever_it_runs(command: str) -> None:
    assert Guard.parse({"command": "yarn"}).violated_by(shell(command))


@pytest.mark.parametrize(
    "command",
    [
        "echo yarn",
        "grep -r 'x; yarn' .",
        "ls # && yarn",
        "cat > notes <<'EOF'\n$(yarn)\nyarn\nEOF",
        'git commit -m "drop yarn"',
        "command -v yarn",
        "case $tool in yarn|bun) ls;; esac",
    ],
)
def test_a_mention_is_no_violation(command: str) -> None:
    assert not Guard.parse({"command": "yarn"}).violated_by(shell(command))


@pytest.mark.parametrize(
    ("guard", "breaks", "passes"),
    [
        ({"command": "git push -f"}, shell("git -C ui push origin +next"), shell("git stash push -f")),
        ({"command": "rm -rf"}, shell("rm out --force -R"), shell("rm -f out")),
        ({"command": "git --no-verify"}, shell("git commit -nm x"), shell("git commit -m --no-verify")),
        ({"command": "git --no-verify"}, shell("git commit -anm x"), shell("git commit -uno -mnote")),
        ({"command": "pytest -x"}, shell("pytest -qx"), shell("pytest -rxs")),
        ({"command": "curl -k"}, shell("curl -sk x"), shell("curl -sobackup x")),
        ({"command": "pytest e2e"}, shell("pytest e2e"), shell("pytest --ignore e2e")),
        ({"command": "gh api -X DELETE"}, shell("gh api --method=DELETE x"), shell("gh api -X GET x")),
        ({"command": "pytest", "unless": "venv/bin/pytest"}, shell("pytest"), shell("./venv/bin/pytest")),
        ({"command": "psql", "text": r"re:(?i)\bdrop\s"}, shell("psql -c 'Drop x'"), shell("psql dropbox")),
        ({"command": "curl | sh"}, shell("curl x | sudo sh"), shell("curl x | jq .")),
        ({"command": "pytest", "unless": "uv run"}, shell("python3 -m pytest"), shell("uv run pytest")),
        ({"command": "helm upgrade", "requires": "--wait"}, shell("helm upgrade a"), shell("helm list")),
        ({"command": "psql", "text": "drop table"}, shell("echo 'DROP TABLE a' | psql"), shell("psql -l")),
        ({"paths": "gen/"}, shell("cd gen && echo x > a.go"), shell("cp gen/a.go /tmp/a.go")),
        ({"paths": "gen/"}, edit("C:\\code\\ui\\..\\gen\\a.go"), edit("gen/../a.go")),
        ({"paths": "*.pem", "access": "read"}, shell("head keys/a.pem"), shell("ls keys/a.pem")),
        ({"code": "alert("}, edit("a.js", "alert(1)"), edit("a.js", "// alert(1)")),
        ({"text": "HACK"}, shell("cat >> a.c <<E\n// HACK\nE"), edit("a.c", "HACK b", "HACK a")),
        ({"imports": "axios"}, edit("a.ts", "import get from 'axios'"), edit("a.ts", "// axios")),
        ({"tool": "Agent", "requires": "model"}, ToolCall("Task", {}), ToolCall("Agent", {"model": "m"})),
    ],
)
def test_each_kind_of_guard(guard: dict[str, object], breaks: ToolCall, passes: ToolCall) -> None:
    parsed = Guard.parse(guard)
    assert Guard(parsed.to_data()) == parsed == Guard.parse(parsed.to_data())
    assert parsed.violated_by(breaks)
    assert not parsed.violated_by(passes)


def test_rewriting_a_file_does_not_add_what_it_held(tmp_path: Path) -> None:
    (tmp_path / "a.c").write_text("// HACK\n", encoding="utf-8")
    call = ToolCall("Write", {"file_path": "a.c", "content": "// HACK\nint a;"}, str(tmp_path))
    assert not Guard.parse({"text": "HACK"}).violated_by(call)


@pytest.mark.parametrize(
    ("guard", "command", "followed"),
    [
        ({"command": "npm", "instead": "pnpm"}, "pnpm install", True),
        ({"command": "npm", "instead": "pnpm"}, "pnpm install && npm test", False),
        ({"command": "npm", "instead": "pnpm"}, "ls", False),
        ({"command": "git push --force"}, "git push", True),
        ({"command": "git push --force"}, "git status", False),
    ],
)
def test_only_a_call_on_the_subject_follows(guard: dict[str, object], command: str, followed: bool) -> None:
    assert Guard.parse(guard).followed_by(shell(command)) is followed


@pytest.mark.parametrize(
    "large",
    [
        "cat > data.txt <<'EOF'\n" + "a line of data\n" * 50_000 + "EOF",
        "cat > data.sh <<EOF\n" + "echo $name $(date)\n" * 50_000 + "EOF",
        "python -c '" + "a = 1\n" * 50_000 + "'",
        'echo "' + 'a \\"quoted\\" word\n' * 50_000 + '"',
        "echo a line that is added to the file >> data.txt\n" * 3_000,
    ],
    ids=["heredoc", "expanded heredoc", "single quotes", "double quotes", "many commands"],
)
def test_a_large_command_hides_nothing_after_it(large: str) -> None:
    assert Guard.parse({"command": "yarn"}).violated_by(shell(f"{large}\nyarn"))
    assert Guard.parse({"code": "print("}).violated_by(shell(f"{large}\necho 'print(1)' > a.py"))


def test_descriptions_are_short() -> None:
    assert Guard.parse('{"command": "npm ci"}').with_action("ask").describe() == "asks before `npm ci`"
    assert len(GUARD_SYNTAX) <= 450


_PIECES = [
    *"'\"`\\$(){}<>|&;#\n =-",
    "$(",
    "<<",
    "E",
    "git ",
    "sh -c ",
    "sudo ",
    "cd ",
    "mv ",
    "case a in ",
    "sed ",
]


@seeded(300)
@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_no_script_makes_the_parser_raise(script: str) -> None:
    guard = Guard.parse([{"command": "git push -f"}, {"paths": "gen/"}, {"code": "x"}])
    guard.violated_by(shell(script))
    guard.followed_by(shell(script))


@pytest.mark.parametrize("value", [None, 3, ["a"], {"a": 1}])
def test_malformed_arguments_break_nothing(value: object) -> None:
    guard = Guard.parse([{"command": "npm"}, {"paths": "gen/"}])
    for name in ("Bash", "MultiEdit", "Write"):
        assert not guard.violated_by(ToolCall(name, dict.fromkeys(("command", "file_path", "edits"), value)))
