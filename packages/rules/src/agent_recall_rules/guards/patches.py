"""Reads patches: unified diffs, and the format of `apply_patch`."""

import re

_FILE = re.compile(r"^[ \t]*\*\*\* (Add|Update|Delete) File: *(.+)$", re.MULTILINE)
_MOVE = re.compile(r"^\*\*\* Move to: *(.+)$", re.MULTILINE)
_KINDS = {"Add": "write", "Update": "edit", "Delete": "delete"}
_DIFF = r"(?m)^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+).*$"
_RENAME = r"(?m)^rename from (.+)\nrename to (.+)$"

# The kind of effect, the path, the added text and the removed text.
Change = tuple[str, str, str, str]


def read_apply_patch(patch: str) -> list[Change]:
    changes: list[Change] = []
    _, *parts = _FILE.split(patch)
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        new, old = _changed_lines(body)
        if moved := _MOVE.search(body):
            source, target = path.strip(), moved[1].strip()
            changes += [("delete", source, "", ""), ("write", target, "", ""), ("edit", target, new, old)]
        else:
            changes.append((_KINDS[action], path.strip(), new, old))
    return changes


def read_diff(diff: str, *, strip: int = 1, reverse: bool = False) -> list[Change]:
    """`strip` is the number of leading folders to drop from each name, as in `patch -p1`."""
    diff = diff.replace("\r\n", "\n").removeprefix("\ufeff")
    changes: list[Change] = []
    for names in re.findall(_RENAME, diff):
        source, target = reversed(names) if reverse else names
        changes += [("delete", source, "", ""), ("write", target, "", "")]
    _, *parts = re.split(_DIFF, diff)
    for source, target, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        new, old = _changed_lines(body)
        if reverse:
            source, target, new, old = target, source, old, new
        kind = "write" if source == "/dev/null" else "delete" if target == "/dev/null" else "edit"
        name = (source if kind == "delete" else target).strip(' "')
        changes.append((kind, name.split("/", strip)[-1], new, old))
    return changes


def _changed_lines(body: str) -> tuple[str, str]:
    lines = body.splitlines()
    added, removed = ("".join(f"{line[1:]}\n" for line in lines if line[:1] == sign) for sign in "+-")
    return added, removed
