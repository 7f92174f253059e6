"""The command line's shortcut to our modules gives what Python's own import would."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from agent_recall_cli import imports

if "quick" in sys.argv:
    imports.speed_up()
from agent_recall_heron.nest import egg

nest = sys.modules["agent_recall_heron.nest"]
print(egg.COLOUR, egg.__file__, egg.__cached__, egg.__package__, nest.__file__, nest.__path__)
print(type(egg.__loader__).__module__, type(nest.__loader__).__module__)
"""


@pytest.fixture
def egg(tmp_path):
    nest = tmp_path / "agent_recall_heron/nest"
    nest.mkdir(parents=True)
    for folder in (nest, nest.parent):
        (folder / "__init__.py").touch()
    (nest / "egg.py").write_text("COLOUR = 'blue' if __debug__ else 'none'\n", encoding="utf-8")
    return nest / "egg.py"


@pytest.fixture
def run(tmp_path):
    def run(way, *options):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        command = [sys.executable, *options, "-c", PROGRAM, way]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).splitlines()

    return run


def test_a_module_is_the_same_with_and_without_bytecode(egg, run):
    first, second, plain = run("quick"), run("quick"), run("plain")
    assert first == plain
    assert second == [plain[0], "agent_recall_cli.imports agent_recall_cli.imports"]


@pytest.mark.parametrize(("colour", "later"), [("grey", 5), ("yellow", 0)])
def test_a_changed_source_is_compiled_again(egg, run, colour, later):
    run("quick")
    modified = egg.stat().st_mtime + later
    egg.write_text(egg.read_text("utf-8").replace("blue", colour), encoding="utf-8")
    os.utime(egg, (modified, modified))
    assert run("quick")[0].startswith(colour)


def test_bytecode_of_another_python_or_optimisation_is_not_run(egg, run):
    run("quick")
    assert run("quick", "-O")[0].startswith("none")
    cached = egg.parent / "__pycache__" / f"egg.{sys.implementation.cache_tag}.pyc"
    cached.write_bytes(b"\0" + cached.read_bytes()[1:].replace(b"blue", b"pink"))
    assert run("quick")[0].startswith("blue")


def test_a_package_comes_before_a_module_of_its_name(egg, run):
    run("quick")
    egg.with_suffix("").mkdir()
    (egg.with_suffix("") / "__init__.py").write_text("COLOUR = 'green'\n", encoding="utf-8")
    assert run("quick")[0] == run("plain")[0]
