import pytest

from support.guards import shell


def ran_before_commit(script):
    call = shell(script)
    [commit] = call.commands_by_program["git"]
    return "pytest" in [command.program for command in call.commands_before(commit)]


@pytest.mark.parametrize(
    "script",
    [
        "pytest && git commit",
        "uv run pytest 2>&1 | tail -5 && echo ok &&\n git commit",
        "(cd api && pytest) > log && git commit",
        "pytest && (cd api; git commit)",
        "pytest && { echo ok; git commit; }",
        "bash -c 'pytest && git commit'",
        "bash -c 'ruff check && pytest' && git commit",
        "pytest && sh -c 'git commit'",
        "if pytest; then git commit; fi",
        "if ! pytest; then echo no; exit 1; fi\ngit commit",
        "if ! pytest; then echo no; else git commit; fi",
        "pytest || exit 1; git commit",
        "pytest || { echo failed; exit 1; }\ngit commit",
        "set -euo pipefail\npytest\ngit commit",
        "bash -ec 'pytest; git commit'",
        "out=$(pytest) && git commit",
        "pytest && for name in a b; do git commit; done",
    ],
)
def test_a_command_that_gates_another(script):
    assert ran_before_commit(script)


@pytest.mark.parametrize(
    "script",
    [
        "pytest; git commit",
        "pytest\ngit commit",
        "git commit && pytest",
        "pytest || git commit",
        "pytest || true && git commit",
        "pytest & git commit",
        "pytest | git commit",
        "! pytest && git commit",
        "true || pytest && git commit",
        "(pytest; echo done) && git commit",
        "(pytest || exit 1); git commit",
        "if pytest; then echo ok; fi; git commit",
        "if pytest; then echo ok; else git commit; fi",
        "set -e; pytest && echo ok; git commit",
        "set -e; set +e; pytest; git commit",
        "echo $(pytest) && git commit",
        "check() { pytest || exit 1; }; git commit",
    ],
)
def test_a_command_that_may_have_failed(script):
    assert not ran_before_commit(script)


@pytest.mark.parametrize(
    ("script", "is_proved"),
    [
        ("cd api && pytest && echo ok", True),
        ("echo start; pytest\n", True),
        ("pytest || exit 1; echo ok", True),
        ("pytest || exit; echo ok", True),
        ("set -o pipefail; pytest | tail", True),
        ("set -e; pytest; echo ok", True),
        ("pytest | tail", False),
        ("pytest; echo $?", False),
        ("pytest || true", False),
        ("pytest || exit 0; echo ok", False),
        ("pytest &", False),
        ("if pytest; then echo ok; fi", False),
    ],
)
def test_what_a_successful_call_proves(script, is_proved):
    assert ("pytest" in [command.program for command in shell(script).proved_commands]) is is_proved


def test_each_stage_knows_the_operator_after_it():
    commands = shell("a && b || c | d & (e) && f\ng").commands
    assert [command.stage.joiner for command in commands] == ["&&", "||", "|", "&", "&&", ";", ";"]
