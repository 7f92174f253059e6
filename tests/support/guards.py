"""Tool calls for the tests of guards. Their commands are only parsed."""

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.compiler import compile_guard


def shell(command):
    return ToolCall("Bash", {"command": command}, "/srv/shop", "/srv/shop")


def assert_tells_apart(rule, breaks, passes):
    guard = compile_guard(rule)
    assert guard
    assert guard.violated_by(shell(breaks))
    assert not guard.violated_by(shell(passes))
