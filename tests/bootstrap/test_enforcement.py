"""From instruction files to guards that hold."""

import json
import os
import subprocess
import sys

import pytest

from support.files import write
from support.programs import git, make_repository


def states(found):
    return {rule.rule: rule.state for rule in found.enforceable}


def decisions(claude, *commands):
    return [claude().attempt(command).decision for command in commands]


def test_a_yes_makes_the_file_bind_and_nothing_else_does(cli, repo, root, claude):
    write(repo / "AGENTS.md", "- Use pnpm\n- Keep functions short")
    assert "1 rule of your instruction files can be enforced" in cli("bootstrap", stdin="y\n").stdout
    assert cli.json("bootstrap", "--yes", "--dry-run")["enforceable"][0]["state"] == "offered"
    assert not root.exists()
    cli("bootstrap", "--import")
    assert decisions(claude, "npm install") == [None]

    assert cli.json("bootstrap", "--yes")["enforceable"][0]["state"] == "on"
    assert decisions(claude, "npm install", "pnpm install") == ["deny", None]
    assert cli.json("bootstrap")["enforceable"] == []
    cli("undo")
    assert decisions(claude, "npm install") == [None]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "decision"), [(b"y\n", "deny"), (b"\n", None)])
def test_a_terminal_is_asked(repo, claude, answer, decision):
    write(repo / "AGENTS.md", "Use pnpm")
    ours, theirs = os.openpty()
    os.write(ours, answer)
    command = [sys.executable, "-m", "agent_recall_cli", "bootstrap"]
    subprocess.run(command, stdin=theirs, stdout=theirs, cwd=repo, check=True, timeout=60)
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    assert "Turn them on?" in shown
    assert decisions(claude, "npm install") == [decision]


def test_an_agent_cannot_say_the_yes(claude):
    assert decisions(claude, "agent-recall bootstrap --yes", "agent-recall bootstrap") == ["ask", None]


def test_a_nested_file_holds_in_its_folder_only(memory, repo, claude):
    write(repo / "AGENTS.md", "Use pnpm")
    write(repo / "legacy/AGENTS.md", "Use yarn\n\n@more.md")
    write(repo / "legacy/more.md", "Never use sudo")
    assert set(states(memory.bootstrap(enforce=True)).values()) == {"on"}
    passing = ("pnpm i", "cd legacy && yarn", "sudo ls", "cd docs/legacy && pnpm i")
    assert decisions(claude, *passing) == [None] * 4
    assert decisions(claude, "yarn", "cd legacy && pnpm i", "cd legacy && sudo ls") == ["deny"] * 3


@pytest.mark.parametrize(
    ("header", "outside"),
    [
        ("paths: legacy/**", None),
        ("paths:\n  - legacy/** # the old site", None),
        ("description: Old: the site\nglobs: legacy/** # the old site", None),
        ("applyTo: 'legacy/**'", None),
        ("applyTo: '**'", "deny"),
        ("globs: *.ts\nalwaysApply: true", "deny"),
    ],
)
def test_front_matter_gives_the_scope(memory, repo, claude, header, outside):
    write(repo / ".cursor/rules/tools.mdc", f"---\n{header}\n---\nNever use npm")
    [rule] = memory.bootstrap(enforce=True).enforceable
    assert "#" not in rule.rule
    assert decisions(claude, "cd legacy && npm i", "npm i") == ["deny", outside]


