"""All that `corrections share`, `trust` and `mute` can change, as fields for the change log, and its undo."""

import os
from typing import Any

from agent_recall_core.errors import InputError
from agent_recall_rules.team import FOLDER, rule_files, trust

# It turns any bytes into text and back.
_AS_TEXT = "latin-1"


def state(root: str, project: str, top: str) -> dict[str, Any]:
    """The fields of the person's trust, and each rule file's content under its name."""
    contents = {name: data.decode(_AS_TEXT) for name, data in rule_files.in_checkout(top).items()}
    return contents | vars(trust.read(root, project))


def restore(root: str, project: str, top: str, *, before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """Put back the fields that differ, unless one was changed or committed since. Says what was done."""
    now, committed = state(root, project, top), rule_files.at_commit(top, "HEAD")
    written = [name for name in after if rule_files.holds_a_rule(name) and after[name]]
    decisions = [name for name in after if not rule_files.holds_a_rule(name)]
    # `seen` moves on by itself, at the start of a session.
    if any(now[name] != after[name] for name in decisions if name != "seen"):
        raise InputError("You have trusted, shared or muted other rules since. Nothing was changed.")
    for name in written:
        if now.get(name) != after[name]:
            raise InputError(f"{FOLDER}/{name} has been changed since it was shared. Nothing was changed.")
        if rule_files.digest(committed.get(name, b"")) == rule_files.digest(after[name].encode(_AS_TEXT)):
            raise InputError(f"{FOLDER}/{name} is committed by now, so take it back with git.")

    done = [_put_back(top, name, before.get(name)) for name in written]
    trust.save(root, project, trust.Trust(now | before))
    if not written and decisions != ["muted"]:
        done.append(
            "Your trust in this repository's rules is as it was. See `agent-recall corrections trust`."
        )
    return done


def _put_back(top: str, name: str, content: str | None) -> str:
    path = os.path.join(top, FOLDER, name)
    if content is None:
        rule_files.write(path, None)
        return f"{FOLDER}/{name} is removed."
    rule_files.write(path, content.encode(_AS_TEXT))
    return f"{FOLDER}/{name} is as it was."
