"""`ar` shares its name with the archiver."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.programs import script

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in archiver is a shell script")


def program(folder, text):
    folder.mkdir()
    (folder / "ar").write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    (folder / "ar").chmod(0o755)
    return folder


def ar(arguments, *folders):
    path = os.pathsep.join(map(str, [Path(script("ar")).parent, *folders]))
    env = {**os.environ, "PATH": path}
    return subprocess.run(
        [script("ar"), *arguments], env=env, capture_output=True, encoding="utf-8", timeout=60
    )


@pytest.mark.parametrize(
    "arguments",
    [["rcs", "lib x.a", "status"], ["--version"], ["-h"], [], ["t", "a.a"], ["@list"], ["nonsense"]],
)
def test_other_calls_go_to_the_next_ar(tmp_path, arguments):
    done = ar(arguments, program(tmp_path / "bin", 'printf "%s|" "$@"; exit 7'))
    assert (done.returncode, done.stdout) == (7, "|".join(arguments) + "|")


@pytest.mark.parametrize("arguments", [["status", "--json"], ["--json", "recall", "x"], ["doctor", "--json"]])
def test_our_commands_are_ours(tmp_path, arguments):
    assert isinstance(json.loads(ar(arguments, program(tmp_path / "bin", "exit 7")).stdout), dict)


def test_a_shim_or_a_second_copy_makes_no_loop(tmp_path):
    shim = program(tmp_path / "shim", f'exec "{script("ar")}" "$@"')
    (tmp_path / "copy").mkdir()
    shutil.copy(script("ar"), tmp_path / "copy")
    assert ar(["rcs"], shim, tmp_path / "copy", program(tmp_path / "bin", "exit 7")).returncode == 7


def test_without_an_archiver_it_is_our_program():
    assert "corrections" in ar(["--help"]).stdout
