"""The hooks start a new interpreter each time, so a module that is not needed must stay unloaded."""

import subprocess
import sys

import pytest

from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.requests import is_requested

_SCRIPT = """
import sys
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.requests import is_requested
guard = Guard({{"any": [{{"command": ["npm"]}}, {{"imports": ["moment"], "instead": ["dayjs"]}}]}})
{statement}
prefix = "agent_recall_rules.guards."
print(*(name.removeprefix(prefix) for name in sys.modules if name.startswith(prefix)))
"""


def loaded_by(statement: str) -> set[str]:
    script = _SCRIPT.format(statement=statement)
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_an_unrelated_prompt_loads_nothing_that_judges() -> None:
    loaded = loaded_by("is_requested(guard, 'run the linter and fix the header')")
    assert loaded == {"call", "guard"}


def test_an_edit_is_judged_without_the_shell_parser() -> None:
    loaded = loaded_by("guard.followed_by(ToolCall('Edit', {'file_path': 'a.js', 'new_string': 'dayjs'}))")
    assert "file_checks" in loaded
    assert loaded.isdisjoint({"shell", "patterns"})


@pytest.mark.parametrize(
    "prompt", ["I really need you to run npm install here", "You have to run npm install this time"]
)
def test_an_insistent_request_is_a_request(prompt: str) -> None:
    guard = Guard.parse({"command": "npm"})
    assert is_requested(guard, prompt)


@pytest.mark.parametrize("prompt", ["勝手にpushしないで", "nunca git push", "never publish (git push)"])
def test_a_ban_is_no_request(prompt: str) -> None:
    assert not is_requested(Guard.parse({"command": "git push"}), prompt)
