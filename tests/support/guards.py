"""Tool calls for the tests of guards. Their commands are only parsed."""

from agent_recall_rules.compile import compile_guard
from agent_recall_rules.guards.call import ToolCall


def shell(command):
    return ToolCall("Bash", {"command": command}, "/srv/shop", "/srv/shop")


def assert_tells_apart(rule, breaks, passes):
    guard = compile_guard(rule)
    assert guard
    assert guard.violated_by(shell(breaks))
    assert not guard.violated_by(shell(passes))
