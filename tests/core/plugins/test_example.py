"""The example importer, built and installed as a wheel."""

import shutil
import sys
from pathlib import Path

import pytest

from support.programs import run

TOP = Path(__file__).parents[3]
EXAMPLE = TOP / "examples" / "adr-importer"
MODULE = (sys.executable, "-m")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the example, with its wheel installed under `site`."""
    folder = tmp_path_factory.mktemp("adr-importer")
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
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


def test_the_example_passes_its_own_tests(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    tests = installed / "test_adr_importer.py"
    assert " passed" in run(*MODULE, "pytest", "--basetemp", tmp_path / "inner", tests)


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
