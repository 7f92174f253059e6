"""Keeps a marked block of rules current in instruction files, for clients that have no hooks.

The files are listed per machine, and only `corrections sync` adds to the list. A file that git tracks is
read by other people: it gets the team's rules, and a personal rule only when that is named.
"""

import json
import os
from collections.abc import Sequence
from typing import Any

from agent_recall_core import projects
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Store
from agent_recall_core.store import files, git, layout
from agent_recall_core.text.lines import fingerprint, one_line
from agent_recall_rules import git_commands
from agent_recall_rules.ledger import rulebook, team_rules
from agent_recall_rules.ledger.rule import Rule, in_force

BEGIN = "<!-- agent-recall:rules -->"
END = "<!-- /agent-recall:rules -->"
_TEAM = " <!-- team -->"
_NOTICE = "Kept current by AgentRecall, which overwrites edits inside this block."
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
            if BEGIN.encode() in (files.read(path) or b""):
                write(store, path, project)
        except (InputError, OSError) as error:
            store.report("corrections sync", error)


def write(
    store: Store, path: str, project: str, *, named: Sequence[Rule] = (), shared: Sequence[str] | None = None
) -> tuple[int, bool]:
    """Write the block. Returns how many rules it has, and whether it changed.

    A tracked file gets the `named` rules too, and `shared` as the words of the team's rules if it is given.
    """
    personal = rulebook.load(store, project)
    if is_tracked(path):
        lines, own = _published_lines(store, path, in_force(personal), named=named, shared=shared)
    else:
        top = projects.at(store.plugins, os.path.dirname(path)).top
        rules = in_force(team_rules.merged_with(personal, store.root, project, top))
        lines, own = [_line(rule.text) for rule in rules], [rule for rule in rules if not rule.in_repository]
    # By fingerprint, so that a line is known again after its rule was reworded or forgotten.
    written = _read(store, _WRITTEN)
    if written.get(path) != _owners(own):
        files.write(os.path.join(store.root, _WRITTEN), json.dumps({**written, path: _owners(own)}).encode())
    return len(lines), put(path, "\n".join([BEGIN, "## Standing rules", "", _NOTICE, "", *lines, END]))


def _published_lines(
    store: Store, path: str, binding: Sequence[Rule], *, named: Sequence[Rule], shared: Sequence[str] | None
) -> tuple[list[str], list[Rule]]:
    """Also returns this person's rules among them. Those lines follow their rules, and the others stay."""
    by_id = {rule.id: rule for rule in binding}
    written = _read(store, _WRITTEN).get(path)
    owners = _owners(binding) | (written if isinstance(written, dict) else {})
    team_lines, others, own = [], [], list(named)
    for line in _lines_in(path):
        owner = owners.get(fingerprint(line))
        if line.endswith(_TEAM):
            team_lines.append(line)
        elif owner is None:
            others.append(line)
        elif owner in by_id:
            own.append(by_id[owner])
            others.append(_line(by_id[owner].text))
    others += [_line(rule.text) for rule in named]
    if shared is not None:
        team_lines = [_line(text) + _TEAM for text in shared]
    return [*team_lines, *(line for line in dict.fromkeys(others) if line + _TEAM not in team_lines)], own


def _lines_in(path: str) -> list[str]:
    block = (files.read(path) or b"").decode(errors="replace").partition(BEGIN)[2].partition(END)[0]
    return [line for line in block.splitlines() if line.startswith("- ")]


def _owners(rules: Sequence[Rule]) -> dict[str, str]:
    return {fingerprint(_line(rule.text)): rule.id for rule in rules}


def is_tracked(path: str) -> bool:
    folder, name = os.path.split(os.path.realpath(path))
    return bool(
        git.is_in_git(folder) and git_commands.run(folder, "--literal-pathspecs", "ls-files", "--", name)
    )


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


def _line(text: str) -> str:
    # An `@word` would make some clients import a file, and a comment could end the block.
    return "- " + one_line(text, 500).replace("<!--", "<\\!--").replace(" @", " \\@")


def _read(store: Store, name: str) -> dict[str, Any]:
    try:
        return dict(files.read_json(os.path.join(store.root, name)) or {})
    except (OSError, ValueError, TypeError):
        return {}
