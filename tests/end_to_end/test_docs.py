"""The manual's links lead somewhere, and its examples run and print what it says.

A page's `python` blocks run in order in one namespace, and its `sh` blocks in one shell, in a new repository.
A `text` block right after an `sh` block is lines of its output, where `…` stands for anything.

Two kinds of `sh` block do not run: one whose first line is a `# Needs ...` comment, and one that works on a
clone of this repository, with pip, nox, pytest or python. Only their `agent-recall` options are checked.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pytest

from support.programs import git, script

TOP = Path(__file__).parents[2]
MANUAL = sorted((TOP / "docs").glob("*.md"))
REFERENCE = sorted((TOP / "docs" / "reference").glob("*.md"))
PAGES = [TOP / "README.md", TOP / "CONTRIBUTING.md", *MANUAL, *REFERENCE]
NOT_RUN = re.compile(r"\A# Needs |^(\S+=\S+ )*(pip|nox|pytest|python3?|\.venv/\S+)\s", re.MULTILINE)
SYSTEM_PROGRAMS = ("bash", "cat", "chmod", "git", "mkdir")
"""With `agent-recall`, the whole PATH of an example: none can reach a scheduler, an installer or a client."""
TAKEN_FOR_GRANTED = {
    "sync.md": 'agent-recall remember "A first note"; URL=~/remote.git; git init -q --bare -b main "$URL"'
}
END_OF_BLOCK = "-- end of block --"


class Example(NamedTuple):
    commands: str
    output: str


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def python_examples(page):
    return re.findall(r"```python\n(.*?)```", read(page), re.DOTALL)


def shell_examples(page):
    blocks = re.findall(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", read(page), re.DOTALL)
    return [Example(*block) for block in blocks]


def runnable(page):
    return [example for example in shell_examples(page) if not NOT_RUN.search(example.commands)]


def calls_not_run(page):
    """The words of each `agent-recall` command in the blocks that do not run."""
    blocks = "".join(commands for commands, _ in shell_examples(page) if NOT_RUN.search(commands))
    lines = re.findall(r"^(?:\S+=\S+ )*(?:\.venv/bin/)?(agent-recall .*)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def is_printed(line, output):
    """Ids, dates and spacing may differ."""
    parts = re.split(r"…|\bm[0-9a-f]{10}\b|\d{4}-\d\d-\d\d", " ".join(line.split()))
    pattern = ".*".join(map(re.escape, parts))
    return any(re.fullmatch(pattern, " ".join(printed.split())) for printed in output.splitlines())


def pages_with(content):
    return pytest.mark.parametrize("page", list(filter(content, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def shell(repo, tmp_path):
    """Runs a bash script that must succeed, and gives its output."""
    if os.name == "nt":
        pytest.skip("The shell examples are for a POSIX shell.")
    programs = tmp_path / "bin"
    programs.mkdir()
    for program in (script("agent-recall"), *map(shutil.which, SYSTEM_PROGRAMS)):
        (programs / Path(program).name).symlink_to(program)
    git(repo, "config", "--global", "user.name", "Test")
    git(repo, "config", "--global", "user.email", "test@example.com")

    def run(commands):
        done = subprocess.run(
            [programs / "bash", "-euo", "pipefail", "-c", commands],
            env=os.environ | {"PATH": str(programs)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pages_with(prose)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pages_with(python_examples)
def test_python_examples(page, repo):
    namespace = {}
    for example in python_examples(page):
        exec(example, namespace)


@pages_with(runnable)
def test_shell_examples(page, shell):
    examples = runnable(page)
    # `set -e` overlooks a failure before `&&`, so each command gets a line of its own.
    blocks = [TAKEN_FOR_GRANTED.get(page.name, ""), *(e.commands.replace(" && ", "\n") for e in examples)]
    _, *outputs = shell(f"\necho '{END_OF_BLOCK}'\n".join(blocks)).split(END_OF_BLOCK)
    for example, output in zip(examples, outputs, strict=True):
        shown = filter(None, example.output.splitlines())
        assert [line for line in shown if not is_printed(line, output)] == [], output


@pages_with(calls_not_run)
def test_examples_that_do_not_run_use_real_options(page):
    options_of = json.loads(read(TOP / "tests" / "release" / "public_api.json"))
    for words in calls_not_run(page):
        command = max((name for name in options_of if name.split() == words[: len(name.split())]), key=len)
        assert command != "agent-recall", words
        known = {name for option in options_of[command] for name in re.findall(r"--[\w-]+", option)}
        assert {word for word in words if word.startswith("--")} <= known, command


def test_the_readme_lists_every_page():
    readme = read(TOP / "README.md")
    paths = [page.relative_to(TOP).as_posix() for page in MANUAL + REFERENCE]
    assert [path for path in paths if path not in readme] == []


def test_the_manual_stays_short():
    assert len(MANUAL) <= 16
    assert sum(len(read(page).split()) for page in MANUAL) <= 17_000
