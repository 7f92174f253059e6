"""Commits the store. A secret that somebody wrote into a file by hand stays there, and out of the commit."""

import os

from agent_recall_core.api import redact
from agent_recall_core.store import files, layout
from agent_recall_core.store.rewriting import rewritten
from agent_recall_core.text.redact import redact_data
from agent_recall_layers.sync.repository import Repository
from agent_recall_layers.sync.storage import MergingStorage


def commit(git: Repository) -> list[str]:
    """Commit everything, and return the files that went without their secrets. Hold the store's lock."""
    git.run("add", "--all")
    redacted = []
    for path in git.fields("diff", "--cached", "-z", "--name-only", "--no-renames", "--diff-filter=AMT"):
        file = os.path.join(git.folder, path)
        # The event log holds ids and no words.
        if path.startswith(f"{layout.EVENTS}/") or os.path.islink(file) or not os.path.isfile(file):
            continue
        data = files.read(file) or b""
        if (clean := _without_secrets(path, data)) != data:
            git.stage(path, git.text("hash-object", "-w", "--stdin", stdin=clean))
            redacted.append(path)
    if git.fields("diff", "--cached", "-z", "--name-only", "--no-renames"):
        git.run("commit", "--quiet", "--message", "Save memories")
    return redacted


def _without_secrets(path: str, data: bytes) -> bytes:
    if layout.is_record(path) and not (record := MergingStorage.parse(path, data)).problem:
        clean = record._replace(body=redact(record.body), meta=redact_data(dict(record.meta)))
        return data if clean == record else rewritten(data, clean)
    text = files.decode(data, "replace")
    clean_text = text if "\0" in text else redact(text)
    return data if clean_text == text else clean_text.encode()
