"""The product as a user gets it: in a new environment, away from the checkout."""

import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

from support.programs import git, make_repository, run

pytestmark = pytest.mark.integration

CHECKOUT = Path(__file__).parents[3]


# Installing is left to module fixtures, which run before HOME, and pip's settings with it, is replaced.
@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the checkout as it is now, committed or not, without what git ignores."""
    copy = make_repository(tmp_path_factory.mktemp("source") / "agent-recall")
    for name in git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    git(copy, "add", "--all")
    git(copy, "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Snapshot")
    return copy


@pytest.fixture(scope="module")
def product(source, tmp_path_factory):
    """The folder of programs of a new environment, after an install from a git URL."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", f"git+{source.as_uri()}")
    return folder / "bin"


def test_the_demo_plays_the_loop_and_leaves_nothing(product, home):
    assert run(product / "agent-recall", "demo").count(": prevented 1") == 2
    assert list(home.iterdir()) == []


def test_our_ar_still_makes_archives(product, home, monkeypatch):
    archiver = shutil.which("ar", path=os.defpath)
    if not archiver:
        pytest.skip("the system has no archiver")
    monkeypatch.setenv("PATH", os.pathsep.join([str(product), os.defpath]))
    (home / "x.o").write_text("an object\n")

    run("ar", "rcs", "libx.a", "x.o")

    assert run(archiver, "t", "libx.a") == "x.o\n"
    assert ": prevented 1" in run("ar", "demo")
