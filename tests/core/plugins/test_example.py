"""The tutorial's importer, built from the tutorial's own text and installed as a wheel."""

import re
import sys
from pathlib import Path

import pytest

from support.programs import run

TOP = Path(__file__).parents[3]
EXAMPLE = TOP / "examples" / "adr-importer"
MODULE = (sys.executable, "-m")


def tutorial_files():
    """Each file's blocks, in order."""
    page = (TOP / "docs" / "plugin-tutorial.md").read_text("utf-8")
    blocks = re.findall(r'```\w+ title="(.+?)"\n(.*?)```', page, re.DOTALL)
    return {name: "\n\n".join(code for file, code in blocks if file == name) for name, _ in blocks}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The tutorial's folder, with its wheel installed under `site`."""
    folder = tmp_path_factory.mktemp("adr-importer")
    for name, code in tutorial_files().items():
        (folder / name).write_text(code, encoding="utf-8")
    run(*MODULE, "hatchling", "build", "--target=wheel", cwd=folder)
    run(
        *MODULE,
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--target",
        folder / "site",
        *folder.glob("dist/*.whl"),
    )
    (folder / "adr_importer.py").unlink()
    return folder


@pytest.fixture
def installed(project, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(project / "site"))
    return project


def test_the_tutorial_builds_the_example():
    files = {file.name: file.read_text("utf-8") for file in EXAMPLE.iterdir() if file.is_file()}
    assert tutorial_files() == files


def test_the_example_passes_its_own_tests(installed):
    assert " passed" in run(*MODULE, "pytest", installed / "test_adr_importer.py")


def test_the_command_line_finds_the_installed_wheel(installed, repo, cli):
    records = repo / "docs" / "adr"
    records.mkdir(parents=True)
    (records / "0001-queue.md").write_text("# Use a queue\n\nMail is slow.\n", encoding="utf-8")
    (records / "0002-damaged.md").write_bytes(b"\x80")

    assert "Skipped" in cli("bootstrap", "--import").stdout

    hit = cli.json("recall", "why a queue")["results"][0]
    assert (hit["title"], hit["project"], Path(hit["path"]).parent.name) == (
        "Use a queue",
        "shop",
        "decisions",
    )
