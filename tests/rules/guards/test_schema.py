import json

import pytest

from agent_recall_core.errors import InputError
from agent_recall_rules.guards.guard import Guard


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ({"regex": "a"}, "regex"),
        ({"command": "git push", "without_runing": "pytest"}, "without_running"),
        ({"command": 3}, "command"),
        ({"command": "^npm\\s"}, "regex"),
        ({"command": "re:npm"}, "command"),
        ({"paths": "^src/"}, "re:"),
        ({"text": "re:(a"}, "text"),
        ({"code": "re:a(?!b)"}, "lookahead"),
        ({"message": "!re:"}, "message"),
        ({"command": "npm", "action": "allow"}, "action"),
        ([{"command": "npm"}, {"command": "yarn", "action": "warn"}], "action"),
        ({"paths": "a", "access": "run"}, "access"),
        ({"at": "start", "changed": "*"}, '"at"'),
        ({"at": "stop"}, '"at"'),
        ({"at": "stop", "paths": "*.py", "without_running": "pytest"}, "changed"),
        ({"reply": "sorry", "command": "ls"}, "reply"),
        ({"changed": "*.py", "without_running": "pytest"}, "changed"),
        ({"command": "npm", "message": "wip"}, "message"),
        ({"within": "web/"}, "within"),
        ({"any": [{"any": [{"command": "npm"}]}]}, "any"),
        ("{", "JSON"),
        ({}, "nothing"),
    ],
)
def test_a_bad_guard_is_explained_with_a_right_one(data, named, capfd):
    with pytest.raises(InputError, match=named) as raised:
        Guard.parse(data)
    assert Guard.parse(json.loads(str(raised.value).rpartition("A right guard: ")[2]))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("data", "description"),
    [
        (
            {"command": "git commit", "changed": "*.py", "without_running": ["pytest", "make test"]},
            "denies `git commit` after changing `*.py` without running `pytest`, `make test`",
        ),
        (
            {"at": "stop", "changed": "src/", "without_changing": "docs/"},
            "denies ending the turn after changing `src/` without changing `docs/`",
        ),
        ({"message": "!re:#\\d+"}, "denies `git commit`, `gh pr create` whose message lacks `/#\\d+/`"),
        ({"reply": "sorry"}, "denies ending the turn with a reply that has `sorry`"),
        ({"command": "npm", "within": ["web/", "!old/"]}, "denies `npm` within `web/` outside `old/`"),
        ({"paths": "*.tsx", "action": "remind"}, "shows the rule before changing `*.tsx`"),
        ([{"command": "a", "action": "ask"}, {"command": "b"}], "asks before `a`; `b`"),
    ],
)
def test_a_guard_is_stored_and_described(data, description):
    guard = Guard.parse(data)
    assert Guard.parse(guard.to_data()) == guard
    assert guard.describe() == description
