"""Keeps a marked block of rules current in instruction files, for clients that have no hooks.

The files are listed per machine, and only `corrections sync` adds to the list. A file that git tracks is
read by other people, so a later rule enters it only at the next `corrections sync`.
"""

import json
import os
from collections.abc import Sequence
from typing import Any

from agent_recall_core.errors import InputError
from agent_recall_core.memory import Store
from agent_recall_core.store import failures, files, git, layout
from agent_recall_core.text.lines import one_line
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

BEGIN = "<!-- agent-recall:rules -->"
END = "<!-- /agent-recall:rules -->"
_LIST = f"{layout.LOCAL}/synced.json"
_WRITTEN = f"{layout.LOCAL}/synced-rules.json"


def register(store: Store, path: str, project: str | None) -> None:
    """Keep this file current with a project's rules, or with None no longer."""
    listed = {**targets(store), path: project}
    kept = {target: owner for target, owner in listed.items() if owner is not None}
    files.write(os.path.join(store.root, _LIST), json.dumps(kept).encode())


def refresh(store: Store) -> None:
    """After a change to the rules. A file whose block the user has removed is left alone."""
    for path, project in targets(store).items():
        try:
            text = (files.read(path) or b"").decode(errors="replace")
            if BEGIN not in text:
                continue
            rules = in_force(rulebook.load(store, project))
            if is_tracked(path):
                ids, lines = _read(store, _WRITTEN).get(path, ()), text.splitlines()
                rules = [rule for rule in rules if rule.id in ids or _line(rule) in lines]
            write(store, path, rules)
        except (InputError, OSError) as error:
            failures.record(store.root, "corrections sync", error)


def write(store: Store, path: str, rules: Sequence[Rule]) -> bool:
    """Make these rules the file's block. Returns whether it changed."""
    notice = "Kept current by AgentRecall, which overwrites edits inside this block."
    changed = put(path, "\n".join([BEGIN, "## Standing rules", "", notice, "", *map(_line, rules), END]))
    if changed:
        written = {**_read(store, _WRITTEN), path: [rule.id for rule in rules]}
        files.write(os.path.join(store.root, _WRITTEN), json.dumps(written).encode())
    return changed


def is_tracked(path: str) -> bool:
    folder, name = os.path.split(os.path.realpath(path))
    return bool(git.is_in_git(folder) and git.run(folder, "--literal-pathspecs", "ls-files", "--", name))


def put(path: str, new_block: str) -> bool:
    """Replace, add or (given "") remove the block, and keep every other byte. Returns whether it changed."""
    old = files.read(path) or b""
    if b"\0" in old:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 and sync again.")
    newline = b"\r\n" if b"\r\n" in old else b"\n"
    before, begin, rest = old.partition(BEGIN.encode())
    _, end, after = rest.partition(END.encode())
    if bool(begin) != bool(end) or END.encode() in before:
        raise InputError(f"{path} has only one of the markers {BEGIN} and {END}. Add the other or remove it.")
    data = new_block.encode().replace(b"\n", newline)
    if not begin:
        gap = newline * (1 if old.endswith(b"\n") else 2) if old else b""
        new = old + gap + data + newline if data else old
    else:
        new = before + data + after if data else before.removesuffix(newline) + after.removeprefix(newline)
    if old and not new:
        files.remove(path)
    elif new != old:
        files.write(path, new, mode=os.stat(path).st_mode & 0o777 if os.path.exists(path) else 0o644)
    return new != old


def targets(store: Store) -> dict[str, str]:
    """The project of each synced file."""
    return _read(store, _LIST)


def _line(rule: Rule) -> str:
    # An `@word` would make some clients import a file, and a comment could end the block.
    return "- " + one_line(rule.text, 500).replace("<!--", "<\\!--").replace(" @", " \\@")


def _read(store: Store, name: str) -> dict[str, Any]:
    try:
        return dict(files.read_json(os.path.join(store.root, name)) or {})
    except (OSError, ValueError, TypeError):
        return {}
