"""No hook goes without its exact signature in the manual, or without a test."""

import inspect
import re
from pathlib import Path

import pytest

from agent_recall_core.plugins import hookspecs

HERE = Path(__file__).parent
HOOKS = [value for value in vars(hookspecs).values() if hasattr(value, "agent_recall_spec")]
each_hook = pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook.__name__)


def test_there_are_about_a_dozen_hooks_at_most():
    assert 4 <= len(HOOKS) <= 12


@each_hook
def test_the_manual_gives_the_exact_signature(hook):
    page = (HERE.parents[2] / "docs" / "plugins.md").read_text("utf-8").replace("\\|", "|")
    signature = hook.__name__ + str(inspect.signature(hook)).replace("'", "")
    assert f"`{signature}`" in page, f"Describe `{signature}` in docs/plugins.md."


@each_hook
def test_a_test_implements_the_hook_as_a_stranger_would(hook):
    implemented = re.findall(r"@hookimpl.*\n *def (\w+)", (HERE / "test_hooks.py").read_text("utf-8"))
    assert hook.__name__ in implemented, f"Test {hook.__name__} in tests/core/plugins/test_hooks.py."
