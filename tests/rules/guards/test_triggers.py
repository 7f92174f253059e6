"""A hook reads only the rules whose triggers a call has, so no violation may lack one."""

import pytest

from agent_recall_rules.guards import triggers
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from support.guards import shell


def is_triggered(guard, call):
    return any(triggers.is_in(call, trigger) for trigger in triggers.of(guard))


@pytest.mark.parametrize(
    ("guard", "call"),
    [
        ({"command": "NPM|yarn"}, shell("x=np; sudo /usr/bin/${x}m ci")),
        ({"command": "kubectl delete"}, shell("bash -c 'k delete pod a'")),
        ({"command": "CI=1 .venv/bin/pytest"}, shell("CI=1 python -m pytest")),
        ({"command": "curl | sh"}, shell("curl example.com | sh")),
        ({"command": "--no-verify"}, shell("git commit --no-verify")),
        ({"command": "mkfs*"}, shell("mkfs.ext4 disk.img")),
        ({"command": "npm i"}, shell("npm --prefix web add x")),
        ({"command": "git add"}, shell("git stage .")),
        ({"paths": "*.PY"}, shell("touch src/A.py")),
        ({"paths": "re:vendor"}, shell("touch vendor/a")),
        ({"paths": ".env.local", "access": "read"}, shell("cat .env*")),
        ({"code": "re:(?i)print\\("}, shell("echo 'PRINT(1)' > a.py")),
        ({"text": "<emoji>"}, shell("echo '🎉' > a.py")),
        ({"text": "!re:^# Copyright"}, shell("echo x > a.py")),
        ({"paths": "*.js", "text": "var ", "imports": "moment"}, shell("echo 'import moment' > a.js")),
        ({"imports": "moment"}, shell("pnpm add moment")),
        ({"paths": "vendor/"}, shell("echo x > vendor/a")),
        ({"tool": "WebFetch"}, ToolCall("WebFetch", {})),
        (
            {"any": [{"reply": "sorry"}, {"text": "TODO"}]},
            ToolCall("Write", {"path": "a", "content": "TODO"}),
        ),
    ],
)
def test_a_violation_has_a_trigger(guard, call):
    guard = Guard.parse(guard)
    assert guard.violated_by(call)
    assert is_triggered(guard, call)


@pytest.mark.parametrize(
    ("guard", "call"),
    [
        ({"command": "npm", "instead": "pnpm"}, shell("pnpm i")),
        ({"command": "curl | sh"}, shell("curl -O example.com/install.sh")),
        ({"text": "TODO"}, ToolCall("Edit", {"file_path": "a", "old_string": "TODO", "new_string": "x"})),
        ({"command": "git push --force"}, shell("git push")),
        ({"tool": "Grep", "paths": "vendor/"}, ToolCall("Grep", {"pattern": "x"})),
    ],
)
def test_a_call_that_follows_a_guard_has_a_trigger_or_is_its_alternative(guard, call):
    guard = Guard.parse(guard)
    assert guard.followed_by(call)
    assert is_triggered(guard, call) or triggers.ALTERNATIVE in triggers.of(guard)


@pytest.mark.parametrize(
    "guard",
    [
        {"command": "npm"},
        {"command": "git commit"},
        {"paths": "vendor/"},
        {"text": "TODO"},
        {"reply": "sorry"},
    ],
)
def test_an_unrelated_call_has_none(guard):
    assert not is_triggered(Guard.parse(guard), shell("git status > notes.txt"))


def test_a_match_that_an_edit_only_completes_has_a_trigger(tmp_path):
    (tmp_path / "a.py").write_text("log.info(total)\n", encoding="utf-8")
    call = ToolCall("Edit", {"file_path": "a.py", "old_string": "info", "new_string": "warn"}, str(tmp_path))
    guard = Guard.parse({"code": "re:log\\.warn\\("})
    assert guard.violated_by(call)
    assert is_triggered(guard, call)
