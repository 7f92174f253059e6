"""The files in a repository's `.agent-rules/`, in a checkout or at a commit. Each holds one rule.

They come from other people, so a link is not followed, and only a rule's id, words, guard and examples count.
"""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from agent_recall_core.errors import InputError
from agent_recall_core.records import Record
from agent_recall_core.store import files, frontmatter
from agent_recall_core.text.lines import fingerprint
from agent_recall_rules import git_commands
from agent_recall_rules.guards.examples import Examples
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.team import FOLDER

MAX_BYTES, MAX_FILES = 100_000, 1000
_MAX_TEXT = 2000


class TeamFile(NamedTuple):
    name: str
    """Its path below the folder."""
    id: str
    text: str
    guard: Guard | None
    meta: Mapping[str, object]
    problem: str = ""

    @property
    def path(self) -> str:
        return f"{FOLDER}/{self.name}"

    def failure(self) -> str:
        """Why its guard is not armed, or "". This runs its examples."""
        if self.problem:
            return self.problem
        try:
            examples = Examples.parse(self.meta.get("stops"), self.meta.get("passes"))
        except InputError as error:
            return str(error)
        if self.guard is None:
            return "it has `stops` examples, but no guard" if examples.stops else ""
        wrong = examples.failure(self.guard)
        return wrong and f"its guard is wrong: {wrong}"


def in_checkout(top: str) -> dict[str, bytes]:
    """Each file's content, by name."""
    folder, found = os.path.join(top, FOLDER), {}
    for parent, _, names in () if os.path.islink(folder) else os.walk(folder):
        for path in (os.path.join(parent, name) for name in names):
            name = os.path.relpath(path, folder).replace(os.sep, "/")
            if holds_a_rule(name) and os.path.isfile(path) and not os.path.islink(path):
                with open(path, "rb") as file:
                    found[name] = file.read(MAX_BYTES + 1)
    return dict(sorted(found.items())[:MAX_FILES])


def read(path: str) -> TeamFile:
    return parse(os.path.basename(path), b"" if os.path.islink(path) else files.read_from(path, 0))


def at_commit(top: str, commit: str) -> dict[str, bytes]:
    entries = (
        entry.split(None, 3) for entry in git_commands.paths(top, "ls-tree", "-r", "-z", commit, f"{FOLDER}/")
    )
    blobs = {
        path.removeprefix(f"{FOLDER}/"): blob
        for mode, _, blob, path in entries
        if mode.startswith("100") and holds_a_rule(path.removeprefix(f"{FOLDER}/"))
    }
    names = sorted(blobs)[:MAX_FILES]
    listing = "".join(f"{blobs[name]}\n" for name in names)
    data = (git_commands.run(top, "cat-file", "--batch", stdin=listing) if names else None) or b""
    found, start = {}, 0
    for name in names if data else ():
        end = data.index(b"\n", start)
        size = int(data[start:end].split()[2])
        found[name], start = data[end + 1 : end + 1 + min(size, MAX_BYTES + 1)], end + size + 2
    return found


def digest(content: bytes) -> str:
    """Trust rests on it, so it cannot be forged. Line endings do not count, since git may convert them."""
    import hashlib

    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def digests(contents: Mapping[str, bytes]) -> dict[str, str]:
    return {name: digest(content) for name, content in contents.items()}


def parse(name: str, content: bytes) -> TeamFile:
    """Never raises. Without a `guard`, plain words give one, by the built-in vocabulary that everyone has."""
    rule_id = _as_id(name.rpartition(".")[0])
    if len(content) > MAX_BYTES:
        return TeamFile(name, rule_id, "", None, {}, f"it is larger than {MAX_BYTES:,} bytes")
    try:
        meta, body = frontmatter.parse(files.decode(content))
    except ValueError as error:
        return TeamFile(name, rule_id, "", None, {}, f"it cannot be read: {error}")
    record = Record(name, body, meta)
    text = re.sub(r"\A(?:#+|[-*])[ \t]+", "", body.strip())[:_MAX_TEXT] or record.field("rule")[:_MAX_TEXT]
    file = TeamFile(name, _as_id(record.field("id")) if record.field("id") else rule_id, text, None, meta)
    if not text:
        return file._replace(problem="it holds no rule")
    try:
        return file._replace(guard=_guard(record, text))
    except InputError as error:
        return file._replace(problem=f"its guard is ignored: {error}")


def render(rule_id: str, text: str, guard: Guard | None, examples: Examples) -> bytes:
    listed = {name: list(each) for name, each in examples._asdict().items() if each}
    header = frontmatter.render({"id": rule_id, "guard": guard.to_data() if guard else None, **listed})
    return f"{header}\n{text}\n".encode()


def write(path: str, content: bytes | None) -> None:
    """Others must be able to read it. None removes the file."""
    try:
        if content is None:
            os.remove(path)
        else:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            files.write(path, content, mode=0o644)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _guard(record: Record, text: str) -> Guard | None:
    if "guard" not in record.meta:
        from agent_recall_rules.compile import compile_guard

        return compile_guard(text)
    is_declined = not record.meta["guard"] or record.field("guard").lower() in ("no", "none", "off")
    return None if is_declined else Guard.parse(record.meta["guard"])


def holds_a_rule(name: str) -> bool:
    last = name.rpartition("/")[2].lower()
    return last.endswith((".md", ".markdown")) and not last.startswith((".", "readme."))


def _as_id(name: str) -> str:
    plain = re.sub(r"[^\w-]+", "-", name).strip("-")
    return plain if 0 < len(plain) <= 60 else fingerprint(name)
