"""No hook goes without its exact signature in the manual, or without a test."""

import inspect
import re
from pathlib import Path

import pytest

from agent_recall_bootstrap import api as bootstrap_api
from agent_recall_core import hookspecs
from agent_recall_core.plugins import Layer
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api

HERE = Path(__file__).parent
HOOKS = [value for value in vars(hookspecs).values() if hasattr(value, "agent_recall_spec")]
each_hook = pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook.__name__)


def test_there_are_about_a_dozen_hooks_at_most():
    assert 4 <= len(HOOKS) <= 15


@each_hook
def test_the_manual_gives_the_exact_signature(hook):
    page = (HERE.parents[2] / "docs" / "plugins.md").read_text("utf-8")
    signature = hook.__name__ + str(inspect.signature(hook)).replace("'", "")
    assert f"`{signature}`" in page, f"Describe `{signature}` in docs/plugins.md."


@each_hook
def test_a_test_implements_the_hook_as_a_stranger_would(hook):
    tests = (file.read_text("utf-8") for file in HERE.parent.rglob("test_*.py"))
    implemented = re.findall(r"@hookimpl.*\n *def (\w+)", "".join(tests))
    assert hook.__name__ in implemented, f"Test {hook.__name__} in tests/core/."


@pytest.mark.parametrize("method", [name for name, value in vars(Layer).items() if inspect.isfunction(value)])
def test_the_manual_describes_each_method_of_a_layer(method):
    assert f"`{method}(" in (HERE.parents[2] / "docs" / "plugins.md").read_text("utf-8")


def test_core_names_no_plugin():
    """The import rules see neither a name in a string nor an import for the type checker."""
    for file in Path(hookspecs.__file__).parent.rglob("*.py"):
        assert not re.search(r"agent_recall_(?!core)[a-z]+\b", file.read_text("utf-8")), file


def test_the_surfaces_take_a_plugins_names_from_its_typed_api():
    """Through core's `api` they would run, but as `Any`."""
    theirs = {*rules_api.NAMES, *layers_api.NAMES, *bootstrap_api.NAMES}
    for surface in ("cli", "mcp-server", "sdk", "dashboard"):
        for file in (HERE.parents[2] / "packages" / surface).rglob("*.py"):
            assert not theirs & set(re.findall(r"(?<![\w.])api\.(\w+)", file.read_text("utf-8"))), file
