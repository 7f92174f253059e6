"""A guard is armed only if it stops its `stops`, passes its `passes`, and passes what its rule recommends."""

from agent_recall_core.errors import InputError
from agent_recall_core.text.redact import redact_data
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.guards.guard import Guard


def verify(text: str, guard: Guard | None, examples: Examples | None) -> None:
    """Raises InputError, which says what the guard gets wrong."""
    if guard is None:
        if examples and examples.stops:
            raise InputError("There are `stops` examples, but no guard to stop them. Nothing was saved.")
        return
    if redact_data(guard.to_data()) != guard.to_data():
        raise InputError(
            "The guard holds what looks like a secret or private text, which is never stored. Match its "
            'shape with a pattern, such as "re:AKIA[0-9A-Z]{16}" or "re:SECRET_KEY[=]dev". Nothing was saved.'
        )
    failure = (examples and examples.failure(guard)) or contradiction(text, guard)
    if failure:
        raise InputError(f"The guard, which {guard.describe()}, is wrong: {failure}. Nothing was saved.")


def contradiction(text: str, guard: Guard) -> str:
    """How the guard stops what the words ask for, or ""."""
    from agent_recall_rules.compile import recommended

    # Whether these hold depends on where or when the command is run.
    checks = [check for check in guard.checks if {"within", "branch", "at"}.isdisjoint(check)]
    checks = [check for check in checks if check not in guard.history_checks]
    if guard.action == "remind" or not checks:
        return ""
    anywhere = Guard({"any": checks})
    for command in recommended(text):
        if anywhere.violated_by(ToolCall("Bash", {"command": command})):
            return f"it stops `{command}`, which the rule asks for"
    return ""