def test_every_clients_files_are_read_but_not_those_of_others(memory, repo):
    own = [
        "GEMINI.md",
        "QWEN.md",
        ".github/copilot-instructions.md",
        ".github/instructions/a.instructions.md",
    ]
    own += [".windsurfrules", ".clinerules/a.md", "web/.cursor/rules/a.mdc", "web/app/CLAUDE.local.md"]
    others = ["node_modules/a/AGENTS.md", "web/vendor/AGENTS.md", "scratch/AGENTS.md", "clone/AGENTS.md"]
    make_repository(repo / "clone")
    write(repo / ".gitignore", "scratch/\nCLAUDE.local.md")
    for name in [*own, *others, "web/app/main.ts"]:
        write(repo / name, f"About {name}")
    (repo / "web/AGENTS.md").write_bytes(b"\x80\x81" * 20)
    found = memory.bootstrap()
    read = {item.source for item in found.items if item.kind == "note" and not item.problem}
    assert read == {str(repo / name) for name in own}
    assert f"Skipped {repo / 'web' / 'AGENTS.md'}" in found.card()


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"AGENTS.md": "Use pnpm\n```sh\nnpm run build\n```"}, "`npm run build`, which the same file"),
        ({"AGENTS.md": "Use pnpm", "package.json": json.dumps({"scripts": {"a": "npm ci"}})}, "package.json"),
        ({"AGENTS.md": "Never use pip", "Makefile": "setup:\n\t@pip install .\n"}, "Makefile"),
        ({"AGENTS.md": "Never edit migrations/", "migrations/1.sql": "x"}, "1 of the last"),
        ({"AGENTS.md": "Use pnpm", "CLAUDE.md": "Use yarn"}, "goes against"),
    ],
)
def test_a_guard_that_would_stop_ordinary_work_is_held_back(memory, repo, files, reason):
    git(repo, "commit", "--allow-empty", "-m", "Start")
    for name, text in files.items():
        write(repo / name, text)
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Work")
    rules = memory.bootstrap(save=True, enforce=True).enforceable
    assert {rule.state for rule in rules} == {"held_back"}
    assert reason in rules[0].reason
    assert memory.corrections_list(status="active").corrections == []


def test_installing_the_wanted_tool_holds_nothing_back(memory, repo):
    write(repo / "AGENTS.md", "Use pnpm\n```sh\nnpm install -g pnpm\npnpm install\n```")
    assert states(memory.bootstrap()) == {"Use pnpm": "offered"}


def test_a_file_never_ends_the_users_own_rule(memory, repo, claude):
    memory.correct("use yarn, not pnpm", everywhere=True)
    write(repo / "AGENTS.md", "Use pnpm")
    assert states(memory.bootstrap(enforce=True)) == {"Use pnpm": "held_back"}
    assert decisions(claude, "yarn") == [None]


def test_other_repositories_are_left_alone_unless_named(memory, home):
    blog = make_repository(home / "code/blog")
    write(blog / "AGENTS.md", "Use pnpm")
    assert states(memory.bootstrap(enforce=True)) == {}
    assert states(memory.bootstrap([blog], enforce=True)) == {"Use pnpm": "on"}


def test_the_files_words_are_not_quoted_back(memory, repo, claude):
    prose = "".join(f"- Keep {name} functions short\n" for name in ("walrus", "heron", "badger"))
    write(repo / "AGENTS.md", f"- Never use yarn for packages\n{prose}")
    memory.bootstrap(save=True, enforce=True)
    shown = memory.session_start().card() + str(
        claude().prompt("why are yarn packages and walrus functions slow?")
    )
    assert not any(word in shown for word in ("Never use yarn", "Keep walrus", "candidate"))
    assert [rule.reason for rule in memory.corrections_unsettled().rules] == ["instruction"] * 3


def test_review_puts_the_users_own_first_and_decides_in_bulk(cli, repo, drop):
    drop("projects/shop/corrections/a.md", "---\nstatus: candidate\nsource: prompt\n---\nno gulp")
    write(repo / "AGENTS.md", "- Never use yarn\n- Never use bun\n- Never use deno\n- Never use sudo")
    cli("bootstrap", "--import")
    order = [row["rule"] for row in cli.json("corrections", "review")["corrections"]]
    assert order[0] == "no gulp"
    assert "'9' names no rule" in cli("corrections", "review", stdin="c 9\nc 1-2, 4\nr rest\n").stdout
    status = {row["rule"]: row["status"] for row in cli.json("corrections", "list", "--all")["corrections"]}
    assert [status[rule] for rule in order] == ["active", "active", "retracted", "active", "retracted"]
