"""The packages are released together."""

import json
import tomllib
from pathlib import Path

import pytest

from agent_recall_core import __version__

TOP = Path(__file__).parents[2]
PACKAGES = sorted(file.parent for file in TOP.glob("packages/*/pyproject.toml"))
each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]


@each_package
def test_a_package_has_the_one_version_and_pins_its_siblings(package):
    siblings = [each for each in project(package)["dependencies"] if each.startswith("agent-recall")]
    assert {project(package)["version"], *(each.partition("==")[2] for each in siblings)} == {__version__}


@each_package
def test_a_package_carries_the_licence_and_is_published(package):
    assert (package / "LICENSE").read_bytes() == (TOP / "LICENSE").read_bytes()
    workflow = (TOP / ".github" / "workflows" / "publish.yml").read_text("utf-8")
    assert f"- {project(package)['name'].replace('-', '_')}\n" in workflow


def test_the_installer_the_plugin_and_the_changelog_have_that_version():
    plugin = json.loads((TOP / "claude-plugin" / ".claude-plugin" / "plugin.json").read_text("utf-8"))
    assert project(TOP)["version"] == plugin["version"] == __version__
    assert f"## {__version__}" in (TOP / "CHANGELOG.md").read_text("utf-8")
